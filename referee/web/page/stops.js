// The places at which a reader can stop in a game, and the controls that lead through them.

/** @import {Step} from "./api.js" */
/** @import {View} from "./table.js" */
import { button, enable, html } from "./dom.js";

/**
 * What follows a move by the rules alone: a pass, or a deal. It has a row, and no number.
 * @typedef {{seat: number | null, text: string, status(names: string[]): string}} Interlude
 */

/** @typedef {{step: Step, number: number, interlude?: Interlude}} Stop */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @type {(view: View, steps: Step[]) => Stop[]} */
export const stopsOf = (view, steps) =>
  steps.flatMap((step, number) => {
    const interlude = step.move !== null && view.interlude?.(step.frame);
    return interlude
      ? [
          { step, number },
          { step, number, interlude },
        ]
      : [{ step, number }];
  });

/**
 * Lets the arrow keys, Home and End step through the game, unless a control wants them.
 * @type {(signal: AbortSignal, step: (stops: number) => void) => void}
 */
function stepByKeys(signal, step) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key } = event;
    const typing =
      target instanceof Element && target.closest("input, textarea, select, dialog, pre");
    if (!KEYS[key] || typing || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(KEYS[key]);
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * `step` goes by a number of stops, and `seek` to a move.
 * @param {{step(stops: number): void, seek(number: number): void, signal: AbortSignal}} reader
 * @returns {{element: HTMLElement, show(stops: Stop[], place: number): void}}
 */
export function createStepper({ step, seek, signal }) {
  const slider = html("input", { type: "range", min: 0, max: 0, "aria-label": "Move" });
  slider.oninput = () => seek(slider.valueAsNumber);
  const [first, back, next, last] = [
    button("«", () => step(-Infinity), { "aria-label": "First move" }),
    button("‹", () => step(-1), { "aria-label": "Previous move" }),
    button("›", () => step(1), { "aria-label": "Next move" }),
    button("»", () => step(Infinity), { "aria-label": "Last move" }),
  ];
  stepByKeys(signal, step);
  return {
    element: html("div", { class: "stepper row" }, first, back, slider, next, last),
    show(stops, place) {
      slider.max = String(stops[stops.length - 1].number);
      slider.value = String(stops[place].number);
      for (const control of [first, back]) enable(control, place > 0);
      for (const control of [next, last]) enable(control, place < stops.length - 1);
    },
  };
}
