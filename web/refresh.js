// Keeps the controls, the board and its status line up to date with the state.

import { Refusal, call } from "./api.js";
import { layOut, showPicture } from "./board.js";
import { explanation } from "./questions.js";
import { REGION_NAMES, canUndo, draughts, indexOf, keys, question, rows, state } from "./state.js";
import { all, chosen, element, language, number, say } from "./view.js";

/** The status line counts the ways to finish for this long, after every edit. */
const COMPLETION_SECONDS = 2;
const MAX_ATTACKS_LISTED = 3;

let refreshing = new AbortController();

export function showControls() {
  document.body.dataset.game = state.game;
  for (const key of keys) {
    const value = key === "lang" ? language() : state[key];
    for (const input of all(`[name=${key}]`)) {
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }
  const region = element("region").value;
  const names = [...REGION_NAMES.slice(0, rows())];
  element("region").replaceChildren(...names.map((name) => new Option(name, name, false, name === region)));
  element("regions").hidden = chosen("tool") !== "region";
  element("undo").disabled = !canUndo();
}

/** @param {AbortSignal} signal */
async function refreshChess(signal) {
  // Half-painted regions make no puzzle yet, but they must still be seen.
  const board = await call("draw", { question: question(), lang: language() }, signal);
  showPicture(board.picture);
  layOut(new Set(board.attacked.map(indexOf)));
  // The faults begin with one for each attack.
  const notes = board.faults.slice(0, Math.min(board.attacks.length, MAX_ATTACKS_LISTED));
  if (board.dead.length > 0) notes.push(say("dead", board.dead.join(", ")));
  element("status").textContent = ["…", ...notes].join("\n");
  const line = await completions(board.placement.length, signal);
  element("status").textContent = [line, ...notes].join("\n");
}

/**
 * A sentence on the ways to finish the board.
 * @param {number} placed The pieces that stand on it.
 * @param {AbortSignal} signal
 */
async function completions(placed, signal) {
  try {
    const count = await call("count", { question: question(), seconds: COMPLETION_SECONDS }, signal);
    if (count.answer === "1" && count.pieces === placed && placed > 0) return say("solved");
    return say(count.pieces === null ? "completions-open" : "completions", number(count.answer), count.pieces);
  } catch (error) {
    if (error instanceof Refusal && error.kind === "limit") return say("completions-slow");
    throw error;
  }
}

/** @param {AbortSignal} signal */
async function refreshDraughts(signal) {
  showPicture((await call("position", { draughts: draughts() }, signal)).picture);
  element("status").textContent = say("draughts-help");
}

export function refresh() {
  refreshing.abort();
  refreshing = new AbortController();
  const { signal } = refreshing;
  showControls();
  layOut(new Set());
  const refreshed = state.game === "chess" ? refreshChess(signal) : refreshDraughts(signal);
  refreshed.catch((error) => {
    if (!signal.aborted) element("status").textContent = explanation(error);
  });
}
