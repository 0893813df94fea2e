// The main flows, for any browser and any way of pointing.

import assert from "node:assert/strict";
import { assertFits } from "./look.mjs";
import { STEADY } from "./rig.mjs";
import {
  button,
  cell,
  dialogCloses,
  hasMoves,
  hasStatus,
  hurry,
  move,
  moves,
  myTurn,
  status,
} from "./steps.mjs";

/** `hit(locator)` clicks or taps. */
export async function testMainFlows(rig, hit, device) {
  rig.run("match", "othello", "greedy", "random", "--games=4", "--out=run.jsonl", STEADY);
  await rig.serve("--journal", "run.jsonl");

  rig.test(
    "a first visit: the rules, a move, a hint, an undo, a new game",
    "",
    async (page) => {
      await myTurn(page);
      await assertFits(page, "othello");
      await hit(button(page, "Rules"));
      await page.getByText("Black moves first").waitFor();
      await hit(button(page, "Close"));
      await hit(cell(page, "f5"));
      await hasMoves(page, 2);
      await hit(button(page, "Hint"));
      await page.locator(".hint").waitFor();
      await hit(button(page, "Undo"));
      await hasMoves(page, 0);
      await hit(button(page, "New game"));
      await hit(button(page, "Swap sides"));
      await hit(button(page, "Start"));
      await dialogCloses(page);
      await hasMoves(page, 1);
    },
    device,
  );

  rig.test(
    "tic-tac-toe to its end, and a move in each other board game",
    "#/tictactoe",
    async (page) => {
      await myTurn(page);
      await hurry(page, "tictactoe");
      while (await myTurn(page)) await move(page, () => hit(page.locator(".legal").first()));
      assert.match(await status(page), /win|draw/);

      await hit(page.getByRole("link", { name: "Ultimate" }));
      await page.locator(".ultimate .legal").first().waitFor();
      await move(page, () => hit(cell(page, "e5")));
      await assertFits(page, "ultimate");

      await hit(page.getByRole("link", { name: "Score Four" }));
      await page.locator(".score4 .legal").first().waitFor();
      await assertFits(page, "score4");
      const foot = page.locator('path[data-peg="5"]');
      if (device?.hasTouch) {
        await hit(foot, { force: true });
        assert.deepEqual(
          [await moves(page), await page.locator("button.cursor").textContent()],
          [[], "b2"],
        );
      }
      await move(page, () => hit(foot, { force: true }));
      assert.equal((await moves(page))[0], "b2");
    },
    device,
  );

  rig.test(
    "a hand of poker, with a draw",
    "#/poker",
    async (page) => {
      await myTurn(page);
      await assertFits(page, "poker");
      await hurry(page, "poker");
      while ((await myTurn(page)) && (await status(page)) !== "The hand is over") {
        const cards = await page.locator("button.card").all();
        for (const card of cards.slice(3)) await hit(card);
        await move(page, () => hit(page.locator(".choices .primary")));
      }
      assert.ok((await moves(page)).some((name) => /^discard \S+[♠♥♦♣]\S* \S+$/.test(name)));
      await hit(button(page, "Next hand"));
      await page.getByText("Hand 2 of 10").waitFor();
    },
    device,
  );

  rig.test(
    "a stored game is stepped through, and left again",
    "#/journals/1",
    async (page) => {
      await hit(page.locator(".pairing").first());
      await hit(button(page, "First move"));
      await hit(button(page, "Next move"));
      await hasStatus(page, "Move 1 of");
      await assertFits(page, "a stored game");
      await hit(page.locator(".back"));
      await page.locator(".pairing").nth(3).waitFor();
    },
    device,
  );
}
