// A bot for any game: it plays the last move on offer. Its options, as JSON, add habits:
// `says` follows each reply, `logs` goes to stderr each turn, and it exits on its turn `crashesOn`.
// With `waits`, it does not start until the file `gate` exists: always, or once its `journal` has
// so many `lines`.

import { existsSync, readFileSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { says = "", logs = "", crashesOn = 0, waits } = JSON.parse(process.argv[2] ?? "{}");
let turn = 0;

const linesIn = (path) => readFileSync(path, "utf8").split("\n").length;

// The referee refuses a bot that opens a file by its full path in its trial game.
if (
  waits &&
  !process.env.PLYGROUND_TRIAL &&
  (!waits.journal || linesIn(waits.journal) > waits.lines)
) {
  while (!existsSync(waits.gate)) await sleep(50);
}

// The referee writes a turn's input at once.
process.stdin.on("data", (input) => {
  turn += 1;
  writeSync(2, logs);
  if (turn === crashesOn) process.exit(3);
  writeSync(1, `${String(input).trimEnd().split("\n").at(-1)}${says}\n`);
});
