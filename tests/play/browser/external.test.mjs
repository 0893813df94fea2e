// Games under an external referee.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { look } from "./look.mjs";
import { fileHere, startRig } from "./rig.mjs";
import { assertShowsReport } from "./steps.mjs";

const rig = await startRig();
const REFEREE = `'${process.execPath}' '${fileHere("external-referee.mjs")}'`;
const PLAYERS = [`new=${process.execPath} -v`, `old=${process.execPath}`];
const SEATS = [1, 3];

for (const seats of SEATS) {
  const options = [
    `--seats=${seats}`,
    "--games=6",
    "--seed=1",
    `--logs=logs-${seats}`,
    `--out=seats-${seats}`,
  ];
  rig.run("match", "--external", REFEREE, PLAYERS, options);
}
await rig.serve(SEATS.map((seats) => `--journal=seats-${seats}`));

const region = (page, name) => page.getByRole("region", { name, exact: true });

for (const [place, seats] of SEATS.entries()) {
  rig.test(
    `a game of ${seats}: its scores, seed, stderr, log and command`,
    `#/journals/${place + 1}`,
    async (page) => {
      const lines = readFileSync(rig.path(`seats-${seats}`), "utf8")
        .trimEnd()
        .split("\n");
      const stored = lines.map(JSON.parse).find(({ game }) => game === 1);
      await assertShowsReport(page, rig.run("report", `seats-${seats}`));
      await look(page, `external-journal-${seats}`);
      await page.locator(".pairing").first().click();
      await page.getByText(`Seed ${stored.referee_seed}`, { exact: true }).waitFor();
      const scores = await region(page, "Scores").locator("td:last-child").allTextContents();
      assert.deepEqual(scores, stored.score.map(String));
      assert.equal(
        await region(page, "The referee's stderr").textContent(),
        "the map has 12 cells",
      );
      assert.equal(await region(page, "Stderr of new, seat 1").textContent(), "<b>thinking</b>");
      assert.match(await region(page, "Log").textContent(), /last frame/);
      const again = await region(page, "Play it again").textContent();
      assert.ok(
        rig.run("replay", `seats-${seats}`, "--game=1").includes(`Play it again: ${again}\n`),
      );
      await look(page, `external-game-${seats}`);
    },
  );
}

rig.test("an uploaded journal opens no file that it names", "#/journals", async (page) => {
  await page.getByLabel("Open a journal").setInputFiles(rig.path("seats-3"));
  await page.locator(".pairing").first().click();
  await page.getByText("The log of an uploaded journal is not read").waitFor();
  assert.doesNotMatch(await page.locator("main").textContent(), /last frame|thinking/);
});
