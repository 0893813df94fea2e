// The bots' scores, or a view's own measure of the lead, move by move and from seat 0's side.

/** @import {Step} from "./api.js" */
/** @import {Series} from "./chart.js" */
/** @import {View} from "./table.js" */
import { createChart } from "./chart.js";
import { claimedScore, signed } from "./words.js";

const FEWEST_STEPS = 9;
/** From here on, a label such as 1000000 would crowd the plot. */
const LARGE = 1e6;

/** @typedef {{element: HTMLElement, show(steps: Step[], shown: number, names: string[]): void}} Plot */

/** @type {(view: View, steps: Step[], names: string[]) => Series[]} */
function measure({ lead }, steps, names) {
  if (lead) {
    const points = steps.map((step, index) => [index, lead(step.frame)]);
    return [{ label: names[0], points, filled: true }];
  }
  return names.map((label, seat) => ({
    label,
    filled: true,
    points: steps.flatMap((step, index) => {
      const score = step.seat === seat ? claimedScore(step) : null;
      return score === null ? [] : [[index, seat === 0 ? score : -score]];
    }),
  }));
}

/** @type {(value: number) => string} */
const format = (value) =>
  Math.abs(value) < LARGE
    ? signed(value)
    : `${value < 0 ? "-" : "+"}${Math.abs(value).toExponential(1).replace("+", "")}`;

/** @type {(view: View, seek: (step: number) => void) => Plot} */
export function createPlot(view, seek) {
  const chart = createChart((step) => seek(Math.round(step)));
  chart.element.hidden = true;
  return {
    element: chart.element,
    show(steps, shown, names) {
      const series = measure(view, steps, names);
      const sizes = series.flatMap(({ points }) => points.map(([, value]) => Math.abs(value)));
      const top = Math.ceil(sizes.reduce((most, size) => Math.max(most, size), 1));
      chart.element.hidden = sizes.length === 0;
      chart.show({
        title: view.lead ? "Chips won" : `Score for ${view.sides?.[0]}`,
        series,
        x: [0, Math.max(steps.length - 1, FEWEST_STEPS)],
        y: [-top, top],
        ticks: [top, 0, -top],
        format,
        // A proven win is far off the scale of the other scores, which should stay readable.
        squeeze: view.lead ? Number : Math.asinh,
        cursor: shown,
      });
    },
  };
}
