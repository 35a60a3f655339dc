// The questions behind the buttons. One runs at a time; starting another, or editing the board, stops it.

import { Refusal, call } from "./api.js";
import { showPicture } from "./board.js";
import { draughts, question, state } from "./state.js";
import { element, language, number, say, showAnswer, showPager } from "./view.js";

/** @typedef {(route: string, body: object) => Promise<any>} Ask */
/** @typedef {(ask: Ask, signal: AbortSignal) => Promise<void>} Work */

const FRAME_MS = 750;
const QUIET_MS = 250;

let running = new AbortController();

export const stop = () => running.abort();

/** @param {unknown} error */
export const explanation = (error) => (error instanceof Refusal ? error.message : say("offline"));

/** @param {Work} work */
export async function run(work) {
  stop();
  const { signal } = (running = new AbortController());
  /** @type {Ask} */
  const ask = async (route, body) => {
    element("progress").removeAttribute("value");
    element("time-left").textContent = say("working");
    const timer = setTimeout(() => (element("working").hidden = false), QUIET_MS);
    try {
      return await call(route, { lang: language(), ...body }, signal, (progress) => {
        element("progress").setAttribute("value", String(progress.fraction));
        element("time-left").textContent = say("time-left", Math.ceil(progress.seconds_left).toLocaleString(language(), { notation: progress.seconds_left < 1e9 ? "standard" : "scientific", maximumSignificantDigits: 2 }));
      });
    } finally {
      clearTimeout(timer);
      element("working").hidden = true;
    }
  };
  await work(ask, signal).catch((error) => signal.aborted || showAnswer({ text: explanation(error) }));
}

/** @type {Work} */
export async function count(ask) {
  const heading = say("total", number((await ask("count", { question: question() })).answer));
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
  const rule = goal === "max" ? "independent" : state.rule === "independent" ? "dominating" : state.rule;
  const best = await ask(goal, { question: { ...question(), pieces: null, rule } });
  showAnswer({ heading: best.answer && say(goal === "max" ? "most" : "fewest", best.answer), text: best.reason });
  if (best.picture) showPicture(best.picture);
};

/**
 * @param {number} offset
 * @returns {Work}
 */
export const solutions = (offset) => async (ask) => {
  const { results: [solution], more } = await ask("list", { question: question(), offset });
  showAnswer(solution ? {} : { text: say("none") });
  if (!solution) return;
  showPicture(solution.picture);
  showPager(say("solution", offset + 1), offset > 0 && (() => run(solutions(offset - 1))), more && (() => run(solutions(offset + 1))));
};

/** @type {Work} */
export async function unique(ask) {
  const { steps: [verdict] } = await ask("find", { question: question(), unique: true });
  showAnswer(verdict ?? { text: say("none") });
}

/** @type {Work} */
export async function lesson(ask) {
  const { steps } = await ask("explain", { question: { ...question(), pieces: null, given: null } });
  /** @param {number} index */
  const show = (index) => {
    showAnswer({ ...steps[index], heading: steps.slice(0, index + 1).findLast((/** @type {{heading?: string}} */ step) => step.heading)?.heading });
    showPager(say("step", index + 1, steps.length), index > 0 && (() => show(index - 1)), index + 1 < steps.length && (() => show(index + 1)));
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
