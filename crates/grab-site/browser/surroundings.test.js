// Browsers that lack something, and what the host has or does.

import assert from "node:assert/strict";
import { cp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { FILES, SITE_FOLDER, cli, launch, serve } from "./host.js";
import { beginFirstLevel, browser, followCoach, host, visit } from "./steps.js";
import { DESKTOP, Tab } from "./tab.js";

test("without storage the player is told, and can play", async () => {
  const context = await browser.newContext({ ...DESKTOP, serviceWorkers: "block" });
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const tab = await Tab.open(context, host.address);
  await tab.waitText("does not let the page store anything");
  await tab.press("OK");
  await beginFirstLevel(tab);
  await followCoach(tab);
});

test("with storage full the player is told once, and can play", async () => {
  const context = await browser.newContext({ ...DESKTOP, serviceWorkers: "block" });
  const debug = await context.newCDPSession(await context.newPage());
  await debug.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.address).origin, quotaSize: 3000 });
  const tab = await Tab.open(context, host.address);
  await tab.drop("rogue.wasm", await readFile(join(FILES, "rogue.wasm")));
  await tab.press("OK");
  await tab.waitText("has no more room");
  await tab.press("OK");
  await beginFirstLevel(tab);
  await followCoach(tab);
  assert.ok(!(await followCoach(tab)).shows("has no more room"));
});

test("a first visit follows the system's wish for reduced motion", async () => {
  const tab = await visit({ ...DESKTOP, reducedMotion: "reduce" });
  const backup = await tab.download(() => tab.press("Settings", "Export…"));
  assert.match(JSON.parse(backup).settings, /reduced_motion: true/u);
});

test("without WebGL 2 the page says so", async () => {
  const plain = await launch("--disable-webgl2");
  try {
    await assert.rejects(Tab.open(await plain.newContext(), host.address), /Grab needs WebGL 2/u);
  } finally {
    await plain.close();
  }
});

test("a league's page beside the client shows its games there", async () => {
  cli(`league new ${FILES}/club --seats 2 --countries 12`);
  cli(`league add ${FILES}/club basic simple`);
  cli(`league run ${FILES}/club --games 4`);
  cli(`league show ${FILES}/club --html club.html`);
  const context = await browser.newContext(DESKTOP);
  const page = await context.newPage();
  await page.goto(`${host.address}club.html`);
  const link = await page.locator("a[href*='#open=']").first().getAttribute("href");
  const tab = await Tab.open(context, new URL(link, page.url()).href);
  await tab.waitFact("screen", "viewer");
});

/** Puts the same files on the host as another release, and returns a function that undoes that. */
async function publishAgain(name) {
  const old = (await readdir(SITE_FOLDER)).find((file) => file.startsWith("release-"));
  await cp(join(SITE_FOLDER, old), join(SITE_FOLDER, name), { recursive: true });
  const rename = async (from, to) => {
    for (const file of ["index.html", "offline.js"].map((page) => join(SITE_FOLDER, page))) {
      await writeFile(file, (await readFile(file, "utf8")).replaceAll(from, to));
    }
  };
  await rename(old, name);
  return () => Promise.all([rename(name, old), rm(join(SITE_FOLDER, name), { recursive: true })]);
}

test("a new release arrives, and after one visit the site works offline", async (context) => {
  const own = await serve();
  context.after(own.stop);
  const tab = await Tab.open(await browser.newContext(DESKTOP), own.address);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  const undo = await publishAgain("release-next");
  await tab.reload();
  await undo();
  assert.equal(await tab.page.evaluate(() => document.documentElement.dataset.release), "release-next");

  await own.stop();
  await tab.reload();
  await beginFirstLevel(tab);
  assert.ok(!(await followCoach(tab)).shows("has a problem"));
});
