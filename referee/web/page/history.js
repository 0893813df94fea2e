// The list of moves, and the shown move's stderr.

/** @import {Step} from "./api.js" */
/** @import {Stop} from "./stops.js" */
/** @import {View} from "./table.js" */
import { html, token } from "./dom.js";
import { logOf } from "./sheet.js";
import { messageOf } from "./words.js";

/** @type {(step: Step, number: number, view: View) => HTMLElement} */
function describeMove(step, number, { tokens, moveInWords = String }) {
  const time = step.ms === null ? "" : `${step.ms.toFixed(step.ms < 10 ? 1 : 0)} ms`;
  const { note } = step;
  return html(
    "li",
    {},
    html("span", { class: "number faint" }, String(number)),
    token(tokens[step.seat ?? 0]),
    html(
      "b",
      { class: step.move === null && "bad" },
      step.move === null ? "forfeit" : moveInWords(step.move),
    ),
    note && html("span", { class: `note ${note.tone ?? ""}`, title: note.title }, note.text),
    html("span", { class: "said faint" }, step.opening ? "opening" : messageOf(step)),
    html("span", { class: "faint" }, time),
  );
}

/** @type {(stop: Stop, view: View) => HTMLElement} */
function describe({ step, number, interlude }, view) {
  if (!interlude) return describeMove(step, number, view);
  return html(
    "li",
    { class: "interlude" },
    html("span", { class: "number" }),
    interlude.seat !== null && token(view.tokens[interlude.seat]),
    html("i", {}, interlude.text),
  );
}

/** @type {(view: View, go: (place: number) => void) => {element: HTMLElement, show(stops: Stop[], place: number, stderr: string): void}} */
export function createHistory(view, go) {
  /** @type {Stop[]} */
  let listed = [];
  const list = html("ol", { "aria-label": "Moves", tabindex: 0 });
  const log = logOf("The bot's stderr", "");

  /** @param {Stop[]} stops all but the start */
  function update(stops) {
    /** @type {(stop: Stop, place: number) => boolean} */
    const differs = ({ step, interlude }, place) =>
      step !== listed[place]?.step || !interlude !== !listed[place].interlude;
    const changed = stops.findIndex(differs);
    const kept = changed < 0 ? stops.length : changed;
    while (list.children.length > kept) list.lastChild?.remove();
    for (let place = kept; place < stops.length; place += 1) {
      list.appendChild(describe(stops[place], view)).onclick = () => go(place + 1);
    }
    listed = stops;
  }

  function revealRow() {
    const row = list.querySelector("[aria-current]");
    if (!(row instanceof HTMLElement)) return;
    const [top, room] = [row.offsetTop - list.scrollTop, list.clientHeight - row.offsetHeight];
    if (top < 0 || top > room) list.scrollTop = row.offsetTop - room / 2;
  }
  new ResizeObserver(revealRow).observe(list);

  return {
    element: html("section", { class: "history panel" }, list, log),
    show(stops, place, stderr) {
      update(stops.slice(1));
      log.hidden = !stderr;
      if (log.textContent !== stderr) {
        log.textContent = stderr;
        log.scrollTo(0, log.scrollHeight);
      }
      if (place === 0) list.scrollTo(0, 0);
      const [old, row] = [list.querySelector("[aria-current]"), list.children[place - 1]];
      if (old === row) return;
      old?.removeAttribute("aria-current");
      row?.setAttribute("aria-current", "step");
      revealRow();
    },
  };
}
