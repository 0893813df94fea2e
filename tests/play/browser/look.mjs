// What every screen is held to: it fits each size, and axe finds nothing serious.

import assert from "node:assert/strict";
import { join } from "node:path";
import { DESKTOP, LAPTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE, tools } from "./rig.mjs";

/** What a player needs in view at once. */
const ESSENTIALS = '.board, .board button, .table .status, [aria-label="Next move"]';

const nextFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** The elements of `selector` that are not wholly on screen. */
export const offScreen = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.flatMap((it) => {
      const { top, left, bottom, right } = it.getBoundingClientRect();
      const inside = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
      return inside && bottom > top ? [] : [it.ariaLabel ?? it.className];
    }),
  );

/** The buttons whose words are cut off, and the controls that lie over a board's picture. */
const misplaced = (page) =>
  page.$$eval("main :is(.button, input, [data-cell]), nav a", (controls) => {
    const board = document.querySelector(".score4 > svg") ?? document.querySelector(".board");
    const area = board?.getBoundingClientRect();
    const isOverBoard = (control) => {
      const { top, left, bottom, right } = control.getBoundingClientRect();
      if (!board || board.contains(control)) return false;
      return top < area.bottom && bottom > area.top && left < area.right && right > area.left;
    };
    const isCut = (it) => it.matches(".button") && it.scrollWidth > it.clientWidth;
    return controls.filter((it) => isOverBoard(it) || isCut(it)).map((it) => it.textContent);
  });

export async function assertFits(page, name) {
  await page.evaluate(() => scrollTo(0, 0));
  await nextFrames(page);
  const { width } = page.viewportSize();
  const where = `${name} at width ${width}`;
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, where);
  assert.deepEqual(await offScreen(page, ESSENTIALS), [], where);
  assert.deepEqual(await misplaced(page), [], where);
}

async function assertAccessible(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(tools("axe-core").source);
  const options = { resultTypes: ["violations"], iframes: false, preload: false };
  const { violations } = await page.evaluate((it) => window.axe.run(it), options);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(findings, [], name);
}

/** Checks the screen, and saves it at each size if SCREENSHOTS names a folder. */
export async function look(page, name) {
  const before = page.viewportSize();
  for (const size of [SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP, LAPTOP]) {
    await page.setViewportSize(size);
    if (process.env.SCREENSHOTS) {
      await nextFrames(page);
      const path = join(process.env.SCREENSHOTS, `${name}-${size.width}.png`);
      await page.screenshot({ path, fullPage: !(await page.locator("dialog, .board").count()) });
    }
    await assertFits(page, name);
  }
  await assertAccessible(page, name);
  await page.setViewportSize(before);
}
