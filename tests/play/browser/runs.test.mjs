// Runs that have yet to begin, that go on, and that have stopped.

import assert from "node:assert/strict";
import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { look, offScreen } from "./look.mjs";
import { botWith, STEADY, startRig } from "./rig.mjs";

const rig = await startRig();
await rig.serve("--journal=run", "--journal=tuning");

rig.test("a journal is waited for, and its run is seen to stop", "#/journals", async (page) => {
  await page.getByRole("link", { name: "run waiting for its run…" }).click();
  await page.getByText("Waiting for the run to write this file…").waitFor();
  await look(page, "awaited");

  const journal = rig.path("run");
  const held = `held=${botWith({ waits: { journal, lines: 3, gate: rig.path("never") } })}`;
  const options = ["--games=10", "--first-move-ms=600000", "--out", journal];
  const match = rig.start("match", "tictactoe", "best", held, STEADY, options);
  await page.getByText("tictactoe: 2 games").waitFor();
  await page.getByText(/^Running/).waitFor();
  match.kill("SIGKILL");
  await once(match, "exit");
  const seconds = Math.floor(statSync(journal).mtimeMs / 1000);
  const time = await page.evaluate((it) => new Date(it * 1000).toLocaleString(), seconds);
  await page.getByText(`This run stopped before its end, at ${time}.`).waitFor();
  await look(page, "stopped");
});

rig.test(
  "a tuning run of 2,000 constants has its values first, and plain",
  "#/journals/2",
  async (page) => {
    await page.getByText("Waiting for the run").waitFor();
    // Frozen constants need no trial games.
    const frozen = Array.from({ length: 1999 }, (_, n) => `w${n}, float${", -3296.53".repeat(3)}`);
    writeFileSync(rig.path("params"), [...frozen, "depth, int, 1, 1, 3"].join("\n"));
    const tune = [
      "tune",
      "score4",
      "best --depth {depth}",
      "--params=params",
      "--games=2",
      "--out=tuning",
    ];
    const printed = rig.run(tune, STEADY);
    const row = page.getByRole("region", { name: "Values" }).locator("tbody tr").first();
    const [name, ...numbers] = await row
      .waitFor()
      .then(() => row.locator("th, td").allTextContents());
    assert.deepEqual([name, ...numbers], ["w0", ...Array(4).fill("-3296.53")]);
    assert.deepEqual(
      printed
        .match(/^w0 .*/m)[0]
        .split(/ {2,}/)
        .slice(1, 5),
      numbers,
    );
    assert.deepEqual(await offScreen(page, "tbody tr:first-child"), []);
    await page.getByLabel("Plot the constants").fill("w1998");
    await page.getByRole("img", { name: "w1998" }).waitFor();
    assert.equal(await page.locator(".plot").count(), 1);
  },
);
