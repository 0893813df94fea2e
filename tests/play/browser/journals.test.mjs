// Journals: their reports, their games, and the reader's place among them.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { look, offScreen } from "./look.mjs";
import { botWith, fileHere, STEADY, startRig } from "./rig.mjs";
import {
  assertShowsReport,
  counts,
  gameShows,
  hasStatus,
  plotted,
  press,
  reportLine,
  status,
} from "./steps.mjs";

const rig = await startRig();
const lines = (name) => readFileSync(rig.path(name), "utf8").split(/(?<=\n)/);
const report = (name) => JSON.parse(rig.run("report", name, "--json"));
const play = (out, ...args) => rig.run(...args, STEADY, `--out=${out}`);

const CRASH_LOG = Array.from({ length: 60 }, (_, line) => `line ${line + 1}\n`).join("");
const SPRT = "--sprt=0,150";
const RANDOM = "random=random";

play(
  "run",
  "match",
  "othello",
  "deep=classic --depth 3",
  "shallow=classic --depth 2",
  "--games=40",
);
play(
  "crash",
  "match",
  "othello",
  `fragile=${botWith({ logs: CRASH_LOG, crashesOn: 6 })}`,
  RANDOM,
  "--games=2",
);
play("cards", "match", "showdown", "classic", RANDOM, "--games=2", "--hands=3");
play("table", "tournament", "tictactoe", "best", RANDOM, "other=random", "--games=6");
const EXTERNAL = `'${process.execPath}' '${fileHere("external-referee.mjs")}'`;
rig.run(
  "match",
  "--external",
  EXTERNAL,
  process.execPath,
  `b=${process.execPath}`,
  "--out=external",
);

// The games of a longer run, under the header of an SPRT that decides before its end.
const UNEVEN = ["match", "othello", "classic --depth 1", RANDOM];
play("sprt", ...UNEVEN, SPRT);
play("longer", ...UNEVEN, `--games=${report("sprt").games + 4}`);
const longer = lines("longer").slice(1);
writeFileSync(rig.path("late"), [lines("sprt")[0], ...longer, longer[0]].join(""));
writeFileSync(rig.path("growing"), lines("run").slice(0, 31).join(""));

const NAMES = ["run", "crash", "cards", "table", "late", "growing", "external"];
await rig.serve(NAMES.map((name) => `--journal=${name}`));
const at = (name, ...more) => ["#/journals", NAMES.indexOf(name) + 1, ...more].join("/");

const rows = (page) => page.locator(".pairing");
const filter = (page) => page.getByLabel("Show");
const scroll = (page) => page.evaluate(() => Math.round(scrollY));

rig.test(
  "a journal is uploaded, and a lost game is stepped through",
  "#/journals",
  async (page) => {
    const picker = page.getByLabel("Open a journal");
    await picker.setInputFiles(fileHere("../ais/first.js"));
    await page.getByText(/^first\.js.*not.* a journal/).waitFor();
    await look(page, "journals");
    await picker.setInputFiles(rig.path("run"));
    const expected = report("run");
    await assertShowsReport(page, rig.run("report", "run"));
    assert.equal(await (await plotted(page, "polyline")).count(), 1);
    await look(page, "journal");
    await filter(page).selectOption({ label: `Lost by shallow (${expected.wins[0]})` });
    await rows(page).nth(expected.wins[0]).waitFor({ state: "detached" });
    await rows(page).first().click();
    await hasStatus(page, /^deep wins/);
    await page.keyboard.press("Home");
    assert.deepEqual(await counts(page), ["2", "2"]);
    for (let step = 0; step < 12; step += 1) await page.keyboard.press("ArrowRight");
    assert.match(await status(page), /Move 12 of/);
    assert.match(await page.locator("li[aria-current]").textContent(), /depth \d+ · score .* ms$/);
    assert.match(await page.locator(".history pre").textContent(), /^[-XO]{64} [XO] ; depth/);
    await look(page, "replay");
  },
);

rig.test("the filter, the scroll and the move are kept", at("run"), async (page) => {
  await filter(page).selectOption({ index: 4 });
  await rows(page).nth(39).waitFor({ state: "detached" });
  const chosen = await filter(page).inputValue();
  await rows(page).last().scrollIntoViewIfNeeded();
  const left = await scroll(page);
  assert.ok(left > 0);
  const isAsLeft = async () => {
    await rows(page).first().waitFor();
    assert.deepEqual([await filter(page).inputValue(), await scroll(page)], [chosen, left]);
  };
  for (const goBack of [() => page.goBack(), () => page.getByRole("link", { name: "‹" }).click()]) {
    await rows(page).last().click();
    await gameShows(page);
    await goBack();
    await isAsLeft();
  }
  await page.reload();
  await isAsLeft();
  await rows(page).last().click();
  await page.getByRole("slider", { name: "Move" }).fill("20");
  await page.waitForURL(/move=20/);
  await page.reload();
  await hasStatus(page, "Move 20 of");
});

rig.test("a filter that was left behind does not return", at("run"), async (page) => {
  await filter(page).selectOption({ index: 4 });
  await page.waitForURL(/show=/);
  await page.locator(".back").click();
  await page.getByRole("link", { name: "run", exact: true }).first().click();
  await rows(page).nth(39).click();
  await gameShows(page);
  await page.locator(".back").click();
  assert.equal(await filter(page).inputValue(), "all");
});

rig.test(
  "a file over the limit is told the limit, and the way round",
  "#/journals",
  async (page) => {
    // Under PAGE_FROM_DISK, the whole upload would pass through this process.
    await page.getByLabel("Open a journal").waitFor();
    await page.unrouteAll();
    writeFileSync(rig.path("huge"), "");
    truncateSync(rig.path("huge"), 200 * 2 ** 20);
    await page.getByLabel("Open a journal").setInputFiles(rig.path("huge"));
    await page.getByText(/over 128 MB.*--journal/).waitFor();
  },
);

for (const name of ["cards", "crash"]) {
  rig.test(`the report of "${name}" is the terminal's`, at(name), (page) =>
    assertShowsReport(page, rig.run("report", name)),
  );
}

rig.test("the review of a forfeit names it, and leads back", at("crash", 1), async (page) => {
  await page.locator(".top").getByRole("link", { name: "Review" }).click();
  await page.getByText("random wins: fragile exited with status 3").first().waitFor();
  await page.locator(".result").waitFor();
  await press(page, "Previous move");
  await page.locator(".back").click();
  await page.getByRole("heading", { name: "Game 1" }).waitFor();
});

rig.test(
  "games after an SPRT's decision, or given twice, are not counted",
  at("late"),
  async (page) => {
    const { games } = report("late");
    assert.ok(games < longer.length);
    await rows(page).first().waitFor();
    assert.equal(await rows(page).count(), games);
    assert.match(await reportLine(page, "SPRT").textContent(), /H1 accepted/);
  },
);

rig.test("a verdict and its game's screen number the moves alike", at("crash"), async (page) => {
  const [, number] = /forfeits on turn (\d+)/.exec(
    await page.locator("li .bad").first().textContent(),
  );
  await rows(page).first().click();
  await gameShows(page);
  assert.equal(await page.locator("li[aria-current] .number").textContent(), number);
});

rig.test(
  "a crashed game opens on its forfeit, and on the end of its log",
  at("crash", 1),
  async (page) => {
    await gameShows(page);

    const hidden = await page.evaluate(() => {
      const [row, list, log] = ["li[aria-current]", ".history ol", ".history pre"].map((it) =>
        document.querySelector(it),
      );
      return [
        row.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom,
        log.scrollHeight - log.scrollTop - log.clientHeight,
      ];
    });
    assert.ok(
      hidden.every((pixels) => pixels < 2),
      `${hidden} pixels are out of view`,
    );
    assert.match(await page.locator("li[aria-current]").textContent(), /forfeit/);
    assert.deepEqual(await offScreen(page, ".history pre"), []);
    await look(page, "crashed");
  },
);

rig.test("a stored hand shows its cards as they were dealt", at("cards", 1), async (page) => {
  const discards = JSON.parse(lines("cards")[1]).turns[2].move.split(" ").slice(1);
  const ranks = discards.map((card) => card[0].replace("T", "10"));
  await gameShows(page);
  await press(page, "First move");
  for (let step = 0; step < 3; step += 1) await press(page, "Next move");
  assert.match(await page.locator(".middle").textContent(), /Hand 2 of 3/);
  const blinds = await page.locator(".hand").last().locator("b").allTextContents();
  assert.ok(
    ranks.length > 0 && ranks.every((rank) => blinds.includes(rank)),
    `${ranks} in ${blinds}`,
  );
});

rig.test("a tournament has the report's ratings, and a cross table", at("table"), async (page) => {
  await assertShowsReport(page, rig.run("report", "table"));
  assert.equal(await (await plotted(page, "polyline")).count(), 3);
  await look(page, "tournament");
});

rig.test(
  "new games leave the reader's place, focus and filter alone",
  at("growing"),
  async (page) => {
    await page.getByText("30 of 40 games").waitFor();
    const link = page.locator(".links a").nth(20);
    await link.focus();
    const { y } = await link.boundingBox();
    appendFileSync(rig.path("growing"), lines("run").slice(31).join(""));
    await rows(page).nth(39).waitFor();
    assert.equal(await page.locator(".warning").count(), 0);
    assert.ok(Math.abs((await link.boundingBox()).y - y) < 2);
    assert.ok(await link.evaluate((it) => it === document.activeElement));
    writeFileSync(rig.path("growing"), "spoilt\n");
    await page.getByText(/This screen is out of date.*growing/).waitFor();
  },
);

rig.test("a game under an external referee leads to its scores", at("external"), async (page) => {
  const games = lines("external").map((line) => JSON.parse(line));
  await rows(page).first().click();
  const scores = page.getByRole("region", { name: "Scores", exact: true }).locator("td:last-child");
  await scores.first().waitFor();
  const { score } = games.find(({ game }) => game === 1);
  assert.deepEqual(await scores.allTextContents(), score.map(String));
  await page.getByText("None was kept").waitFor();
});
