// The page's words and its answer panel. Text is only ever set as text, and pictures are only ever images.

import { call } from "./api.js";

/** @type {Record<string, string>} */
let words = {};

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} name Of a group of radio buttons. */
export const chosen = (name) => all(`[name=${name}]:checked`)[0].value;

/**
 * @param {string} id
 * @param {...(string | number)} values
 */
export const say = (id, ...values) => (words[id] ?? id).replace(/%(\d)/g, (_, place) => String(values[place - 1]));

export const language = () => document.documentElement.lang;

/** @param {string} digits */
export const number = (digits) => BigInt(digits).toLocaleString(language());

/** @param {string} lang Empty for the browser's language if it is Russian, and else the server's. */
export async function translate(lang) {
  const fallback = navigator.language.startsWith("ru") ? "ru" : null;
  const answer = await call("words", { lang: ["en", "ru"].includes(lang) ? lang : fallback });
  words = answer.words;
  document.documentElement.lang = answer.lang;
  for (const node of all("[data-word]")) node.textContent = say(node.dataset.word ?? "");
  for (const node of all("[data-label]")) node.ariaLabel = say(node.dataset.label ?? "");
  for (const node of all("[data-placeholder]")) node.placeholder = say(node.dataset.placeholder ?? "");
  const options = Object.entries(answer.pieces).map(([name, label]) => new Option(label, name));
  all("[name=piece]")[0].replaceChildren(...options);
}

/** @param {string} svg */
export const imageAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg */
function figure(svg) {
  return Object.assign(new Image(), { src: imageAddress(svg), alt: svg.match(/<title>([^<]*)/)?.[1] ?? "" });
}

/** @param {{heading?: string, text?: string, pictures?: string[]}} answer */
export function showAnswer({ heading, text, pictures = [] }) {
  element("heading").textContent = heading ?? "";
  element("text").textContent = text ?? "";
  element("figures").replaceChildren(...pictures.map(figure));
  element("pager").hidden = true;
}

/**
 * @param {string} place
 * @param {(() => void) | false} previous
 * @param {(() => void) | false} next
 */
export function showPager(place, previous, next) {
  element("pager").hidden = false;
  element("place").textContent = place;
  for (const [id, action] of Object.entries({ previous, next })) {
    element(id).disabled = !action;
    element(id).onclick = action || null;
  }
}
