// The questions behind the buttons. One runs at a time; starting another, or editing the board, stops it.

import { Refusal, call } from "./api.js";
import { showPicture } from "./board.js";
import { draughts, question, state } from "./state.js";
import { element, language, number, say, showAnswer, showPager } from "./view.js";

/** @typedef {(route: string, body: object) => Promise<any>} Ask */
/** @typedef {(ask: Ask, signal: AbortSignal) => Promise<void>} Work */

/** The time for which each jump of a draughts move is shown. */
const FRAME_MS = 750;
/** A quicker answer needs no progress bar. */
const QUIET_MS = 250;
/** A longer time is written with a power of ten. */
const MAX_PLAIN_SECONDS = 1e9;

let running = new AbortController();

export const stop = () => running.abort();

/** @param {unknown} error */
export const explanation = (error) => (error instanceof Refusal ? error.message : say("offline"));

/** @param {import("./api.js").Progress} progress */
function showProgress({ fraction, seconds_left: seconds }) {
  const notation = seconds < MAX_PLAIN_SECONDS ? "standard" : "scientific";
  const rounded = Math.ceil(seconds).toLocaleString(language(), { notation, maximumSignificantDigits: 2 });
  element("progress").setAttribute("value", String(fraction));
  element("time-left").textContent = say("time-left", rounded);
}

/** @param {Work} work */
export async function run(work) {
  stop();
  running = new AbortController();
  const { signal } = running;
  /** @type {Ask} */
  const ask = async (route, body) => {
    element("progress").removeAttribute("value");
    element("time-left").textContent = say("working");
    const timer = setTimeout(() => (element("working").hidden = false), QUIET_MS);
    try {
      return await call(route, { lang: language(), ...body }, signal, showProgress);
    } finally {
      clearTimeout(timer);
      element("working").hidden = true;
    }
  };
  try {
    await work(ask, signal);
  } catch (error) {
    if (!signal.aborted) showAnswer({ text: explanation(error) });
  }
}

/** @type {Work} */
export async function count(ask) {
  const total = await ask("count", { question: question() });
  const heading = say("total", number(total.answer));
  showAnswer({ heading });
  const classes = await ask("count", { question: { ...question(), up_to: "symmetry" } });
  showAnswer({ heading, text: say("classes", number(classes.answer)) });
}

/**
 * Without a rule that suits it, each goal takes its usual one.
 * @param {"max" | "min"} goal
 * @returns {Work}
 */
export const optimum = (goal) => async (ask) => {
  const dominatingRule = state.rule === "independent" ? "dominating" : state.rule;
  const rule = goal === "max" ? "independent" : dominatingRule;
  const best = await ask(goal, { question: { ...question(), pieces: null, rule } });
  showAnswer({ heading: best.answer && say(goal === "max" ? "most" : "fewest", best.answer), text: best.reason });
  if (best.picture) showPicture(best.picture);
};

/**
 * @param {number} offset
 * @returns {Work}
 */
export const solutions = (offset) => async (ask) => {
  const { results, more } = await ask("list", { question: question(), offset });
  if (results.length === 0) return showAnswer({ text: say("none") });
  showAnswer({});
  showPicture(results[0].picture);
  const previous = () => run(solutions(offset - 1));
  const next = () => run(solutions(offset + 1));
  showPager(say("solution", offset + 1), offset > 0 && previous, more && next);
};

/** @type {Work} */
export async function unique(ask) {
  const { steps } = await ask("find", { question: question(), unique: true });
  showAnswer(steps[0] ?? { text: say("none") });
}

/** @type {Work} */
export async function lesson(ask) {
  /** @type {{steps: {heading?: string}[]}} */
  const { steps } = await ask("explain", { question: { ...question(), pieces: null, given: null } });
  /** @param {number} index */
  const show = (index) => {
    // A step without a heading keeps the last one before it.
    const heading = steps.slice(0, index + 1).findLast((step) => step.heading)?.heading;
    showAnswer({ ...steps[index], heading });
    const previous = () => show(index - 1);
    const next = () => show(index + 1);
    showPager(say("step", index + 1, steps.length), index > 0 && previous, index + 1 < steps.length && next);
  };
  show(0);
}

/** @type {Work} */
export async function play(ask, signal) {
  const capture = await ask("capture", { draughts: draughts() });
  showAnswer({ heading: say("to-remove", capture.answer), text: capture.reason });
  const frames = matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : capture.frames;
  for (const picture of [...frames, capture.picture]) {
    signal.throwIfAborted();
    showPicture(picture);
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  }
}
