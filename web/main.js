// Joins the controls to what they do, and opens the page.

import { download, listen } from "./board.js";
import { EMPTY_LAYERS, change, complete, load, press, startAfresh } from "./edit.js";
import * as questions from "./questions.js";
import { showControls } from "./refresh.js";
import { readAddress, state, undo } from "./state.js";
import { element, say, showAnswer, translate } from "./view.js";

const SAMPLE = { rows: "8", columns: "8", rules: "timus", side: "white", men: "W........W........B...B......W....B.B" };

/** @type {Record<string, import("./questions.js").Work>} */
const asked = {
  count: questions.count,
  max: questions.optimum("max"),
  min: questions.optimum("min"),
  solutions: questions.solutions(0),
  unique: questions.unique,
  lesson: questions.lesson,
  play: questions.play,
  hint: complete(1),
  solve: complete(Infinity),
  load,
};
for (const [id, work] of Object.entries(asked)) element(id).onclick = () => questions.run(work);

element("sample").onclick = () => change({ ...EMPTY_LAYERS, ...SAMPLE });
element("clear").onclick = () => change(state.game === "chess" ? { marks: "" } : { men: "" });
element("clear-regions").onclick = () => change({ regions: "" });
element("svg").onclick = () => download("svg");
element("png").onclick = () => download("png");
element("undo").onclick = () => {
  undo();
  startAfresh();
};
element("cancel").onclick = () => {
  questions.stop();
  showAnswer({ text: say("cancelled") });
};
document.onchange = async (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "lang") await translate(value);
  if (name === "rows" || name === "columns") change({ [name]: value, ...EMPTY_LAYERS });
  else if (name in state) change({ [name]: value });
  else if (name === "tool") showControls();
};

async function open() {
  readAddress();
  await translate(state.lang);
  startAfresh();
}

listen(press);
addEventListener("hashchange", open);
await open();
