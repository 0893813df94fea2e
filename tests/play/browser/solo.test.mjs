// Solo contests, in which a game is won or lost against the others on its seed.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { look } from "./look.mjs";
import { startRig } from "./rig.mjs";
import { assertShowsReport } from "./steps.mjs";

const rig = await startRig();

// A bot's score is what it prints for the seed. Only `new` varies, and it is at times the better.
writeFileSync(rig.path("referee.sh"), 'eval "$2" "$(echo "$4" | cut -d= -f2)"');
const BOTS = {
  new: "echo $((660000123456789 + $1 % 3))",
  old: "echo 660000123456790",
  vast: "echo 9007199254740993",
};
for (const [name, code] of Object.entries(BOTS)) writeFileSync(rig.path(`${name}.sh`), code);
const players = Object.keys(BOTS).map((name) => `${name}=sh ${name}.sh`);
const SOLO = ["--external", "sh referee.sh", "--seats=1", "--seed=1"];
rig.run("match", players.slice(0, 2), SOLO, "--games=24", "--out=match");
rig.run("tournament", players, SOLO, "--games=4", "--lower-is-better", "--out=tournament");
await rig.serve("--journal=match", "--journal=tournament");

rig.test(
  "the seeds that a player lost have both scores and games",
  "#/journals/1",
  async (page) => {
    const lines = readFileSync(rig.path("match"), "utf8").trimEnd().split("\n");
    const games = lines.slice(1).map((line) => JSON.parse(line));
    const lost = games.filter(({ score }) => score[0] === 660000123456789);
    const expected = lost
      .sort((one, other) => one.game - other.game)
      .map(({ game, referee_seed: seed }) => {
        const rival = games.find((it) => it.referee_seed === seed && it.game !== game).game;
        return `${seed}\t660000123456789 (game ${game})\t660000123456790 (game ${rival})`;
      });
    assert.ok(expected.length > 1);
    await assertShowsReport(page, rig.run("report", "match"));
    await page.getByLabel("Show").selectOption({ label: `Lost by new (${lost.length})` });
    const rows = page.getByRole("region", { name: "Seeds" }).locator("tbody tr");
    await rows.first().waitFor();
    assert.deepEqual(await rows.allInnerTexts(), expected);
    await look(page, "solo-losses");
    await rows.getByRole("link").first().click();
    await page.getByRole("cell", { name: "660000123456789", exact: true }).waitFor();
  },
);

rig.test(
  "a tournament says that lower is better, as the terminal does",
  "#/journals/2",
  async (page) => {
    await assertShowsReport(page, rig.run("report", "tournament"));
    assert.equal(await page.getByText("lower is better").count(), 3);
    await look(page, "solo-tournament");
    await page
      .locator(".report p", { hasText: "9007199254740993" })
      .getByRole("link")
      .last()
      .click();
    await page.getByRole("cell", { name: "9007199254740993", exact: true }).waitFor();
  },
);
