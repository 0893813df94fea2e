// A JavaScript AI, in a worker inside a frame that has no origin and no network.

import { html } from "./dom.js";

/** @typedef {{source: string, url?: undefined} | {url: string, source?: undefined}} Code */
/**
 * @typedef {object} Sandbox
 * @property {Promise<unknown>} loaded fails with the cause if the AI does not load
 * @property {(cells: string, seat: number) => Promise<string>} choose one question at a time
 * @property {() => void} close
 */

const PATIENCE_S = 30;

/**
 * Loads an AI, and gives the function that asks it. Code given by its `url` may reach that one site.
 * @type {(code: Code, signal: AbortSignal) => Promise<(request: object) => Promise<string>>}
 */
async function load({ source, url }, signal) {
  const worker = await (await fetch("/othello-js-worker.js")).text();
  const src = url ? `/sandbox/${encodeURIComponent(new URL(url).origin)}` : "/sandbox";
  const allowed = await fetch(src);
  if (!allowed.ok) throw new Error((await allowed.json()).error);
  const frame = html("iframe", { src, sandbox: "allow-scripts", hidden: true });
  signal.throwIfAborted();
  signal.addEventListener("abort", () => frame.remove());
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  const { port1: port, port2: framesPort } = new MessageChannel();
  frame.contentWindow?.postMessage(worker, "*", [framesPort]);

  /** @type {(request: object) => Promise<string>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const late = () => reject(new Error(`no answer in ${PATIENCE_S} s`));
      const timer = setTimeout(late, PATIENCE_S * 1000);
      port.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (typeof data?.move === "string") resolve(data.move);
        else reject(new Error(String(data?.error)));
      };
      port.postMessage(request);
    });

  await ask({ source, url });
  return ask;
}

/**
 * It lives until it is closed, or `signal` aborts.
 * @type {(code: Code, signal: AbortSignal) => Sandbox}
 */
export function openSandbox(code, signal) {
  const life = new AbortController();
  const loaded = load(code, AbortSignal.any([signal, life.signal]));
  return {
    loaded,
    choose: async (cells, seat) => (await loaded)({ cells, seat }),
    close: () => life.abort(),
  };
}
