// A league and a tuning run, followed while they grow.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { look } from "./look.mjs";
import { STEADY, startRig } from "./rig.mjs";
import { gameShows } from "./steps.mjs";

const rig = await startRig();
const league = (command, ...args) => rig.run("league", command, "arena", ...args);

league("new", "score4", "--seed=1", "--move-ms=60000");
league("add", "deep", "best --depth 2");
league("add", "shallow", "best --depth 1");
league("add", "random", "random");
league("run", "--games=24", "--jobs=1");

writeFileSync(rig.path("params"), "depth, int, 1, 1, 3\nunused, float, 0.5, 0, 1\n");
const TUNE = ["tune", "score4", "best --depth {depth}", "--params=params", "--games=24"];
rig.run(TUNE, STEADY, "--out=tuning");
const steps = readFileSync(rig.path("tuning"), "utf8").split(/(?<=\n)/);
writeFileSync(rig.path("tuning"), steps.slice(0, 7).join(""));

rig.run("league", "new", "long", "tictactoe", "--seed=1", "--move-ms=60000");
for (const name of ["best", "random"]) rig.run("league", "add", "long", name, name);
rig.run("league", "run", "long", "--games=50", "--jobs=1");

await rig.serve("--league=arena", "--league=long", "--journal=tuning");

const figure = (page, label) => page.locator(".figures div", { hasText: label });
const ladder = (page) => page.getByRole("region", { name: "Ratings" });

rig.test("a ladder takes in a newcomer, and leads to its losses", "#/journals", async (page) => {
  await page.getByRole("link", { name: "arena league" }).click();
  const focused = ladder(page).getByRole("link", { name: "deep" });
  await focused.focus();
  league("add", "newcomer", "random");
  league("retire", "random");
  const { ratings } = JSON.parse(league("run", "--games=8", "--jobs=1", "--json"));
  await figure(page, "Games").getByText("32").waitFor();
  assert.deepEqual(
    await ladder(page).getByRole("link").allTextContents(),
    ratings.map(({ player }) => player),
  );
  assert.ok(await focused.evaluate((link) => link === document.activeElement));
  await look(page, "league");

  await ladder(page).getByRole("link", { name: "newcomer" }).click();
  const lost = rig.run("replay", "arena", "--list", "--lost-by=newcomer").trim().split("\n");
  await page.getByRole("heading", { name: `${lost.length} games lost` }).waitFor();
  assert.deepEqual(
    await page.locator(".links .number").allTextContents(),
    lost.map((line) => line.split("\t")[0]),
  );
  await look(page, "version");
  await page.locator(".pairing").first().click();
  await gameShows(page);
  await page.getByRole("link", { name: "‹" }).click();
  await page.getByRole("heading", { name: "newcomer" }).waitFor();
});

rig.test("a page of losses is there on the way back", "#/leagues/2/random", async (page) => {
  await page.getByRole("link", { name: "Later" }).click();
  await page.getByText("Page 2 of").waitFor();
  await page.locator(".pairing").first().click();
  await gameShows(page);
  await page.locator(".back").click();
  await page.getByText("Page 2 of").waitFor();
});

rig.test("groups that never met have a ladder each, and no best", "#/leagues/2", async (page) => {
  const long = (command, ...args) => rig.run("league", command, "long", ...args);
  for (const name of ["best", "random"]) long("retire", name);
  for (const name of ["easy", "medium"]) long("add", name, name);
  long("run", "--games=4", "--jobs=1");
  long("retire", "best", "--undo");
  await page.getByRole("heading", { name: "Ladder of group 2" }).waitFor();
  await figure(page, "Versions").getByText("1 retired").waitFor();
  assert.equal(await figure(page, "Best").count(), 0);
  await look(page, "league-groups");
});

rig.test("a tuning run's plots grow to its end", "#/journals", async (page) => {
  await page.getByRole("link", { name: "tuning run" }).click();
  await figure(page, "Games").getByText("50% of 24").waitFor();
  await page.getByText(/^This run stopped before its end, at .*\d/).waitFor();
  const { params, details, confirm } = JSON.parse(
    rig.run(TUNE, STEADY, "--out=tuning", "--resume", "--json"),
  );
  await figure(page, "Games").getByText("finished").waitFor();
  for (const name of Object.keys(params)) {
    const path = page.getByRole("img", { name }).locator("polyline");
    assert.equal((await path.getAttribute("points")).split(" ").length, 13);
  }
  assert.deepEqual(
    await page.locator(".data b").allTextContents(),
    details.map(({ value }) => String(value ?? "not read")),
  );
  assert.equal(await page.locator(".data b").last().textContent(), "not read");
  assert.equal(await page.locator("pre").textContent(), confirm);
  await look(page, "tuning");
});
