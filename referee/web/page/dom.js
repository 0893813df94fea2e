// Builds elements. Text is only ever added as text, so nothing that a bot says becomes markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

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

/** @type {(...texts: string[]) => HTMLElement[]} */
export const paragraphs = (...texts) => texts.map((text) => html("p", {}, text));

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

/**
 * Opens a dialog, which leaves the page when it closes.
 * @type {(title: string, ...children: Child[]) => HTMLDialogElement}
 */
export function openDialog(title, ...children) {
  const heading = html("h2", { tabindex: -1 }, title);
  const dialog = html("dialog", { class: "panel", "aria-label": title }, heading, ...children);
  const open = new AbortController();
  addEventListener("hashchange", () => dialog.close(), { signal: open.signal });
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}
