// The list of moves, the controls that step through it, and the shown move's stderr.

/** @import {Step} from "./api.js" */
import { button, enable, html, token } from "./dom.js";
import { saying } from "./words.js";

/** @type {(step: Step, number: number, tokens: string[]) => HTMLElement} */
function describe(step, number, tokens) {
  const time = step.ms === null ? "" : `${step.ms.toFixed(step.ms < 10 ? 1 : 0)} ms`;
  return html(
    "li",
    {},
    html("span", { class: "number faint" }, String(number)),
    token(tokens[step.seat ?? 0]),
    html("b", { class: step.move === null && "bad" }, step.move ?? "forfeit"),
    html("span", { class: "said faint" }, step.opening ? "opening" : saying(step)),
    html("span", { class: "faint" }, time),
  );
}

/** @type {(tokens: string[], seek: (step: number) => void) => {element: HTMLElement, show(steps: Step[], shown: number, withStderr: boolean): void}} */
export function createHistory(tokens, seek) {
  /** @type {Step[]} */
  let listed = [];
  const slider = html("input", { type: "range", min: 0, max: 0, "aria-label": "Move" });
  slider.oninput = () => seek(slider.valueAsNumber);
  const [first, back, next, last] = [
    button("«", () => seek(0), { "aria-label": "First move" }),
    button("‹", () => seek(slider.valueAsNumber - 1), { "aria-label": "Previous move" }),
    button("›", () => seek(slider.valueAsNumber + 1), { "aria-label": "Next move" }),
    button("»", () => seek(Infinity), { "aria-label": "Last move" }),
  ];
  const controls = html("div", { class: "row" }, first, back, slider, next, last);
  const list = html("ol", { "aria-label": "Moves" });
  const stderr = html("pre", { "aria-label": "The bot's stderr" });

  /** @param {Step[]} moves */
  function update(moves) {
    let kept = 0;
    while (kept < moves.length && moves[kept] === listed[kept]) kept += 1;
    while (list.children.length > kept) list.lastChild?.remove();
    for (let index = kept; index < moves.length; index += 1) {
      list.appendChild(describe(moves[index], index + 1, tokens)).onclick = () => seek(index + 1);
    }
    listed = moves;
  }

  return {
    element: html("section", { class: "history panel" }, controls, list, stderr),
    show(steps, shown, withStderr) {
      update(steps.slice(1));
      slider.max = String(listed.length);
      slider.value = String(shown);
      for (const control of [first, back]) enable(control, shown > 0);
      for (const control of [next, last]) enable(control, shown < listed.length);
      stderr.textContent = steps[shown].stderr.trimEnd();
      stderr.hidden = !withStderr || !stderr.textContent;
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const row = list.children[shown - 1];
      row?.setAttribute("aria-current", "step");
      list.scrollTop = row instanceof HTMLElement ? row.offsetTop - list.clientHeight / 2 : 0;
    },
  };
}
