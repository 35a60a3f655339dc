// The board: a picture from the server, under a button for each square.

import { cells, columns, rows, squareName, state } from "./state.js";
import { element, imageAddress, say } from "./view.js";

/** @type {Record<string, string>} */
const CONTENTS = {
  P: "piece",
  "#": "wall",
  "*": "reserved",
  W: "white-man",
  B: "black-man",
  "⛁": "white-king",
  "⛃": "black-king",
};

/** A PNG has this many pixels for each of the picture's, so that it is sharp on a dense screen. */
const PNG_SCALE = 2;

let shown = "";

const buttons = () => /** @type {HTMLButtonElement[]} */ ([...element("squares").children]);

/** @param {string} svg */
export function showPicture(svg) {
  shown = svg;
  element("picture").src = imageAddress(svg);
}

/** @param {Set<number>} attacked */
export function layOut(attacked) {
  element("board").style.setProperty("--rows", String(rows()));
  element("board").style.setProperty("--columns", String(columns()));
  const marks = cells(state.game === "chess" ? "marks" : "men");
  const regions = cells("regions");
  if (buttons().length !== marks.length)
    element("squares").replaceChildren(...marks.map((_, index) => newButton(index)));
  for (const [index, button] of buttons().entries()) {
    const contents = CONTENTS[marks[index]] ?? (attacked.has(index) ? "attacked" : "empty");
    const label = [squareName(index), say(contents)];
    if (state.game === "chess" && regions[index] !== ".") label.push(`${say("region")} ${regions[index]}`);
    button.dataset.square = squareName(index);
    button.ariaLabel = label.join(", ");
  }
}

/** @param {number} index */
function newButton(index) {
  const button = document.createElement("button");
  button.tabIndex = index === 0 ? 0 : -1;
  return button;
}

/**
 * Tab reaches the board once; the arrows move within it, and Enter or Space presses a square.
 * @param {(index: number, isDrag: boolean) => void} press
 */
export function listen(press) {
  const squares = element("squares");
  /** @param {Event} event */
  const indexOf = (event) => buttons().indexOf(/** @type {HTMLButtonElement} */ (event.target));
  squares.onclick = (event) => {
    if (indexOf(event) >= 0) press(indexOf(event), false);
  };
  /** @param {PointerEvent} event */
  const drag = (event) => {
    if (event.buttons === 1 && indexOf(event) >= 0) press(indexOf(event), true);
  };
  // Dragging paints both the square that is left and the one that is entered.
  squares.onpointerout = drag;
  squares.onpointerover = drag;
  squares.addEventListener("focusin", (event) => {
    for (const button of buttons()) button.tabIndex = button === event.target ? 0 : -1;
  });
  squares.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons()[indexOf(event) + step]?.focus();
  };
}

/** @param {"svg" | "png"} format */
export async function download(format) {
  let href = imageAddress(shown);
  if (format === "png") {
    const image = Object.assign(new Image(), { src: href });
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = PNG_SCALE * image.width;
    canvas.height = PNG_SCALE * image.height;
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  Object.assign(document.createElement("a"), { href, download: `ferz.${format}` }).click();
}
