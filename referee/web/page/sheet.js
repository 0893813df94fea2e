// The parts of a screen of results. sheet.css has their styles.

/** @import {Child} from "./dom.js" */
import { addressAsLeft } from "./address.js";
import { html } from "./dom.js";

/**
 * A link back to the screen at `path`, as the reader left it.
 * @type {(path: (string | number)[], label: string) => HTMLElement}
 */
export const backLink = (path, label) =>
  html("a", { class: "back", href: addressAsLeft(path) }, `‹ ${label}`);

/**
 * A whole screen.
 * @type {(head: {title: string, back?: HTMLElement}, ...parts: Child[]) => HTMLElement}
 */
export const sheet = ({ title, back }, ...parts) =>
  html("div", { class: "sheet" }, html("div", {}, back, html("h2", {}, title)), ...parts);

/**
 * Parts that lie as if they stood on the sheet itself: a parent to `patch`.
 * @type {(...parts: Child[]) => HTMLElement}
 */
export const group = (...parts) => html("div", { class: "group" }, ...parts);

/** @type {(title: string, ...parts: Child[]) => HTMLElement} */
export const section = (title, ...parts) =>
  html("section", { class: "panel" }, html("h3", { class: "caption" }, title), ...parts);

/** @type {(...words: Child[]) => HTMLElement} */
export const note = (...words) => html("p", { class: "faint" }, ...words);

/** @type {(texts: string[]) => HTMLElement} */
export const warnings = (texts) =>
  group(...texts.map((text) => html("p", { class: "warning" }, text)));

/**
 * Text as a program wrote it, or as a shell takes it.
 * @type {(label: string, text: string) => HTMLElement}
 */
export const verbatim = (label, text) =>
  html("pre", { tabindex: 0, role: "region", "aria-label": label }, text);

/**
 * Scrolls a log or a list to its end: that is where a crash leaves its cause.
 * @type {(element: HTMLElement) => HTMLElement}
 */
export function openAtEnd(element) {
  new ResizeObserver(() => element.scrollTo(0, element.scrollHeight)).observe(element);
  return element;
}

/** @type {(label: string, text: string) => HTMLElement} */
export const logOf = (label, text) => openAtEnd(verbatim(label, text));

/** @typedef {{label: string, value: string, detail?: string | false | null, tone?: "good" | "bad"}} Figure */

/**
 * The headline numbers, side by side.
 * @type {(...all: (Figure | false | null)[]) => HTMLElement}
 */
export function figures(...all) {
  /** @type {(figure: Figure) => HTMLElement} */
  const tile = ({ label, value, detail, tone }) =>
    html(
      "div",
      { class: "panel" },
      html("dt", { class: "caption" }, label),
      html("dd", { class: `value ${tone ?? ""}` }, value),
      detail && html("dd", { class: "faint" }, detail),
    );
  return html("dl", { class: "figures" }, ...all.map((figure) => figure && tile(figure)));
}

/**
 * A table whose first column names each row, and whose others hold numbers.
 * It scrolls sideways where it does not fit.
 * @type {(label: string, head: string[], rows: Child[][]) => HTMLElement}
 */
export function dataTable(label, head, rows) {
  /** @type {(cells: Child[]) => HTMLElement} */
  const row = ([name, ...values]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...values.map((it) => html("td", {}, it)));
  const titles = html("tr", {}, ...head.map((title) => html(title ? "th" : "td", {}, title)));
  const table = html("table", {}, html("thead", {}, titles), html("tbody", {}, ...rows.map(row)));
  return html("div", { class: "data", tabindex: 0, role: "region", "aria-label": label }, table);
}

/**
 * Rows that each lead somewhere. A part with the class `wide` takes the spare room.
 * @type {(rows: {href: string, parts: Child[]}[]) => HTMLElement}
 */
export const linkList = (rows) =>
  html(
    "ul",
    { class: "links" },
    ...rows.map(({ href, parts }) => html("li", {}, html("a", { href }, ...parts))),
  );
