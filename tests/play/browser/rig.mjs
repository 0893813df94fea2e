// A folder, a server and a browser, for the tests of one file.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

export const tools = createRequire(new URL("../../../.ci/js/", import.meta.url));
export const fileHere = (path) => fileURLToPath(new URL(path, import.meta.url));

export const PHONE = { width: 390, height: 720 };
export const SMALL_PHONE = { width: 320, height: 568 };
export const PHONE_ON_ITS_SIDE = { width: 667, height: 375 };
export const LAPTOP = { width: 1366, height: 650 };
export const DESKTOP = { width: 1920, height: 1080 };

/** Options under which a busy machine cannot change a match. */
export const STEADY = "--seed 1 --jobs 1 --move-ms 60000".split(" ");

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** The command of a bot with the habits that bot.mjs lists. */
export const botWith = (habits) =>
  `'${process.execPath}' '${fileHere("bot.mjs")}' '${JSON.stringify(habits)}'`;

const BROWSERS = {
  chromium: ({ chromium }) =>
    chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // This channel drives a stock Firefox, by WebDriver BiDi. Playwright 1.66 sends it a command that
  // Firefox 153 lacks, so try a newer Playwright here before taking it.
  firefox: ({ firefox }) =>
    firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX }),
};

/** With PAGE_FROM_DISK set, an edit of the page needs no new build. */
async function servePageFromDisk(page) {
  await page.route(/\.(js|css)$/, (route) => {
    const path = fileHere(`../../../referee/web/page${new URL(route.request().url()).pathname}`);
    return existsSync(path) ? route.fulfill({ path }) : route.fallback();
  });
}

async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

/** Call `serve` on it, and then `test`. Everything ends with the file's last test. */
export async function startRig(browserName = "chromium") {
  const folder = mkdtempSync(join(tmpdir(), "plyground-"));
  const options = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: folder } };
  const program = join(process.env.PROGRAMS, "referee");
  const browser = await BROWSERS[browserName](tools("playwright-core"));
  const children = [];
  let server;

  process.on("exit", () => {
    for (const child of children) child.kill();
  });
  after(async () => {
    await browser.close();
    await Promise.all(children.map(end));
    rmSync(folder, { recursive: true });
  });

  const rig = {
    address: "",
    path: (name) => join(folder, name),

    /** Runs `referee` in the folder, and gives its stdout. */
    run: (...args) => String(execFileSync(program, args.flat(), { ...options, stdio: "pipe" })),

    /** Starts `referee` in the folder, and gives the process. */
    start(...args) {
      const child = spawn(program, args.flat(), {
        ...options,
        stdio: ["ignore", "pipe", "ignore"],
      });
      children.push(child);
      return child;
    },

    /** Starts the server. After `stopServing`, it takes the same port again. */
    async serve(...args) {
      const port = rig.address ? new URL(rig.address).port : "0";
      server = rig.start("serve", "--port", port, "--seed", "1", "--move-ms", "20", ...args);
      const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
      assert.match(String(line), /^http/, "the server did not start");
      rig.address = String(line).trim();
    },

    stopServing: () => end(server),

    /** Runs `body` in a new tab, which must end with no error and no request to a third site. */
    test(name, hash, body, device = {}) {
      test(name, async () => {
        const page = await browser.newPage({
          viewport: LAPTOP,
          // A stock Firefox cannot be told to ask for less motion.
          reducedMotion: browserName === "chromium" ? "reduce" : undefined,
          ...device,
        });
        page.setDefaultTimeout(PATIENCE_MS);
        const troubles = [];
        page.on("pageerror", (error) => troubles.push(String(error)));
        page.on("request", (request) => {
          if (!/^(blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) troubles.push(request.url());
        });
        if (process.env.PAGE_FROM_DISK && browserName === "chromium") await servePageFromDisk(page);
        try {
          await page.goto(rig.address + hash);
          await body(page);
        } finally {
          await page.close();
          assert.deepEqual(troubles, []);
        }
      });
    },
  };
  return rig;
}
