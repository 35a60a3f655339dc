// The position and its settings. They live in the address, so that it can be bookmarked.

/** @typedef {import("./api.js").Square} Square */

const DEFAULTS = {
  game: "chess",
  lang: "",
  rows: "8",
  columns: "8",
  piece: "queen",
  wrap: "flat",
  rule: "independent",
  pieces: "",
  quota: "",
  rules: "timus",
  side: "white",
  // One character a square, in reading order; missing ones are empty.
  marks: "",
  regions: "",
  men: "",
};
/** @typedef {typeof DEFAULTS} State */
/** @typedef {"marks" | "regions" | "men"} Layer */

export const MAX_SIDE = 32;
export const REGION_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456";
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @type {State} */
export const state = { ...DEFAULTS };
/** @type {State[]} */
const past = [];

export const keys = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));

/** @param {string} text */
const side = (text) => Math.min(Math.max(Math.trunc(Number(text)) || 1, 1), MAX_SIDE);
export const rows = () => side(state.rows);
export const columns = () => side(state.columns);

export function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const key of keys) state[key] = address.get(key) ?? DEFAULTS[key];
  if (state.game !== "draughts") state.game = "chess";
}

function writeAddress() {
  const changed = keys.filter((key) => state[key] !== DEFAULTS[key]).map((key) => [key, state[key]]);
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  if (!("lang" in changes)) past.push({ ...state });
  Object.assign(state, changes);
  writeAddress();
}

export const canUndo = () => past.length > 0;

export function undo() {
  Object.assign(state, past.pop(), { lang: state.lang });
  writeAddress();
}

/** @param {Layer} layer */
export const cells = (layer) => [...state[layer].padEnd(rows() * columns(), ".")].slice(0, rows() * columns());

/** @param {string[]} cells */
export const packed = (cells) => cells.join("").replace(/\.+$/, "");

/**
 * A layer of a board so many columns wide, from lists of squares.
 * @param {number} width
 * @param {[string, Square[] | undefined][]} lists
 */
export function layerOf(width, lists) {
  const marks = Array(MAX_SIDE * MAX_SIDE).fill(".");
  for (const [mark, squares] of lists) {
    for (const [row, column] of squares ?? []) marks[(row - 1) * width + column - 1] = mark;
  }
  return packed(marks);
}

/** @param {number} index */
export function squareName(index) {
  const column = index % columns();
  // After z come aa, ab and so on.
  const file = column < LETTERS.length ? LETTERS[column] : `a${LETTERS[column - LETTERS.length]}`;
  const rank = rows() - Math.floor(index / columns());
  return `${file}${rank}`;
}

/** @param {Square} square */
export const indexOf = ([row, column]) => (row - 1) * columns() + column - 1;

/** @param {string[]} cells */
const lines = (cells) =>
  Array.from({ length: rows() }, (_, row) => cells.slice(row * columns(), (row + 1) * columns()).join(""));

/** The chess question, as the routes take it. */
export function question() {
  const marks = cells("marks");
  const regions = cells("regions");
  const ground = marks.map((mark, index) => ("#*".includes(mark) ? mark : regions[index]));
  const given = marks.flatMap((mark, index) => (mark === "P" ? [squareName(index)] : []));
  return {
    piece: state.piece,
    board: JSON.stringify(lines(ground)),
    given: given.join(","),
    regions: state.regions !== "",
    wrap: state.wrap,
    rule: state.rule,
    pieces: state.pieces || null,
    quota: state.quota ? Number(state.quota) : null,
  };
}

/** The draughts position, as the routes take it. */
export const draughts = () => ({ position: lines(cells("men")).join("\n"), rules: state.rules, side: state.side });
