// Plays the AI in the file named on the command line by the contest's protocol. It follows adapter.js.

(async () => {
  const { Console } = require("node:console");
  const { readFileSync, writeSync } = require("node:fs");
  const { createInterface } = require("node:readline");
  const { runInThisContext } = require("node:vm");

  const filename = process.argv[2];
  const ROWS = 8;

  /**
   * A Weyl sequence, mixed by MurmurHash3's finaliser.
   * @param {number} seed
   * @returns {() => number}
   */
  function seededRandom(seed) {
    let state = seed;
    return () => {
      state = (state + 0x9e3779b9) | 0;
      let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
      return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    };
  }

  /**
   * An error with the places in the AI's file, and none of the runner's.
   * @param {unknown} error
   * @returns {string}
   */
  function describe(error) {
    const lines = String(error instanceof Error ? error.stack : error).split("\n");
    return lines.filter((line) => !/^\s+at /.test(line) || line.includes(filename)).join("\n");
  }

  /** @param {ReturnType<typeof loadOthelloAi>} choose */
  async function play(choose) {
    const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
    /** @type {(count: number) => Promise<string[]>} */
    const read = async (count) => {
      const taken = [];
      while (taken.length < count) {
        const line = await lines.next();
        if (line.done) process.exit(0);
        taken.push(line.value.trim());
      }
      return taken;
    };
    const [seat] = await read(2);
    for (;;) {
      const rows = await read(ROWS);
      await read(Number((await read(1))[0]));
      writeSync(1, `${choose(rows.join(""), Number(seat))}\n`);
    }
  }

  // Stdout carries the moves, so all that the AI logs goes to stderr.
  globalThis.console = /** @type {typeof console} */ (new Console(process.stderr));
  if (process.env.BOT_SEED) Math.random = seededRandom(Number(process.env.BOT_SEED));
  try {
    await play(loadOthelloAi(() => runInThisContext(readFileSync(filename, "utf8"), { filename })));
  } catch (error) {
    writeSync(2, `${describe(error)}\n`);
    process.exit(1);
  }
})();
