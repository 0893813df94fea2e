// The globals that the site gives a JavaScript or TypeScript bot. Node loads this before the bot.

(() => {
  const { readSync } = require("node:fs");
  const { StringDecoder } = require("node:string_decoder");

  const chunk = Buffer.alloc(65536);
  const decoder = new StringDecoder();
  let unread = "";

  /** @returns {number} the bytes put in `chunk`; 0 at the end of the input */
  function readChunk() {
    for (;;) {
      try {
        return readSync(0, chunk);
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === "EOF") return 0;
        // Stdin no longer blocks once the bot has touched `process.stdin`.
        if (code !== "EAGAIN") throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2);
      }
    }
  }

  /** @returns {string} */
  function readline() {
    while (!unread.includes("\n")) {
      const length = readChunk();
      // A bot's loop has no end of its own.
      if (length === 0) process.exit(0);
      unread += decoder.write(chunk.subarray(0, length));
    }
    const line = unread.slice(0, unread.indexOf("\n"));
    unread = unread.slice(line.length + 1);
    return line.replace(/\r$/, "");
  }

  /** @type {(...values: unknown[]) => void} */
  const print = (...values) => console.log(values.map(String).join(" "));
  /** @type {(...values: unknown[]) => void} */
  const printErr = (...values) => console.error(values.map(String).join(" "));

  Object.assign(globalThis, { readline, print, printErr });
})();
