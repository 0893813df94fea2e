// Plays an AI for the page, in a worker inside the sandbox. It follows adapter.js.

(() => {
  /** @type {ReturnType<typeof loadOthelloAi>} */
  let choose;

  /** What stack traces call the AI's file. */
  const FILE = "othello-ai.js";

  /**
   * The first request loads the AI, and each later one asks for a move.
   * @param {{source?: string, url?: string, cells: string, seat: number}} request
   * @returns {string}
   */
  function answer({ source, url, cells, seat }) {
    if (choose) return choose(cells, seat);
    const named = `${source}\n//# sourceURL=${FILE}`;
    // biome-ignore lint/security/noGlobalEval: running the file is what the sandbox is for
    choose = loadOthelloAi(() => (url ? importScripts(url) : globalThis.eval(named)));
    return "";
  }

  /**
   * The line of the AI's file that an error comes from, or 0.
   * @param {unknown} error
   */
  function lineOf(error) {
    if (!(error instanceof Error)) return 0;
    let line = Number(error.stack?.split(`${FILE}:`)[1]?.split(":")[0] ?? 0);
    if (line || !(error instanceof SyntaxError)) return line;
    // Code that does not parse is in no stack trace, but the report of its error has the line.
    /** @param {ErrorEvent} report */
    const listen = (report) => {
      report.preventDefault();
      line = report.lineno;
    };
    addEventListener("error", listen, { once: true });
    reportError(error);
    return line;
  }

  self.onmessage = (event) => {
    try {
      postMessage({ move: answer(event.data) });
    } catch (error) {
      const line = lineOf(error);
      postMessage({ error: line ? `${error}, on line ${line}` : String(error) });
    }
  };
})();
