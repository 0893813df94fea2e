// JavaScript AIs, and other sites.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";
import { look } from "./look.mjs";
import { fileHere, startRig } from "./rig.mjs";
import {
  button,
  dialogCloses,
  gameShows,
  hasMoves,
  hasStatus,
  myTurn,
  newGame,
  press,
  status,
} from "./steps.mjs";

const [FIRST, LOOKAHEAD] = [fileHere("../ais/first.js"), fileHere("../ais/lookahead.js")];

// A second site. Only /open/ lets other pages read it, and /open/held.js waits for the test.
const requests = [];
const site = createServer((request, response) => {
  requests.push(request.url);
  if (request.url.startsWith("/open/")) response.setHeader("access-control-allow-origin", "*");
  response.setHeader("content-type", request.url === "/" ? "text/html" : "text/javascript");
  const answer = () => response.end(request.url === "/" ? "" : readFileSync(FIRST));
  if (request.url === "/open/held.js") site.emit("held", answer);
  else answer();
});
await once(site.listen(0, "127.0.0.1"), "listening");
const elsewhere = `http://127.0.0.1:${site.address().port}`;

const rig = await startRig();
await rig.serve("--allow-origin", elsewhere);
after(() => site.close());

const source = (name, text) => ({ name, mimeType: "text/javascript", buffer: Buffer.from(text) });
const scriptDialog = (page) => page.locator("dialog", { has: page.getByLabel("From a file") });
const isAdded = (page) => scriptDialog(page).waitFor({ state: "detached" });
const cancel = (page) => button(scriptDialog(page), "Cancel").click();

/** Shows the menus of the seats, if they are not on screen. */
async function openMenus(page) {
  await gameShows(page);
  if ((await page.locator("select").count()) === 0) await press(page, "New game");
}

async function scripts(page) {
  await openMenus(page);
  return page.locator("select").nth(1).locator("[value^=script]").allTextContents();
}

async function askForScript(page) {
  await openMenus(page);
  await page.getByRole("button", { name: /AI$/ }).click();
}

async function addFile(page, file) {
  await askForScript(page);
  await page.getByLabel("From a file").setInputFiles(file);
}

async function addAddress(page, path) {
  await askForScript(page);
  await page.getByLabel("From an address").fill(`${elsewhere}/${path}`);
  await press(page, "Load");
}

rig.test("JavaScript AIs load from a file and an address, once each", "", async (page) => {
  for (const file of [LOOKAHEAD, FIRST, LOOKAHEAD]) {
    await addFile(page, file);
    await isAdded(page);
  }
  for (const path of ["open/same-as-first.js", "closed.js", "closed.js"]) {
    await addAddress(page, path);
    await isAdded(page);
  }
  await page.reload();
  assert.deepEqual(await scripts(page), ["lookahead.js", "first.js", "closed.js"]);
  await look(page, "new-game-scripts");
  await press(page, "Cancel");
  await newGame(page, ["script:first.js", "script:closed.js"]);
  await page.getByLabel("Speed").fill("5");
  await hasStatus(page, "closed.js wins, 45–19");
});

rig.test("an AI whose loading is cancelled is not added", "", async (page) => {
  const held = once(site, "held");
  await addAddress(page, "open/held.js");
  const [answer] = await held;
  await cancel(page);
  answer();
  // A later AI has been through all that the first would.
  await addFile(page, LOOKAHEAD);
  await isAdded(page);
  assert.deepEqual(await scripts(page), ["lookahead.js"]);
});

rig.test("an AI shows that it is loading", "", async (page) => {
  const held = once(site, "held");
  await addAddress(page, "open/held.js");
  const [answer] = await held;
  const shown = await scriptDialog(page).textContent();
  answer();
  assert.match(shown, /Loading…/);
  await isAdded(page);
});

rig.test("an AI's error names its line", "", async (page) => {
  for (const [code, cause] of [
    ["// one\n// two\nlet = = 3;\n// four", /SyntaxError.*on line 3$/],
    ["// one\nmissing();", /ReferenceError.*on line 2$/],
  ]) {
    await addFile(page, source("broken.js", code));
    assert.match(await page.getByText("It does not load").textContent(), cause);
    await look(page, "add-ai");
    await cancel(page);
  }
});

rig.test("an AI can be removed", "", async (page) => {
  await addFile(page, FIRST);
  await isAdded(page);
  assert.deepEqual(await scripts(page), ["first.js"]);
  await press(page, "Remove first.js");
  assert.deepEqual(await scripts(page), []);
  await page.reload();
  assert.deepEqual(await scripts(page), []);
});

const playFirst = async (page) => (await myTurn(page)) && page.locator(".legal").first().click();

async function playAgainst(page, file) {
  await addFile(page, file);
  await isAdded(page);
  await press(page, "Start");
  await dialogCloses(page);
}

rig.test("an AI that is added replaces the bot, and not the person", "", async (page) => {
  await openMenus(page);
  await press(page, "Swap sides");
  await playAgainst(page, FIRST);
  await hasMoves(page, 1);
  assert.deepEqual(await page.locator(".seat b").allTextContents(), ["first.js", "You"]);
});

rig.test("an AI that is removed plays its game on, after a reload too", "", async (page) => {
  await playAgainst(page, FIRST);
  await press(page, "New game");
  await press(page, "Remove first.js");
  await page.reload();
  await playFirst(page);
  await hasMoves(page, 2);
  assert.equal(await status(page), "Your move");
});

for (const forfeits of [true, false]) {
  const when = forfeits ? "after its forfeit" : "while it hangs";
  rig.test(`an undo ${when} gives an AI a fresh worker`, "", async (page) => {
    const code = `let calls = 0;
      othello.registerAI({ findTheBestMove(tree) {
        if (++calls === 2) for (console.log("hanging"); ; );
        return tree.moves[0];
      }});`;
    await page.clock.install();
    await playAgainst(page, source("hangs.js", code));
    await playFirst(page);
    await hasMoves(page, 2);
    const hangs = page.waitForEvent("console", (message) => message.text() === "hanging");
    await playFirst(page);
    await hangs;
    if (forfeits) {
      await page.clock.fastForward("00:31");
      await hasStatus(page, "hangs.js failed: no answer in 30 s");
    }
    await press(page, "Undo");
    await hasMoves(page, 2);
    await playFirst(page);
    await hasMoves(page, 4);
    assert.equal(await status(page), "Your move");
  });
}

rig.test(
  "an AI reaches neither the page nor the server, and forfeits by an error",
  "",
  async (page) => {
    const probe = `
    const works = (deed) => { try { deed(); return true; } catch { return false; } };
    const get = (url) => { const it = new XMLHttpRequest(); it.open("GET", url, false); it.send(); };
    othello.registerAI({ findTheBestMove() {
      const deeds = {
        page: () => parent.document,
        document: () => document.body,
        storage: () => indexedDB.open("x"),
        server: () => get("${rig.address}api/catalog"),
        serversScript: () => importScripts("${rig.address}othello-js-worker.js"),
        site: () => get("${elsewhere}/open/probe"),
        sitesScript: () => importScripts("${elsewhere}/open/probe"),
        arithmetic: () => 1 + 1,
      };
      throw Object.keys(deeds).filter((name) => works(deeds[name])).join();
    }});`;
    await hasStatus(page, "Your move");
    await addFile(page, source("probe.js", probe));
    await isAdded(page);
    await press(page, "Cancel");
    await dialogCloses(page);
    await newGame(page, ["script:probe.js", "person"]);
    await hasStatus(page, "You win");
    assert.equal(await status(page), "You win: probe.js failed: arithmetic");
    assert.ok(!requests.includes("/open/probe"));
  },
);

rig.test("a page from the allowed origin calls /cpu_think, and nothing else", "", async (page) => {
  await page.goto(elsewhere);
  const answers = await page.evaluate((address) => {
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: '{"troutes":[1,1,2,0,0,2,1,0,0]}',
    };
    const post = (path) =>
      fetch(address + path, request).then(
        (it) => it.text(),
        () => "refused",
      );
    return Promise.all([post("cpu_think"), post("api/games")]);
  }, rig.address);
  assert.deepEqual(answers, ['{"succeed":true,"x":3,"y":3}', "refused"]);
});
