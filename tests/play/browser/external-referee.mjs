// An external referee for any number of seats. A seat scores by the length of its command, and by
// the seed. It writes to stderr, to the log that `-l` names, and a line of data.

import { writeFileSync, writeSync } from "node:fs";

const words = process.argv.slice(2);
const wordAfter = (option) => words[words.indexOf(option) + 1];
const seed = Number(wordAfter("-d").replace("seed=", ""));
const commands = words.filter((word) => /^-p\d$/.test(word)).map(wordAfter);

writeSync(2, "the map has 12 cells\n");
if (words.includes("-l")) {
  writeFileSync(
    wordAfter("-l"),
    JSON.stringify({ errors: { 0: ["<b>thinking</b>\n"] }, end: "last frame" }),
  );
}
const scores = commands.map(
  (command, seat) => 10 * command.split(" ").length + ((seed >> seat) % 15),
);
writeSync(1, `${scores.join("\n")}\nseed=${seed}\n`);
