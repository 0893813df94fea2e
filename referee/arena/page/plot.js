// The bots' scores, or a view's own measure of the lead, move by move and from seat 0's side.

/** @import {Step} from "./api.js" */
/** @import {View} from "./table.js" */
import { html, svg } from "./dom.js";
import { claimedScore, signed } from "./words.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [400, 92, 32, 7];
const COLOURS = ["#ff9a76", "#5fd0df"];
const FEWEST_STEPS = 9;
const MOST_DOTS = 40;

/** @typedef {{label: string, points: number[][]}} Series */

/** @type {(view: View, steps: Step[], names: string[]) => Series[]} */
function measure({ lead }, steps, names) {
  if (lead)
    return [{ label: names[0], points: steps.map((step, index) => [index, lead(step.frame)]) }];
  return names.map((label, seat) => ({
    label,
    points: steps.flatMap((step, index) => {
      const score = step.seat === seat ? claimedScore(step) : null;
      return score === null ? [] : [[index, seat === 0 ? score : -score]];
    }),
  }));
}

/** @type {(view: View, seek: (step: number) => void) => {element: HTMLElement, show(steps: Step[], shown: number, names: string[]): void}} */
export function createPlot(view, seek) {
  const legend = html("div", { class: "row" });
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  let span = FEWEST_STEPS;
  /** @type {(index: number) => number} */
  const x = (index) => LEFT + (index / span) * (WIDTH - LEFT - MARGIN);
  chart.onclick = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    seek(Math.round((((clientX - left) / width) * WIDTH - LEFT) / (x(1) - x(0))));
  };

  /** @type {(series: Series[], shown: number) => void} */
  function draw(series, shown) {
    const values = series.flatMap(({ points }) => points.map(([, value]) => Math.abs(value)));
    const top = Math.ceil(values.reduce((most, value) => Math.max(most, value), 1));
    // A proven win is far off the scale of the other scores, which should stay readable.
    const squeeze = view.lead ? Number : Math.asinh;
    /** @type {(value: number) => number} */
    const y = (value) => HEIGHT / 2 - (squeeze(value) / squeeze(top)) * (HEIGHT / 2 - MARGIN);
    const axis = [top, 0, -top].flatMap((value) => [
      svg("path", { d: `M${LEFT} ${y(value)}H${WIDTH}`, stroke: value ? "#232a35" : "#3b4555" }),
      svg("text", { x: LEFT - 6, y: y(value) + 3.5, "text-anchor": "end" }, signed(value)),
    ]);
    const cursor = svg("path", { d: `M${x(shown)} 0V${HEIGHT}`, stroke: "#f4c15288" });
    const lines = series.flatMap(({ points }, seat) => {
      if (points.length === 0) return [];
      const colour = COLOURS[seat];
      const line = points.map(([index, value]) => `${x(index)},${y(value)}`).join(" ");
      const area = `${x(points[0][0])},${y(0)} ${line} ${x(points[points.length - 1][0])},${y(0)}`;
      const dots = points.length > MOST_DOTS ? [] : points;
      return [
        svg("polygon", { points: area, fill: colour, opacity: 0.12 }),
        svg("polyline", { points: line, fill: "none", stroke: colour, "stroke-width": 1.6 }),
        ...dots.map(([at, value]) =>
          svg("circle", { cx: x(at), cy: y(value), r: 2, fill: colour }),
        ),
      ];
    });
    chart.replaceChildren(...axis, cursor, ...lines);
  }

  const element = html("section", { class: "plot panel" }, legend, chart);
  return {
    element,
    show(steps, shown, names) {
      const series = measure(view, steps, names);
      const title = view.lead ? "Chips won" : `Score for ${view.sides?.[0]}`;
      const keys = series.flatMap(({ label, points }, seat) => {
        if (points.length === 0) return [];
        const key = html("span", { class: "key" }, `● ${label}`);
        key.style.color = COLOURS[seat];
        return [key];
      });
      legend.replaceChildren(html("span", { class: "caption legend" }, title), ...keys);
      chart.ariaLabel = title;
      element.hidden = keys.length === 0;
      span = Math.max(steps.length - 1, FEWEST_STEPS);
      draw(series, shown);
    },
  };
}
