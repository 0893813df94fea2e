// A line chart. It is drawn at its real size, so its text is the same on any screen.

import { html, svg } from "./dom.js";
import { plain } from "./words.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {number[][]} points each is [x, y], or [x, y, error] for a band around the line
 * @property {boolean} [filled] whether to shade between the line and zero
 * @property {string} [colour]
 */

/**
 * @typedef {object} Drawing
 * @property {string} title
 * @property {Series[]} series
 * @property {number[]} [x] the range, by default that of the points
 * @property {number[]} [y] likewise, with the guides
 * @property {string} [unit] what x counts; without it, x has no labels
 * @property {number[]} [ticks] the values of y to label
 * @property {(value: number) => string} [format] writes such a label
 * @property {(value: number) => number} [squeeze] a scale for y other than the even one
 * @property {{y: number, label: string}[]} [guides] dashed lines
 * @property {{x: number, y: number, colour: string}[]} [marks] large dots
 * @property {number} [cursor] an upright line at this x
 */

/** @typedef {{x(value: number): number, y(value: number): number, left: number, right: number}} Scales */

export const COLOURS = ["#ff9a76", "#5fd0df", "#c9a7ff", "#9fdc7c", "#f48fc0", "#e8d27a"];
const [MARGIN, LABEL_HEIGHT, DIGIT_WIDTH] = [8, 16, 7.5];
const MOST_DOTS = 40;
/** About how many pixels lie between labels, across and up. */
const [X_TICK_SPACE, Y_TICK_SPACE] = [110, 36];

/** @type {(values: number[]) => number[]} */
function rangeOf(values) {
  if (values.length === 0) return [0, 1];
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  return least === most ? [least - 1, most + 1] : [least, most];
}

/**
 * At most about `count` round values within a range.
 * @type {(range: number[], count: number, leastStep?: number) => number[]}
 */
function roundValues([least, most], count, leastStep = 0) {
  const rough = Math.max((most - least) / Math.max(count, 2), leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  const length = Math.floor(most / step) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** @type {(series: Series, colour: string, scales: Scales) => (SVGElement | false)[]} */
function drawSeries({ points, filled }, colour, { x, y }) {
  if (points.length === 0) return [];
  /** @type {(height: (point: number[]) => number) => string[]} */
  const trace = (height) => points.map((point) => `${x(point[0])},${y(height(point))}`);
  /** @type {(upper: string[], lower: string[]) => SVGElement} */
  const shade = (upper, lower) =>
    svg("polygon", {
      points: upper.concat(lower.reverse()).join(" "),
      fill: colour,
      opacity: 0.14,
    });
  /** @type {(side: number) => string[]} */
  const edge = (side) => trace(([, value, error]) => value + side * (error ?? 0));
  const dots = points.length > MOST_DOTS ? [] : points;
  return [
    filled
      ? shade(
          edge(0),
          trace(() => 0),
        )
      : shade(edge(1), edge(-1)),
    svg("polyline", { points: edge(0).join(" "), stroke: colour }),
    ...dots.map(([at, value]) => svg("circle", { cx: x(at), cy: y(value), r: 2, fill: colour })),
  ];
}

/** @type {(value: number, kind: string, scales: Scales) => SVGElement} */
const rule = (value, kind, { y, left, right }) =>
  svg("path", { class: kind, d: `M${left} ${y(value)}H${right}` });

/** @type {(text: string, x: number, y: number, anchor: string) => SVGElement} */
const label = (text, x, y, anchor) => svg("text", { x, y: y + 4, "text-anchor": anchor }, text);

/** @type {(drawing: Drawing, width: number, height: number) => {parts: SVGElement[], xAt(pixel: number): number}} */
function layOut(drawing, width, height) {
  const { series, unit, guides = [], format = plain, squeeze = Number } = drawing;
  const points = series.flatMap((each) => each.points);
  const [first, last] = drawing.x ?? rangeOf(points.map(([at]) => at));
  const heights = points.flatMap(([, value, error = 0]) => [value - error, value + error]);
  const yRange = drawing.y ?? rangeOf(heights.concat(guides.map((guide) => guide.y)));
  const bottom = height - MARGIN - (unit ? LABEL_HEIGHT : 0);
  const ticks = drawing.ticks ?? roundValues(yRange, bottom / Y_TICK_SPACE);
  const left = MARGIN + DIGIT_WIDTH * Math.max(2, ...ticks.map((tick) => format(tick).length));
  const [right, low, high] = [width - MARGIN, ...yRange.map(squeeze)];
  /** @type {(value: number) => number} */
  const share = (value) => Math.max(0, Math.min(1, (squeeze(value) - low) / (high - low)));
  /** @type {Scales} */
  const scales = {
    left,
    right,
    x: (value) => left + ((value - first) / (last - first)) * (right - left),
    y: (value) => bottom - share(value) * (bottom - MARGIN),
  };
  const { x, y } = scales;
  const counts = unit ? roundValues([first, last], width / X_TICK_SPACE, 1) : [];
  const parts = [
    ...ticks.map((tick) => rule(tick, tick === 0 ? "zero" : "rule", scales)),
    ...ticks.map((tick) => label(format(tick), left - 6, y(tick), "end")),
    ...counts.map((at, place) => {
      const text = place === counts.length - 1 ? `${plain(at)} ${unit}` : plain(at);
      const anchor = x(at) + (text.length * DIGIT_WIDTH) / 2 > width ? "end" : "middle";
      return label(text, x(at), height - MARGIN, anchor);
    }),
    drawing.cursor !== undefined &&
      svg("path", { class: "cursor", d: `M${x(drawing.cursor)} 0V${bottom + MARGIN}` }),
    ...series.flatMap((each, place) => drawSeries(each, colourOf(each, place), scales)),
    ...guides.flatMap((guide) => [
      rule(guide.y, "guide", scales),
      label(guide.label, left + 4, y(guide.y) + (share(guide.y) > 0.5 ? 10 : -10), "start"),
    ]),
    ...(drawing.marks ?? []).map((mark) =>
      svg("circle", { class: "marked", cx: x(mark.x), cy: y(mark.y), r: 4, fill: mark.colour }),
    ),
  ];
  return {
    parts: parts.filter((part) => part !== false),
    xAt: (pixel) => first + ((pixel - left) / (right - left)) * (last - first),
  };
}

/** @type {(series: Series, place: number) => string} */
const colourOf = ({ colour }, place) => colour ?? COLOURS[place % COLOURS.length];

/** @type {(series: Series, place: number) => HTMLElement | false} */
function key(series, place) {
  if (series.points.length === 0 || !series.label) return false;
  const element = html("span", { class: "key" }, `● ${series.label}`);
  element.style.color = colourOf(series, place);
  return element;
}

/**
 * A chart in a panel. Its height is the style `--chart-height`.
 * @param {(x: number) => void} [pick] called with the x of a click
 * @returns {{element: HTMLElement, show(drawing: Drawing): void}}
 */
export function createChart(pick) {
  const legend = html("div");
  const picture = svg("svg", { role: "img", class: pick && "pickable" });
  const element = html("section", { class: "plot panel" }, legend, picture);
  /** @type {Drawing | undefined} */
  let shown;

  function draw() {
    const { width, height } = picture.getBoundingClientRect();
    if (!shown || width === 0) return;
    const { parts, xAt } = layOut(shown, width, height);
    picture.replaceChildren(...parts);
    picture.onclick = ({ clientX }) => pick?.(xAt(clientX - picture.getBoundingClientRect().left));
  }
  new ResizeObserver(draw).observe(element);

  return {
    element,
    show(drawing) {
      shown = drawing;
      const title = html("span", { class: "caption legend" }, drawing.title);
      legend.replaceChildren(html("div", { class: "row" }, title, ...drawing.series.map(key)));
      picture.setAttribute("aria-label", drawing.title);
      draw();
    },
  };
}
