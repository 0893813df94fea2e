// A running SPRT, watched to its decision.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { look } from "./look.mjs";
import { botWith, STEADY, startRig } from "./rig.mjs";
import { assertShowsReport, plotted, reportLine } from "./steps.mjs";

const rig = await startRig();
const [journal, gate] = [rig.path("sprt.jsonl"), rig.path("gate")];

// The weak bot holds its fifth game until the page has been seen undecided.
const weak = `weak=${botWith({ waits: { journal, lines: 5, gate } })}`;
const limits = ["--sprt=0,200", "--first-move-ms=600000", "--out", journal];
const match = rig.start("match", "othello", "medium", weak, STEADY, limits);
const ended = once(match, "exit");
while (!existsSync(journal) || !readFileSync(journal, "utf8").includes("\n")) await sleep(50);
await rig.serve("--journal", journal);

rig.test("a running SPRT reaches its decision without a reload", "#/journals/1", async (page) => {
  let loads = 0;
  page.on("load", () => (loads += 1));
  await page.getByText("othello: 4 games").waitFor();
  assert.match(await reportLine(page, "SPRT").textContent(), /undecided$/);
  await page.getByText(/^Running/).waitFor();
  writeFileSync(gate, "");
  await reportLine(page, "SPRT").filter({ hasText: "H1 accepted" }).waitFor();
  await ended;
  const { games } = JSON.parse(rig.run("report", journal, "--json"));
  await page.getByText(/^Finished at/).waitFor();
  await assertShowsReport(page, rig.run("report", journal));
  assert.equal(await (await plotted(page, "circle")).count(), games / 2);
  assert.equal(loads, 0);
  await look(page, "sprt");
});
