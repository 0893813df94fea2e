// A server, a browser, and a second site for the page to load AIs from.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const tools = createRequire(new URL("../../../.ci/js/", import.meta.url));
const referee = join(process.env.PROGRAMS, "referee");
export const FIRST = fileURLToPath(new URL("../ais/first.js", import.meta.url));
export const LOOKAHEAD = fileURLToPath(new URL("../ais/lookahead.js", import.meta.url));
export const MARKUP = "<img src=x onerror=alert(1)><b>hi</b>";

const WIDE = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 700 };
const TALKER = `while read last && read count && read move; do
  while [ $count -gt 1 ]; do read other; count=$((count - 1)); done
  echo "$move ${MARKUP}"
done`;

export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "plyground-"));
  const options = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: folder } };
  writeFileSync(join(folder, "talker"), TALKER);
  const match = ["match", "othello", "deep=best --depth 4", "shallow=best --depth 1"];
  const limits = "--games 6 --seed 1 --jobs 1 --move-ms 60000 --out run.jsonl".split(" ");
  execFileSync(referee, [...match, ...limits], { ...options, stdio: "pipe" });

  // Only /open/ lets other pages read it.
  const requests = [];
  const site = createServer((request, response) => {
    requests.push(request.url);
    if (request.url.startsWith("/open/")) response.setHeader("access-control-allow-origin", "*");
    response.setHeader("content-type", request.url === "/" ? "text/html" : "text/javascript");
    response.end(request.url === "/" ? "" : readFileSync(FIRST));
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const elsewhere = `http://127.0.0.1:${site.address().port}`;

  const args = `serve --port 0 --seed 1 --move-ms 20 --allow-origin ${elsewhere}`.split(" ");
  args.push("--bot", `othello:first=othello-js:${FIRST}`, "--bot", "tictactoe:talker=sh talker");
  args.push("--bot", "othello:steady=best --depth 4");
  const server = spawn(referee, args, { ...options, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const browser = await tools("playwright-core").chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });

  /** Runs `body` in a new tab, which must end with no error and no request to a third site. */
  async function withPage(hash, body) {
    const page = await browser.newPage({ viewport: WIDE, reducedMotion: "reduce" });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(String(error)));
    page.on("request", (request) => {
      if (!/^(blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) troubles.push(request.url());
    });
    try {
      await page.goto(address + hash);
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(troubles, []);
    }
  }

  async function stop() {
    await browser.close();
    site.close();
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
  return { address, elsewhere, requests, journal: join(folder, "run.jsonl"), withPage, stop };
}

/** Checks that the view fits a phone, and saves it if SCREENSHOTS names a folder. */
export async function look(page, name) {
  for (const size of [PHONE, WIDE]) {
    await page.setViewportSize(size);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width, name);
    if (!process.env.SCREENSHOTS) continue;
    const path = join(process.env.SCREENSHOTS, `${name}-${size.width}.png`);
    await page.screenshot({ path, fullPage: true });
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (page) => page.locator(".status").textContent();
export const hasStatus = (page, text) => page.locator(".status", { hasText: text }).waitFor();
export const moves = (page) => page.locator(".history li b").allTextContents();
export const hasMoves = (page, count) =>
  page.waitForFunction((n) => document.querySelectorAll(".history li").length === n, count);

export async function newGame(page, seats) {
  await hasStatus(page, /./);
  for (const [seat, name] of seats.entries()) {
    await page.locator("select").nth(seat).selectOption(name);
  }
  const old = await page.locator(".table").elementHandle();
  await press(page, "New game");
  await page.waitForFunction((table) => !table.isConnected, old);
  await hasStatus(page, /./);
}

/** Takes the pauses out of a game with a person, which has no control for them. */
export const hurry = (page, game) =>
  page.evaluate((name) => {
    const id = sessionStorage.getItem(`game:${name}`);
    const socket = new WebSocket(`ws://${location.host}/api/games/${id}/socket`);
    socket.onopen = () => socket.send('{"type": "pace", "ms": 0}');
    return new Promise((done) => {
      socket.onmessage = ({ data }) => JSON.parse(data).pace_ms === 0 && done(socket.close());
    });
  }, game);

/** Waits for the person's turn, and says whether it came before the end. */
export async function myTurn(page) {
  await hasStatus(page, /Your move|to move|hand is over|win|draw/);
  return /Your move|to move|hand is over/.test(await status(page));
}

/** Does `action`, and waits for the move that it makes. */
export async function move(page, action) {
  const before = await page.locator(".history li").count();
  await action();
  await page.locator(".history li").nth(before).waitFor();
}
