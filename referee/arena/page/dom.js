// Builds elements. Text is only ever added as text, so nothing that a bot says becomes markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

const NOTICE_MS = 6000;

/** @type {<T extends Element>(node: T, attributes: Attributes, children: Child[]) => T} */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * Sets an attribute, or removes it if the value is false or missing.
 * @type {(node: Element, name: string, value: Attributes[string]) => void}
 */
export function setAttribute(node, name, value) {
  if (value === false || value === null || value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, String(value));
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A button. It is turned off through `aria-disabled`, since `disabled` would drop the focus.
 * @type {(label: string, action: () => void, attributes?: Attributes) => HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", class: "button", ...attributes }, label);
  node.addEventListener("click", () => node.hasAttribute("aria-disabled") || action());
  return node;
}

/** @type {(node: Element, enabled: boolean) => void} */
export const enable = (node, enabled) => setAttribute(node, "aria-disabled", !enabled);

/** @type {(caption: string, control: HTMLElement) => HTMLElement} */
export const field = (caption, control) =>
  html("label", { class: "field" }, html("span", { class: "caption" }, caption), control);

/** @type {(background: string) => HTMLElement} */
export function token(background) {
  const node = html("span", { class: "token" });
  node.style.setProperty("--token", background);
  return node;
}

/** @param {string} css */
export function addStyles(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(error: unknown) => string} */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

let noticeTimer = 0;

/**
 * Shows a message, or an error's cause, for a few seconds.
 * @param {unknown} message
 */
export function notify(message) {
  const notice = document.querySelector("#notice");
  notice?.replaceChildren(causeOf(message));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice?.replaceChildren(), NOTICE_MS);
}
