// Messages over the page. An error stays until its cause is gone or the reader closes it.

import { button, causeOf, html } from "./dom.js";

const PASSING_MS = 4000;
const area = /** @type {HTMLElement} */ (document.querySelector("#notices"));

/** @type {Map<string, HTMLElement>} */
const shown = new Map();
let passingTimer = 0;

/** @type {(topic: string, notice: HTMLElement) => void} */
function post(topic, notice) {
  if (shown.get(topic)?.textContent === notice.textContent) return;
  withdraw(topic);
  shown.set(topic, area.appendChild(notice));
}

/** @param {string} topic */
export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function withdrawAll() {
  for (const topic of shown.keys()) withdraw(topic);
}

/**
 * Shows a lasting message, or an error's cause, in place of the last one on its topic.
 * @type {(cause: unknown, topic?: string) => void}
 */
export function showError(cause, topic = "error") {
  const close = button("×", () => withdraw(topic), { "aria-label": "Close the message" });
  post(topic, html("div", { class: "notice lasting" }, html("span", {}, causeOf(cause)), close));
}

/**
 * Puts `text` on the clipboard, and says so in the words of `done`.
 * @type {(text: string, done: string) => Promise<void>}
 */
export const copy = (text, done) =>
  navigator.clipboard.writeText(text).then(() => notify(done), showError);

/**
 * Shows a remark for a few seconds.
 * @param {string} remark
 */
export function notify(remark) {
  post("remark", html("div", { class: "notice" }, remark));
  clearTimeout(passingTimer);
  passingTimer = setTimeout(() => withdraw("remark"), PASSING_MS);
}
