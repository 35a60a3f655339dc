// The board: a picture from the server, under a button for each square.

import { cells, columns, rows, squareName, state } from "./state.js";
import { element, imageAddress, say } from "./view.js";

/** @type {Record<string, string>} */
const CONTENTS = { P: "piece", "#": "wall", "*": "reserved", W: "white-man", B: "black-man", "⛁": "white-king", "⛃": "black-king" };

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
  const [marks, regions] = [cells(state.game === "chess" ? "marks" : "men"), cells("regions")];
  if (buttons().length !== marks.length) {
    element("squares").replaceChildren(...marks.map((_, index) => Object.assign(document.createElement("button"), { tabIndex: index ? -1 : 0 })));
  }
  buttons().forEach((button, index) => {
    const region = state.game === "chess" && regions[index] !== "." ? `, ${say("region")} ${regions[index]}` : "";
    button.dataset.square = squareName(index);
    button.ariaLabel = `${squareName(index)}, ${say(CONTENTS[marks[index]] ?? (attacked.has(index) ? "attacked" : "empty"))}${region}`;
  });
}

/**
 * Tab reaches the board once; the arrows move within it, and Enter or Space presses a square.
 * @param {(index: number, isDrag: boolean) => void} press
 */
export function listen(press) {
  const squares = element("squares");
  /** @param {Event} event */
  const indexOf = (event) => buttons().indexOf(/** @type {HTMLButtonElement} */ (event.target));
  squares.onclick = (event) => indexOf(event) >= 0 && press(indexOf(event), false);
  // Dragging paints both the square that is left and the one that is entered.
  squares.onpointerover = squares.onpointerout = (event) => event.buttons === 1 && indexOf(event) >= 0 && press(indexOf(event), true);
  squares.addEventListener("focusin", (event) => buttons().forEach((button) => (button.tabIndex = button === event.target ? 0 : -1)));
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
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  Object.assign(document.createElement("a"), { href, download: `ferz.${format}` }).click();
}
