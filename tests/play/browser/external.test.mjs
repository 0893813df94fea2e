// Games under an external referee.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { look, offScreen } from "./look.mjs";
import { botWith, fileHere, STEADY, startRig } from "./rig.mjs";
import { assertShowsReport, press } from "./steps.mjs";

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

/** Plays a game of three seats, whose referee puts the second out and writes this log. */
function playWithLog(name, log) {
  writeFileSync(
    rig.path(`${name}.sh`),
    `while [ "$1" != -l ]; do shift; done
cat > "$2" <<'END'
${JSON.stringify(log)}
END
printf '5\\n-1\\n3\\n'`,
  );
  const options = ["--seats=3", "--games=3", `--logs=logs-${name}`, `--out=${name}`];
  rig.run("match", "--external", `sh ${name}.sh`, PLAYERS, options);
}
const summaries = Array.from({ length: 200 }, (_, turn) => `$0 moves to cell ${turn} of the map\n`);
playWithLog("summaries", {
  summaries: summaries.with(3, "¤RED¤$1 is disqualified: &lt;x&gt;§RED§\n"),
});
playWithLog("tooltips", { summaries, tooltips: [{ text: "$1 timeout!", event: 1, turn: 3 }] });

const TWO_ROUNDS = [0, 1, 0, 1].map((seat) => `###Input ${seat}\nWAIT\n###Output ${seat} 1\n`);
const speak = TWO_ROUNDS.map((lines) => `printf '${lines}'; read -r reply`).join("\n");
writeFileSync(rig.path("stdio.sh"), `read -r start\n${speak}\necho '###End 0 1'`);
const TALKERS = [
  `calm=${botWith({ says: " there", logs: "all is well\n" })}`,
  `fragile=${botWith({ logs: "<i>sinking</i>\n", crashesOn: 2 })}`,
];
const STDIO = ["--external", "sh stdio.sh", "--external-mode=stdio", "--first-move-ms=60000"];
rig.run("match", STDIO, TALKERS, STEADY, "--games=1", "--out=stdio");

await rig.serve(
  SEATS.map((seats) => `--journal=seats-${seats}`),
  ["stdio", "summaries", "tooltips"].map((name) => `--journal=${name}`),
);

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

rig.test(
  "a stdio game lists each turn's reply, time and stderr",
  "#/journals/3/1",
  async (page) => {
    const rows = region(page, "Turns").locator("tbody tr");
    await rows.first().waitFor();
    const { turns } = JSON.parse(readFileSync(rig.path("stdio"), "utf8").split("\n")[1]);
    const times = turns.map(({ ms }) => ms.toFixed(1));
    assert.deepEqual(await rows.allInnerTexts(), [
      `1 calm (player 1)\t${times[0]}\tWAIT there\tall is well`,
      `2 fragile (player 2)\t${times[1]}\tWAIT\t<i>sinking</i>`,
      `3 calm (player 1)\t${times[2]}\tWAIT there\tall is well`,
      `4 fragile (player 2)\t${times[3]}\tno reply\t<i>sinking</i>`,
    ]);
    await look(page, "stdio-game");
  },
);

for (const [id, cause] of [
  [4, "Turn 3: old (player 2) is disqualified: <x>"],
  [5, "Turn 3: old (player 2) timeout!"],
]) {
  rig.test(`a long game opens on "${cause}"`, `#/journals/${id}/1`, async (page) => {
    const log = region(page, "Log");
    await log.waitFor();
    assert.deepEqual(await page.locator(".warning").allTextContents(), [cause]);
    assert.deepEqual(await offScreen(page, ".warning"), []);
    assert.doesNotMatch(await log.textContent(), /Turn 0:/);
    if (id === 4) await look(page, "external-cause");
    await press(page, "Show the whole log");
    const whole = await log.textContent();
    assert.ok(whole.startsWith("Turn 0: new (player 1) moves to cell 0") && whole.includes(cause));
    assert.doesNotMatch(whole, /[¤§$]/);
  });
}
