// Reviews: of a record that is pasted or opened, and of a game that was played here.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { look } from "./look.mjs";
import { fileHere, startRig } from "./rig.mjs";
import {
  cell,
  dialogCloses,
  hasMoves,
  hasStatus,
  moves,
  plotted,
  press,
  sitDown,
} from "./steps.mjs";

/** O gives the game away with its first move, and again with its second. */
const SEESAW = "b2 b1 b3 a2 a3 c1 c3";
const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";
const TIGER = "------------------X--------XX------OXX-----O-------------------- O";
const MARKUP = "<img src=x onerror=alert(1)>";

const rig = await startRig();
await rig.serve();

const verdict = (page, text) => page.locator(".verdict", { hasText: text }).waitFor();
const isFull = (page) => page.locator(".seat", { hasText: "Lost " }).first().waitFor();
const notes = (page) => page.locator(".history .note").allTextContents();

async function paste(page, game, text) {
  await page.getByRole("combobox").selectOption(game);
  await page.getByLabel("Or paste one").fill(text);
  await press(page, "Review");
}

rig.test("a pasted game opens at its turning point, with marks", "#/review", async (page) => {
  await look(page, "review-opener");
  await paste(page, "tictactoe", "b2 b2");
  await page.getByText("move 2 (b2): the cell is taken").waitFor();
  await paste(page, "tictactoe", SEESAW);
  await isFull(page);
  await verdict(page, "The turning point. Here O played a2, worth exactly -1. Better is a1, at 0.");
  await hasStatus(page, "Before move 4 of 7");
  assert.deepEqual(await notes(page), ["?? -1", "?? -1", "?? -1"]);
  assert.equal(await (await plotted(page, ".marked")).count(), 3);
  assert.equal(await page.locator("[data-cell].hint").getAttribute("data-cell"), "a1");
  await press(page, "Next mistake");
  await verdict(page, "Here O played b1");
  await page.waitForURL(/move=1/);
  await page.reload();
  await verdict(page, "Here O played b1");
  await press(page, "Turning point");
  await page.getByRole("link", { name: "Play on" }).click();
  await press(page, "Start");
  await dialogCloses(page);
  await hasStatus(page, "Your move");
  assert.deepEqual(await moves(page), ["b2", "b1", "b3"]);
  assert.deepEqual(await page.locator(".seat b").allTextContents(), ["easy", "You"]);
});

rig.test(
  "the row of a mistake describes that move, and the better one",
  "#/review",
  async (page) => {
    await paste(page, "tictactoe", SEESAW);
    await isFull(page);
    const row = page.locator(".history li", { hasText: "b1" });
    await row.click();
    await verdict(page, /^Here O played b1, .* Better is [ac][13]/);
    assert.equal(await row.getAttribute("aria-current"), "step");
    await page.locator(".history li").first().click();
    await verdict(page, "Here X played b2");
  },
);

rig.test("the pasted text and its game are there on the way back", "#/review", async (page) => {
  await paste(page, "tictactoe", SEESAW);
  for (const goBack of [() => page.goBack(), () => page.locator(".back").click()]) {
    await isFull(page);
    await goBack();
    assert.equal(await page.getByLabel("Or paste one").inputValue(), SEESAW);
    assert.equal(await page.getByRole("combobox").inputValue(), "tictactoe");
    await press(page, "Review");
  }
});

rig.test("a file lists its games, and names one that cannot be used", "#/review", async (page) => {
  const game = readFileSync(fileHere("../../review/records/game.ggf"), "utf8");
  const tags = WIPE_OUT.match(/../g).map((name, ply) => `${"BW"[ply % 2]}[${name}]`);
  const games = [game, game.replace("d6", "a1"), `(;GM[Othello]PB[${MARKUP}]${tags.join("")};)`];
  const file = { name: "club.ggf", mimeType: "text/plain", buffer: Buffer.from(games.join("")) };
  await page.getByLabel("Open a record").setInputFiles(file);
  await page.getByText("Game 2 cannot be used: line 2: move 2 (a1): it flips no disc").waitFor();
  await look(page, "review-list");
  await page.getByLabel("Search club.ggf").fill("img");
  assert.equal(await page.locator(".links a").count(), 1);
  await page.locator(".links a").click();
  await isFull(page);
  assert.equal(await page.locator(".who b").first().textContent(), MARKUP);
  assert.equal((await moves(page)).join(""), WIPE_OUT);
  await look(page, "review-othello");
  await page.goBack();
  assert.equal(await page.getByLabel("Search club.ggf").inputValue(), "img");
});

rig.test("a typo gets the message of the command, with its line", "#/review", async (page) => {
  const eleventh = `${"# a comment\n\n".repeat(5)}f5 d6 c3 z9`;
  for (const [text, line] of [
    ["f5 d6 c3 d3 c4 f4\ns5 b3 c2 e6", 2],
    [eleventh, 11],
  ]) {
    writeFileSync(rig.path("typo"), text);
    const refusal = await Promise.resolve()
      .then(() => rig.run("review", "othello", "typo"))
      .catch((it) => it);
    const [message] = String(refusal.stderr).match(RegExp(`line ${line}\\b.*`));
    await paste(page, "othello", text);
    await page.locator(".bad", { hasText: message }).waitFor();
  }
});

rig.test("a game that ended early has its winner and the cause", "#/review", async (page) => {
  for (const [how, ending] of [
    ["resignation", "resigned"],
    ["time forfeit", "ran out of time"],
  ]) {
    const tags = `[Black "Ann"]\n[White "Bo"]\n[Result "0-1"]\n[Termination "${how}"]`;
    await paste(page, "othello", `${tags}\n\n1. f5 d6 0-1`);
    await hasStatus(page, `Bo wins: Ann ${ending}`);
    await press(page, "First move");
    assert.equal(await page.locator(".result").textContent(), `Bo wins: Ann ${ending}`);
    await page.goBack();
  }
});

rig.test(
  "a WTHOR file takes its name files, and a number finds its game",
  "#/review",
  async (page) => {
    const file = (name, count, ...rows) => {
      const header = Buffer.from([20, 24, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0]);
      header.writeUInt16LE(count, name.endsWith("wtb") ? 4 : 8);
      header.writeUInt16LE(2024, 10);
      return {
        name,
        mimeType: "application/octet-stream",
        buffer: Buffer.concat([header, ...rows]),
      };
    };
    const padded = (length, bytes) => Buffer.concat([Buffer.from(bytes, "latin1")], length);
    const game = padded(68, [0, 0, 0, 0, 1, 0, 40, 40, 56, 64]);
    const picker = page.getByLabel("Open a record");
    await picker.setInputFiles(file("2024.wtb", 300, ...Array(300).fill(game)));
    await page.getByText("player 0 v player 1").first().waitFor();
    await picker.setInputFiles([
      file("wthor.jou", 2, padded(20, "Zoé"), padded(20, "Bo")),
      file("WTH.TRN", 1, padded(26, "Club")),
    ]);
    await page.getByText("Zoé v Bo").first().waitFor();
    await page.getByLabel("Search 2024.wtb").fill("202");
    assert.deepEqual(await page.locator(".links .number").allTextContents(), ["202"]);
    assert.match(await page.locator(".links a").textContent(), /Zoé v Bo.*Club 2024/);
  },
);

rig.test("a review that is left is given up for the next", "#/review", async (page) => {
  const isDeep = (request) => request.postData()?.includes('"quick":false');
  await page.route("**/api/reviews", (route) => isDeep(route.request()) || route.fallback());
  const asked = page.waitForRequest(isDeep);
  await paste(page, "othello", WIPE_OUT);
  await asked;
  const dropped = page.waitForEvent("requestfailed", isDeep);
  await page.goBack();
  await dropped;
  await page.unrouteAll();
  await paste(page, "tictactoe", SEESAW);
  await isFull(page);
});

rig.test("play goes on from a board", "#/review", async (page) => {
  await paste(page, "othello", TIGER);
  await verdict(page, "The best move for White is");
  await page.getByRole("link", { name: "Play on" }).click();
  await press(page, "Start");
  await dialogCloses(page);
  await hasStatus(page, "Your move");
  const legal = await page.$$eval(".legal", (all) => all.map((it) => it.dataset.cell));
  assert.ok(legal.length > 0 && legal.every((name) => ["d3", "f3", "f4", "g5"].includes(name)));
  assert.equal(await cell(page, "c3").getAttribute("data-owner"), "0");
});

rig.test("a finished game has a Review button", "#/tictactoe", async (page) => {
  const link = page.locator(".top").getByRole("link", { name: "Review" });
  await sitDown(page, "tictactoe", ["person", "person"], { played: "b2 b1" });
  await hasMoves(page, 2);
  assert.equal(await link.count(), 0);
  await sitDown(page, "tictactoe", ["person", "person"], { played: SEESAW });
  await link.waitFor();
  await look(page, "review-button");
  await link.click();
  await isFull(page);
  assert.equal((await moves(page)).join(" "), SEESAW);
  await page.locator(".back").click();
  await link.waitFor();
});
