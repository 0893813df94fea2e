// Plays an AI for the page, in a worker inside the sandbox. It follows adapter.js.

(() => {
  /** @type {ReturnType<typeof loadOthelloAi>} */
  let choose;

  /**
   * The first request loads the AI, and each later one asks for a move.
   * @param {{source?: string, url?: string, cells: string, seat: number}} request
   * @returns {string}
   */
  function answer({ source, url, cells, seat }) {
    if (choose) return choose(cells, seat);
    // biome-ignore lint/security/noGlobalEval: running the file is what the sandbox is for
    choose = loadOthelloAi(() => (url ? importScripts(url) : globalThis.eval(source ?? "")));
    return "";
  }

  self.onmessage = (event) => {
    try {
      postMessage({ move: answer(event.data) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
})();
