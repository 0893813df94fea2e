// A contest's own viewer in a real browser, and the walls of its frame.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startRig } from "../../play/browser/rig.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";
const BOT = `readline();
for (let pile = readline(); pile; pile = readline()) {
  console.error("${MARKUP} sees " + pile);
  console.log("2 ${MARKUP}");
}`;

const rig = await startRig();
writeFileSync(rig.path("bot.js"), BOT);
const pebbles = fileURLToPath(new URL("pebbles", import.meta.url));
rig.run("match", pebbles, "a=bot.js", "b=bot.js", "--move-ms", "60000", "--out", "run.jsonl");
const pile =
  10 + (JSON.parse(rig.run("replay", "run.jsonl", "--game", "2", "--json")).referee_seed % 10);
const [printed] = await once(
  rig.start("replay", "run.jsonl", "--game", "2", "--view").stdout,
  "data",
);
const link = new URL(String(printed));
rig.address = `${link.origin}/`;

rig.test("the viewer draws each turn, and cannot leave its frame", link.hash, async (page) => {
  await page.getByRole("button", { name: "Forward" }).click();
  const frame = page.frames()[1];
  await frame.waitForFunction((left) => document.title === left, String(pile - 2));
  const turn = await page.getByLabel("This turn").innerText();
  for (const text of [`${MARKUP} sees ${pile}`, `b: 2 ${MARKUP}`])
    assert.ok(turn.includes(text), turn);
  assert.equal(await page.locator("main img").count(), 0);

  const reached = await frame.evaluate(async () => {
    const tries = {
      own: () => fetch("config.js"),
      route: () => fetch("/api/journals", { mode: "no-cors" }),
      page: async () => parent.document.title,
    };
    const ends = await Promise.allSettled(Object.values(tries).map((attempt) => attempt()));
    return Object.keys(tries).filter((_, place) => ends[place].status === "fulfilled");
  });
  assert.deepEqual(reached, ["own"]);
  const above = await fetch(new URL("..%2Fconfig%2Fconfig.ini", frame.url()));
  assert.equal(above.status, 404);
  const answer = page.waitForResponse("**/api/journals");
  await frame.evaluate(() => location.assign("/api/journals"));
  assert.equal((await answer).status(), 403);
});
