// A JavaScript AI, in a worker inside a frame that has no origin and no network.

import { html } from "./dom.js";

/** @typedef {{source: string, url?: undefined} | {url: string, source?: undefined}} Code */
/** @typedef {{choose(cells: string, seat: number): Promise<string>}} Sandbox */

const PATIENCE_S = 30;

/**
 * Loads an AI, or fails with the cause. Code given by its `url` may reach that one site.
 * It lives until `signal` aborts.
 * @type {(code: Code, signal: AbortSignal) => Promise<Sandbox>}
 */
export async function openSandbox({ source, url }, signal) {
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

  /** @type {Promise<unknown>} */
  let idle = ask({ source, url });
  await idle;
  return {
    choose(cells, seat) {
      // After an undo, a question may come before the last one is answered.
      const answer = idle.then(() => ask({ cells, seat }));
      idle = answer.catch(() => {});
      return answer;
    },
  };
}
