// Drives the page in Chromium. FERZ and CHROMIUM name the two programs, if they are not in their usual places.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const DESKTOP = { width: 1200, height: 860 };
const PHONE = { width: 360, height: 740 };

/** @type {import("node:child_process").ChildProcess} */
let server;
/** @type {string} */
let address;
/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  server = spawn(process.env.FERZ ?? "../target/debug/ferz", ["serve", "--port", "0", "--no-open", "--lang", "en"]);
  const [firstOutput] = await once(server.stdout, "data");
  address = String(firstOutput).match(/http:\S+/)[0];
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/**
 * A test on a fresh page, which also fails if the page throws.
 * @param {string} name
 * @param {string} hash The state to open the page in.
 * @param {(page: Page, shows: (id: string, text: string) => Promise<void>) => Promise<void>} body
 */
function onPage(name, hash, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: DESKTOP });
    const errors = [];
    page.setDefaultTimeout(10_000);
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`${address}#${hash}`);
    await page.locator("#picture[src]").waitFor();
    await body(page, (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor());
    assert.deepEqual(errors, []);
    await page.close();
  });
}

/**
 * @param {Page} page
 * @param {string} squares Their names, with spaces between.
 */
const click = async (page, squares) => {
  for (const square of squares.split(" ")) await page.click(`[data-square=${square}]`);
};

/** @param {Page} page */
const picture = async (page) => decodeURIComponent(await page.getAttribute("#picture", "src"));

onPage("eight queens by clicking", "", async (page, shows) => {
  await shows("status", "Ways to finish: 92");
  await click(page, "a8 c7 e6 g5");
  await shows("status", "Nothing can stand in: h");
  await page.click("#clear");
  await click(page, "b8 d7 f6 h5 c4 a3 g2 e1");
  await shows("status", "Solved!");
  await page.click("#undo");
  await page.reload();
  await shows("status", "Ways to finish: 1 ");
  await page.click("#hint");
  await shows("text", "Try e1");
});

onPage("the keyboard places a piece", "", async (page, shows) => {
  await page.focus("[data-square=a8]");
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows("status", "Ways to finish: 16");
});

onPage("the knights' proof, in two languages", "", async (page, shows) => {
  await page.selectOption("[name=piece]", "knight");
  await page.click("#max");
  await shows("text", "32 pairs");
  assert.match(await picture(page), />AF</);
  await page.check("[name=lang][value=ru]");
  await page.click("text=Максимум");
  await shows("text", "на 32 пары");
});

onPage("solutions and lessons turn their pages", "rows=4&columns=4", async (page, shows) => {
  await page.click("#solutions");
  await page.click("#next");
  await shows("place", "Solution 2");
  assert.ok(await page.isDisabled("#next"));
  await page.click("#lesson");
  await shows("text", "1,820");
  await page.click("#next");
  await shows("text", "256");
});

onPage("the draughts sample plays", "game=draughts", async (page, shows) => {
  await page.click("#sample");
  await page.click("#play");
  await shows("text", "Remove g6. White then plays f5:d3:b5:d7");
  await page.locator("#picture[src*=animateTransform]").waitFor();
});

onPage("regions are painted and checked", "piece=king&rows=4&columns=4", async (page, shows) => {
  await page.check("[name=tool][value=region]");
  for (const [region, squares] of [
    ["B", "a3 b3 c3 d3"],
    ["C", "a2 b2 c2 d2"],
    ["D", "a1 b1 c1 d1"],
  ]) {
    await page.selectOption("#region", region);
    await click(page, squares);
  }
  await page.click("#unique");
  await shows("text", "more than one");
  await click(page, "c4 d4");
  await page.click("#unique");
  await shows("text", "only placement");
});

onPage("pasted text is a board or an error, and never markup", "", async (page, shows) => {
  await page.click("summary");
  await page.fill("#pasted", "....\n<img src=x>\n....\n....");
  await page.click("#load");
  await shows("text", "<img src=x>");
  assert.equal(await page.locator("#answer img").count(), 0);
  await page.fill("#pasted", "8/8/8/3Q4/1Q6/8/8/8");
  await page.click("#load");
  await shows("status", "Ways to finish: 2 ");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#png")]);
  assert.equal(download.suggestedFilename(), "ferz.png");
});

onPage("a long count shows progress and can be stopped", "rows=24&columns=24", async (page, shows) => {
  await page.click("#count");
  await shows("time-left", "left");
  await page.click("#cancel");
  await shows("text", "Stopped");
});

onPage("a phone needs no sideways scrolling", "lang=ru", async (page) => {
  await page.setViewportSize(PHONE);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
