// The ways to change the position: pressing a square, taking a hint, and pasting a board.

import { stop } from "./questions.js";
import { refresh } from "./refresh.js";
import {
  MAX_SIDE,
  REGION_NAMES,
  cells,
  columns,
  indexOf,
  layerOf,
  packed,
  question,
  squareName,
  state,
  update,
} from "./state.js";
import { chosen, element, say, showAnswer } from "./view.js";

/** @typedef {import("./api.js").Square} Square */
/** @typedef {import("./questions.js").Work} Work */
/** @typedef {import("./state.js").State} State */

export const EMPTY_LAYERS = { marks: "", regions: "", men: "" };

/** Drops the last answer, which was about another position. */
export function startAfresh() {
  stop();
  showAnswer({});
  refresh();
}

/** @param {Partial<State>} changes */
export function change(changes) {
  update(changes);
  startAfresh();
}

/**
 * @param {number} index
 * @param {boolean} isDrag
 */
export function press(index, isDrag) {
  if (state.game === "chess" && chosen("tool") === "region") {
    paint(index);
  } else if (!isDrag) {
    if (state.game === "chess") change({ marks: toggled("marks", index, chosen("tool")) });
    else toggleMan(index);
  }
}

/** @param {number} index */
function paint(index) {
  // Painting starts from one region that covers the board.
  const regions = cells("regions").map((name) => (name === "." ? "A" : name));
  regions[index] = element("region").value;
  if (regions.join("") !== state.regions) change({ regions: regions.join("") });
}

/**
 * A layer with the mark put on a square, or taken off if it was there.
 * @param {import("./state.js").Layer} layer
 * @param {number} index
 * @param {string} mark
 */
function toggled(layer, index, mark) {
  const marks = cells(layer);
  marks[index] = marks[index] === mark ? "." : mark;
  return packed(marks);
}

/** @param {number} index */
const colour = (index) => (Math.floor(index / columns()) + (index % columns())) % 2;

/** @param {number} index */
function toggleMan(index) {
  if (cells("men").some((man, other) => man !== "." && colour(other) !== colour(index))) {
    element("status").textContent = say("one-colour");
    return;
  }
  const man = chosen("man");
  const isKing = !"WB".includes(man);
  // Timus rules have no kings.
  const rules = isKing && state.rules === "timus" ? "international" : state.rules;
  change({ men: toggled("men", index, man), rules });
}

/**
 * Adds some of the pieces of a completion.
 * @param {number} most
 * @returns {Work}
 */
export const complete = (most) => async (ask) => {
  /** @type {{placement: Square[] | null}} */
  const { placement } = await ask("find", { question: question() });
  if (!placement) return showAnswer({ text: say("none") });
  const marks = cells("marks");
  const added = placement
    .map(indexOf)
    .filter((index) => marks[index] !== "P")
    .slice(0, most);
  for (const index of added) marks[index] = "P";
  if (added.length) change({ marks: packed(marks) });
  if (added.length && most === 1) showAnswer({ text: say("hinted", squareName(added[0])) });
};

/** @type {Work} */
export async function load(ask) {
  const { question: read, notes } = await readPasted(ask, element("pasted").value);
  element("notes").textContent = notes.join("\n");
  if (Math.max(read.rows, read.columns) > MAX_SIDE) return showAnswer({ text: say("too-large", MAX_SIDE) });
  const contents = state.game === "chess" ? chessContents(read) : draughtsContents(read);
  change({ rows: String(read.rows), columns: String(read.columns), ...EMPTY_LAYERS, ...contents });
}

/**
 * @param {import("./questions.js").Ask} ask
 * @param {string} text
 */
function readPasted(ask, text) {
  if (state.game === "chess") {
    return ask("draw", { question: { piece: state.piece, board: text, regions: element("pasted-regions").checked } });
  }
  const namesItsRules = /GameType/i.test(text);
  return ask("position", { draughts: { position: text, rules: namesItsRules ? null : state.rules } });
}

/**
 * @param {{columns: number, walls?: Square[], reserved?: Square[], kinds: {given?: Square[]}[],
 *   regions?: Square[][], quota: number}} read
 * @returns {Partial<State>}
 */
function chessContents(read) {
  /** @type {[string, Square[]][]} */
  const regions = (read.regions ?? []).map((squares, index) => [REGION_NAMES[index], squares]);
  return {
    marks: layerOf(read.columns, [
      ["#", read.walls],
      ["*", read.reserved],
      ["P", read.kinds[0].given],
    ]),
    regions: layerOf(read.columns, regions),
    quota: read.quota > 1 ? String(read.quota) : state.quota,
  };
}

/**
 * @param {{columns: number, side: string, rules: string, pieces: {square: Square, side: string, king: boolean}[]}} read
 * @returns {Partial<State>}
 */
function draughtsContents(read) {
  /** @type {[string, Square[]][]} */
  const men = read.pieces.map(({ square, side, king }) => {
    const [manMark, kingMark] = side === "white" ? "W⛁" : "B⛃";
    return [king ? kingMark : manMark, [square]];
  });
  return { men: layerOf(read.columns, men), side: read.side, rules: read.rules };
}
