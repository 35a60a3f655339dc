// Joins the controls to the state, and keeps the board and its status line up to date.

import { Refusal, call } from "./api.js";
import { download, layOut, listen, showPicture } from "./board.js";
import * as questions from "./questions.js";
import {
  MAX_SIDE, REGION_NAMES, canUndo, cells, columns, draughts, indexOf, keys, layerOf, packed, question, readAddress, rows,
  squareName, state, undo, update,
} from "./state.js";
import { all, element, language, number, say, showAnswer, translate } from "./view.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./api.js").Square} Square */

const SAMPLE = { rows: "8", columns: "8", rules: "timus", side: "white", men: "W........W........B...B......W....B.B" };
const COMPLETION_SECONDS = 2;

let refreshing = new AbortController();

/** @param {string} name */
const chosen = (name) => all(`[name=${name}]:checked`)[0].value;

function showControls() {
  document.body.dataset.game = state.game;
  for (const key of keys) {
    const value = key === "lang" ? language() : state[key];
    for (const input of all(`[name=${key}]`)) {
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }
  const region = element("region").value;
  element("region").replaceChildren(...[...REGION_NAMES.slice(0, rows())].map((name) => new Option(name, name, false, name === region)));
  element("regions").hidden = chosen("tool") !== "region";
  element("undo").disabled = !canUndo();
}

/** @param {AbortSignal} signal */
async function refreshChess(signal) {
  const status = element("status");
  // Half-painted regions make no puzzle yet, but they must still be seen.
  const board = await call("draw", { question: question(), lang: language() }, signal);
  showPicture(board.picture);
  layOut(new Set(board.attacked.map(indexOf)));
  const notes = [...board.faults.slice(0, board.attacks.length).slice(0, 3), ...(board.dead.length ? [say("dead", board.dead.join(", "))] : [])];
  /** @param {string} line */
  const report = (line) => (status.textContent = [line, ...notes].join("\n"));
  report("…");
  try {
    const count = await call("count", { question: question(), seconds: COMPLETION_SECONDS }, signal);
    const isSolved = count.answer === "1" && count.pieces === board.placement.length && count.pieces > 0;
    report(isSolved ? say("solved") : say(count.pieces === null ? "completions-open" : "completions", number(count.answer), count.pieces));
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "limit")) throw error;
    report(say("completions-slow"));
  }
}

/** @param {AbortSignal} signal */
async function refreshDraughts(signal) {
  showPicture((await call("position", { draughts: draughts() }, signal)).picture);
  element("status").textContent = say("draughts-help");
}

function refresh() {
  refreshing.abort();
  const { signal } = (refreshing = new AbortController());
  showControls();
  layOut(new Set());
  (state.game === "chess" ? refreshChess : refreshDraughts)(signal).catch((error) => {
    if (!signal.aborted) element("status").textContent = questions.explanation(error);
  });
}

function startAfresh() {
  questions.stop();
  showAnswer({});
  refresh();
}

/** @param {Partial<State>} changes */
function change(changes) {
  update(changes);
  startAfresh();
}

/**
 * @param {number} index
 * @param {boolean} isDrag
 */
function press(index, isDrag) {
  if (state.game === "chess" && chosen("tool") === "region") {
    // Painting starts from one region that covers the board.
    const regions = cells("regions").map((name) => (name === "." ? "A" : name));
    regions[index] = element("region").value;
    if (regions.join("") !== state.regions) change({ regions: regions.join("") });
  } else if (!isDrag) {
    const [layer, mark] = state.game === "chess" ? [/** @type {const} */ ("marks"), chosen("tool")] : [/** @type {const} */ ("men"), chosen("man")];
    const marks = cells(layer);
    /** @param {number} square */
    const colour = (square) => (Math.floor(square / columns()) + (square % columns())) % 2;
    if (layer === "men" && marks.some((man, other) => man !== "." && colour(other) !== colour(index))) {
      element("status").textContent = say("one-colour");
      return;
    }
    marks[index] = marks[index] === mark ? "." : mark;
    const needsKings = layer === "men" && state.rules === "timus" && !"WB".includes(mark);
    change({ [layer]: packed(marks), ...(needsKings ? { rules: "international" } : {}) });
  }
}

/**
 * Adds some of the pieces of a completion.
 * @param {number} most
 * @returns {import("./questions.js").Work}
 */
const complete = (most) => async (ask) => {
  /** @type {{placement: Square[] | null}} */
  const { placement } = await ask("find", { question: question() });
  if (!placement) return showAnswer({ text: say("none") });
  const marks = cells("marks");
  const added = placement.map(indexOf).filter((index) => marks[index] !== "P").slice(0, most);
  for (const index of added) marks[index] = "P";
  if (added.length) change({ marks: packed(marks) });
  if (added.length && most === 1) showAnswer({ text: say("hinted", squareName(added[0])) });
};

/** @type {import("./questions.js").Work} */
async function load(ask) {
  const text = element("pasted").value;
  const { question: read, notes } = await (state.game === "chess"
    ? ask("draw", { question: { piece: state.piece, board: text, regions: element("pasted-regions").checked } })
    : ask("position", { draughts: { position: text, rules: /GameType/i.test(text) ? null : state.rules } }));
  element("notes").textContent = notes.join("\n");
  if (Math.max(read.rows, read.columns) > MAX_SIDE) return showAnswer({ text: say("too-large", MAX_SIDE) });
  const size = { rows: String(read.rows), columns: String(read.columns), marks: "", regions: "", men: "" };
  if (state.game === "chess") {
    const regions = (read.regions ?? []).map((/** @type {Square[]} */ squares, /** @type {number} */ index) => [REGION_NAMES[index], squares]);
    const marks = layerOf(read.columns, [["#", read.walls], ["*", read.reserved], ["P", read.kinds[0].given]]);
    const quota = read.quota > 1 ? String(read.quota) : state.quota;
    return change({ ...size, marks, quota, regions: layerOf(read.columns, regions) });
  }
  /** @type {{square: Square, side: string, king: boolean}[]} */
  const pieces = read.pieces;
  const men = layerOf(read.columns, pieces.map(({ square, side, king }) => [(side === "white" ? "W⛁" : "B⛃")[Number(king)], [square]]));
  change({ ...size, men, side: read.side, rules: read.rules });
}

/** @type {Record<string, import("./questions.js").Work>} */
const asked = {
  count: questions.count, max: questions.optimum("max"), min: questions.optimum("min"), solutions: questions.solutions(0),
  unique: questions.unique, lesson: questions.lesson, play: questions.play, hint: complete(1), solve: complete(Infinity), load,
};
for (const [id, work] of Object.entries(asked)) element(id).onclick = () => questions.run(work);

element("sample").onclick = () => change({ ...SAMPLE, marks: "", regions: "" });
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
  if (name === "rows" || name === "columns") change({ [name]: value, marks: "", regions: "", men: "" });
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
