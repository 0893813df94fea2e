// Nothing at a live game misleads: what is shown, where an action lands, and what is lost.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertFits, look } from "./look.mjs";
import { botWith, LAPTOP, PHONE, startRig } from "./rig.mjs";
import {
  button,
  cell,
  counts,
  gameShows,
  hasMoves,
  hasStatus,
  hurry,
  moves,
  myTurn,
  plotted,
  press,
  sitDown,
  smallBoards,
  status,
} from "./steps.mjs";

const PEOPLE = ["person", "person"];
const WIPE_OUT = "d3 c3 b3 d2 e1 d6 d7 e3 f4";
/** Black has no move after these. */
const TO_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1";

const rig = await startRig();

/** What a bot logs, and the top of the plot's axis then. */
const SCORES = { "6,200": "+6200", "1,234,567.5": "+1.2e6", "7,25": "+8", "31,depth=4": "+31" };

const BOTS = [
  ...Object.keys(SCORES).map(
    (score, place) => `tictactoe:scorer${place}=${botWith({ logs: `score: ${score}\n` })}`,
  ),
  `tictactoe:slow=${botWith({ waits: { gate: rig.path("gate") } })}`,
  `tictactoe:deepening=${botWith({ logs: "score 10\nscore 12\nscore -900\n" })}`,
  `tictactoe:certain=${botWith({ logs: "score 999999\n" })}`,
  `showdown:fragile=${botWith({ crashesOn: 2 })}`,
].map((bot) => `--bot=${bot}`);

await rig.serve(BOTS);

const axis = async (page) => (await plotted(page, "text")).allTextContents();
const choice = (page) => page.locator(".choices .primary");
const notices = (page) => page.getByRole("alert").first();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

rig.test("Othello's final score says why it is not the count of discs", "", async (page) => {
  await sitDown(page, "othello", PEOPLE, { played: WIPE_OUT });
  assert.deepEqual(await counts(page), ["13", "0"]);
  const reason = "13–0 in discs, and 51 empty squares for the winner";
  assert.equal(await status(page), `Black wins, 64–0 (${reason})`);
  await look(page, "othello-wipe-out");
});

rig.test("a pass has a row of its own, and no number", "", async (page) => {
  await sitDown(page, "othello", PEOPLE, { played: `${TO_A_PASS} e3` });
  const rows = await page.locator(".history li").allTextContents();
  assert.deepEqual(rows.slice(-3), ["8c1", "pass", "9e3"]);
});

rig.test(
  "the foot of each peg plays that peg, and a double click once",
  "#/score4",
  async (page) => {
    await sitDown(page, "score4", PEOPLE);
    // From the back, so that no bead hides a foot; and in an order that makes no line.
    const pegs = "a1 b1 c1 d1 b2 a2 d2 c2 b3 a3 d3 c3 a4 b4 c4 d4".split(" ");
    for (const [made, name] of pegs.entries()) {
      const peg = "abcd".indexOf(name[0]) + 4 * (name[1] - 1);
      const foot = await middleOf(page.locator(`path[data-peg="${peg}"]`));
      await (name === "b3" ? page.mouse.dblclick(...foot) : page.mouse.click(...foot));
      await page.locator(".history li").nth(made).waitFor();
      assert.deepEqual(await moves(page), pegs.slice(0, made + 1));
    }
  },
);

rig.test(
  "a move that closes its own board points to every open one",
  "#/ultimate",
  async (page) => {
    const played = "h5 d4 c3 g7 c1 g1 c2 g4 b7 d1 e4 e2 f5 i6 h8 f6 i9 h9 d7";
    await sitDown(page, "ultimate", PEOPLE, { played });
    await cell(page, "e5").hover();
    const outlined = await smallBoards(page, ".next");
    await cell(page, "e5").click();
    await hasMoves(page, 20);
    assert.ok(outlined.length > 1);
    assert.deepEqual(outlined, await smallBoards(page, ".playable"));
  },
);

rig.test("a double click on a poker button is one action", "#/poker", async (page) => {
  await sitDown(page, "poker", ["person", "always-call"], { hands: 2 });
  await hurry(page, "poker");
  for (const [pressed, next] of [
    ["Call pay 1", "Keep all cards"],
    ["Keep all cards", "Check pay nothing"],
    ["Check pay nothing", "Next hand"],
  ]) {
    await button(page, pressed).click();
    await button(page, next).waitFor();
    // The slowest second click: it finds the next button there, and ready.
    await page.locator(".choices .primary:not([aria-disabled])").waitFor();
    const before = await moves(page);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await hurry(page, "poker");
    assert.deepEqual([await choice(page).textContent(), await moves(page)], [next, before]);
  }
});

rig.test("the arrows lead along the cards, and the picks are kept", "#/poker", async (page) => {
  await sitDown(page, "poker", ["person", "always-call"], { played: "CALL" });
  const cards = page.locator("button.card");
  await cards.first().focus();
  for (const key of ["Space", "ArrowRight", "Space"]) await page.keyboard.press(key);
  const picks = () => cards.evaluateAll((all) => all.map((it) => it.ariaPressed).join());
  assert.equal(await picks(), "true,true,false,false,false");
  await press(page, "Previous move");
  await press(page, "Last move");
  assert.equal(await picks(), "true,true,false,false,false");
  assert.equal(await choice(page).textContent(), "Discard 2");
});

rig.test(
  "a poker bot that crashes on a hand's first turn shows that hand",
  "#/showdown",
  async (page) => {
    await sitDown(page, "showdown", ["fragile", "classic"]);
    await hurry(page, "showdown");
    await hasStatus(page, "classic wins");
    assert.match(await page.locator(".middle").textContent(), /Hand 2 of/);
  },
);

rig.test("Undo and Hint are seen, from an earlier move too", "", async (page) => {
  await sitDown(page, "othello", PEOPLE, { played: "f5 d6 c3 d3" });
  await press(page, "First move");
  await press(page, "Undo");
  await hasMoves(page, 3);
  assert.equal(await status(page), "White to move");
  await press(page, "First move");
  await press(page, "Hint");
  await page.locator(".hint").waitFor();
});

rig.test("One move is seen, from an earlier move too", "", async (page) => {
  await sitDown(page, "othello", ["random", "greedy"]);
  await page.locator(".history li").first().waitFor();
  await press(page, "Pause");
  await hasStatus(page, "Paused");
  const made = (await moves(page)).length;
  await press(page, "First move");
  await press(page, "One move");
  await hasMoves(page, made + 1);
  assert.equal(await status(page), "Paused");
});

rig.test("a click that plays nothing says why", "", async (page) => {
  await sitDown(page, "othello", PEOPLE, { played: "f5" });
  await cell(page, "a1").click();
  assert.equal(await notices(page).textContent(), "a1 is not a legal move.");
  await press(page, "First move");
  await cell(page, "f5").click();
  assert.match(await notices(page).textContent(), /^This is an earlier move/);
});

rig.test(
  "the plot takes a turn's last score, and its axis keeps the sign",
  "#/tictactoe",
  async (page) => {
    await sitDown(page, "tictactoe", ["deepening", "person"]);
    await hasMoves(page, 1);
    assert.deepEqual(await axis(page), ["+900", "0", "-900"]);
    await sitDown(page, "tictactoe", ["certain", "person"]);
    await hasMoves(page, 1);
    const { x: edge } = await page.locator(".plot svg").boundingBox();
    const { x } = await page.locator(".plot text", { hasText: "-999999" }).boundingBox();
    assert.ok(x >= edge, "the sign is cut off");
  },
);

rig.test("a score is plotted whole, however its digits are parted", "#/tictactoe", async (page) => {
  for (const [place, top] of Object.values(SCORES).entries()) {
    await sitDown(page, "tictactoe", [`scorer${place}`, "person"]);
    await hasMoves(page, 1);
    assert.equal((await axis(page))[0], top);
  }
});

rig.test("a move that is clicked while a hint is sought is played", "", async (page) => {
  // The server's answers wait here, as they would behind a long search.
  let held = null;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    server.onMessage((update) =>
      held ? held.push(() => socket.send(update)) : socket.send(update),
    );
  });
  await page.reload();
  await sitDown(page, "othello", PEOPLE);
  held = [];
  await press(page, "Hint");
  assert.equal(await status(page), "Looking for a hint…");
  await cell(page, "f5").click();
  assert.equal(await status(page), "Playing your move…");
  for (const send of held.splice(0)) send();
  held = null;
  await hasStatus(page, "White to move");
  assert.deepEqual(await moves(page), ["f5"]);
});

rig.test("an undo waits for a slow bot, and says so", "#/tictactoe", async (page) => {
  await sitDown(page, "tictactoe", ["person", "slow"]);
  await hurry(page, "tictactoe");
  await page.clock.install();
  await cell(page, "a1").click();
  await hasStatus(page, "slow is thinking…");
  await press(page, "Undo");
  await page.clock.fastForward("00:10");
  assert.equal(await status(page), "slow is thinking… The undo comes next.");
  assert.equal(await notices(page).textContent(), "");
  writeFileSync(rig.path("gate"), "");
  await hasMoves(page, 0);
  await hasStatus(page, "Your move");
});

rig.test("poker's buttons say what they cost, and its moves are words", "#/poker", async (page) => {
  await sitDown(page, "poker", ["person", "always-call"]);
  await hurry(page, "poker");
  const labels = await page.locator(".choices button").allTextContents();
  assert.deepEqual(labels, ["Fold give up", "Call pay 1", "Raise pay 3"]);
  await look(page, "poker-wagers");
  await press(page, "Raise pay 3");
  // The 3 chips of the blinds, those 3, and the 2 of the call.
  await page.getByText("Pot 8").waitFor();
  await press(page, "Keep all cards");
  await button(page, "Bet pay 4").waitFor();
  assert.deepEqual((await moves(page)).slice(0, 2), ["raise", "call"]);
  assert.doesNotMatch(await page.locator(".history").textContent(), /DRAW|STAND/i);
  await press(page, "Rules");
  assert.match(
    await page.locator("dialog").textContent(),
    /check, which.*call, which.*raise, which/,
  );
});

for (const viewport of [PHONE, LAPTOP]) {
  const name = `the board, the status and the steps fit ${viewport.width}×${viewport.height}`;
  const fits = async (page) => {
    await sitDown(page, "score4", ["random", "classic"]);
    await plotted(page, "polyline");
    await assertFits(page, "score4");
  };
  rig.test(name, "#/score4", fits, { viewport });
}

rig.test("a reload keeps the move that is shown", "", async (page) => {
  await sitDown(page, "othello", PEOPLE, { played: "f5 d6 c3" });
  await press(page, "Previous move");
  await page.waitForURL(/move=2/);
  await page.reload();
  await gameShows(page);
  assert.equal(await status(page), "Move 2 of 3");
});

rig.test("a game that another tab ends says so, and goes on saying it", "", async (page) => {
  await myTurn(page);
  await page.clock.install();
  await page.evaluate(() =>
    fetch(`/api/games/${sessionStorage.getItem("game:othello")}`, { method: "DELETE" }),
  );
  await hasStatus(page, "This game is gone");
  await page.clock.fastForward("01:00");
  assert.match(await notices(page).textContent(), /another tab ended this game/);
  assert.equal(await page.locator(".legal").count(), 0);
  await page.clock.resume();
  await look(page, "gone");
});

rig.test(
  "a slow screen says that it loads, and a wrong address what is wrong",
  "",
  async (page) => {
    await myTurn(page);
    let release;
    const released = new Promise((done) => {
      release = done;
    });
    await page.route("**/api/journals", (route) => released.then(() => route.continue()));
    await page.getByRole("link", { name: "Journals" }).click();
    await page.getByText("Loading…").waitFor();
    release();
    await page.getByLabel("Open a journal").waitFor();
    await page.goto(`${rig.address}#/chess`);
    await page.getByText("There is no screen called chess.").waitFor();
    await look(page, "no-screen");
  },
);

rig.test("a server that stops, and starts again, is not passed in silence", "", async (page) => {
  await myTurn(page);
  await rig.stopServing();
  try {
    await hasStatus(page, "Not connected");
    assert.match(await notices(page).textContent(), /The server does not answer/);
    assert.equal(await button(page, "Hint").getAttribute("aria-disabled"), "true");
  } finally {
    await rig.serve(BOTS);
  }
  await hasStatus(page, "This game is gone");
  await page.reload();
  await myTurn(page);
  assert.match(await notices(page).textContent(), /This is a new one/);
});
