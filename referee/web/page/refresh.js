// Screens that follow a file while games are played.

import { call } from "./api.js";
import { causeOf } from "./dom.js";
import { showError, withdraw } from "./notices.js";

const PAUSE_MS = 1000;
/** A slow answer is asked for less often, to leave the cores to the games. */
const PAUSES_PER_ANSWER = 4;

/**
 * Calls `show` with a route's answer, now and whenever it changes, until `signal` aborts.
 * It fails if the first answer does; a later failure is a message that lasts as long as it does.
 * @template T
 * @param {string | (() => string)} route under /api/
 * @param {AbortSignal} signal
 * @param {(answer: T) => void} show
 * @returns {Promise<() => void>} asks again at once
 */
export async function watch(route, signal, show) {
  let [last, timer, asked] = ["", 0, 0];

  async function ask() {
    clearTimeout(timer);
    const [turn, started] = [++asked, performance.now()];
    try {
      /** @type {T} */
      const answer = await call(typeof route === "string" ? route : route(), { signal });
      if (turn !== asked) return;
      withdraw("refresh");
      const text = JSON.stringify(answer);
      if (text !== last) show(answer);
      last = text;
    } finally {
      const pause = Math.max(PAUSE_MS, PAUSES_PER_ANSWER * (performance.now() - started));
      if (turn === asked && last && !signal.aborted) timer = setTimeout(askAgain, pause);
    }
  }

  function askAgain() {
    if (document.hidden || signal.aborted) return;
    ask().catch((error) => {
      if (!signal.aborted) showError(`This screen is out of date. ${causeOf(error)}`, "refresh");
    });
  }

  await ask();
  document.addEventListener("visibilitychange", askAgain, { signal });
  return askAgain;
}

/** @type {(old: Element, fresh: Element) => void} */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    const isReaders = name === "open";
    if (!fresh.hasAttribute(name) && !isReaders) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's policy lets styles in through this property alone.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/**
 * Makes `parent` hold `children`, changing only what differs, so that the focus, a selection and
 * a scrolled table stay as they are. Listeners are not copied: keep controls outside `parent`.
 * @type {(parent: Element, ...children: import("./dom.js").Child[]) => void}
 */
export function patch(parent, ...children) {
  const wanted = children.flatMap((it) => (it ? [typeof it === "string" ? new Text(it) : it] : []));
  wanted.forEach((fresh, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element && fresh instanceof Element) {
      copyAttributes(old, fresh);
      patch(old, ...fresh.childNodes);
    } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}
