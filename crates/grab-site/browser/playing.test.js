// Playing, links, files and what is kept.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { FILES, SITE_FOLDER, cli } from "./host.js";
import { HASTY, beginFirstLevel, followCoach, hasten, host, visit, winFirstLevel } from "./steps.js";
import { DESKTOP, PHONE, Tab } from "./tab.js";

test("a level is won by mouse, and its stars last and travel in a backup", async () => {
  const tab = await visit();
  await tab.screenshot("home");
  await hasten(tab);
  await winFirstLevel(tab);
  await tab.screenshot("stars");
  assert.deepEqual(tab.requests.filter((url) => !url.startsWith(host.address)), []);
  assert.ok(!tab.requests.some((url) => url.includes("champion")), "a robot was fetched that did not play");

  await tab.reload();
  await tab.press("Continue");
  await tab.waitText("Level 2: ");
  const backup = await tab.download(() => tab.press("Settings", "Export…"));
  await tab.waitText("your progress and 1 game are in grab-backup-");

  const elsewhere = await visit();
  await elsewhere.drop("backup.json", backup);
  await elsewhere.waitText("1 win to your progress and 1 game to History");
  await elsewhere.press("OK", "History", "Watch");
  await elsewhere.waitFact("screen", "viewer");
});

test("a level is won by touch on a phone, and a field brings up a keyboard", async () => {
  const tab = await visit(PHONE);
  await tab.screenshot("phone-home");
  await hasten(tab);
  for (const name of ["Ola", "Żaneta"]) {
    await tab.press("Settings", "Player name");
    const field = tab.page.locator("#typing input:focus");
    assert.equal(await field.inputValue(), name === "Ola" ? "" : "Ola");
    await field.fill(name);
    await field.press("Enter");
    await tab.wait(name, (screen) => screen.target("Player name")?.value === name);
    await tab.page.locator("#typing").waitFor({ state: "hidden" });
    await tab.press("Close");
  }
  await winFirstLevel(tab);
  await tab.screenshot("phone-stars");
});

test("a phone that is turned gets the other layout without a touch", async () => {
  const tab = await visit(PHONE);
  await hasten(tab);
  await beginFirstLevel(tab);
  // By then the page is at rest.
  await sleep(3000);
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.wait("Pass at the lower right", (screen) => {
    const [left, top] = screen.target("Pass").rect;
    return left > 700 * tab.scale && top < 390 * tab.scale;
  });
  await tab.screenshot("phone-turned");
});

test("a game survives a reload and a closed tab, and a second tab leaves it alone", async () => {
  const tab = await visit();
  await hasten(tab);
  await beginFirstLevel(tab);
  const { facts } = await followCoach(tab);
  const other = await Tab.open(tab.page.context(), host.address);
  await beginFirstLevel(other);
  await followCoach(other);
  const later = await followCoach(other);
  await other.page.close();

  await tab.reload();
  await tab.press("Continue");
  await tab.waitFact("position", facts.position);
  const reopened = await Tab.open(tab.page.context(), host.address);
  await reopened.press("Continue");
  await reopened.waitFact("position", later.facts.position);
});

test("an idle page draws no frames", async () => {
  const tab = await visit();
  await hasten(tab);
  await beginFirstLevel(tab);
  await followCoach(tab);
  let frame;
  for (let tries = 0; frame !== (await tab.screen()).frame; tries += 1) {
    assert.ok(tries < 10, "it keeps drawing");
    ({ frame } = await tab.screen());
    await sleep(3000);
  }
});

for (const game of [
  "--countries 12 --robots champion,basic",
  "--game dots --width 8 --height 8 --robots scholar,pupil",
  "--game archipelago --preset merchants --moons 4 --robots admiral,captain,captain,deckhand",
]) {
  test(`a share link gives the desktop's record, byte for byte: ${game}`, async () => {
    cli(`play --seed 7 ${game} --force --save game.ron`);
    const tab = await visit(DESKTOP, "#open=game.ron");
    const { facts } = await tab.waitFact("screen", "viewer");
    await hasten(tab);
    await tab.follow(`#play=${facts.code}`);
    await tab.waitFact("screen", "live");
    await tab.wait("the end", (screen) => screen.facts.result);
    await tab.key("Escape");
    const formats = facts.game === "dots" ? ["Game record"] : [];
    const saved = await tab.download(() => tab.press("Game menu", "Save…", ...formats));
    assert.equal(String(saved), await readFile(join(SITE_FOLDER, "game.ron"), "utf8"));
    await tab.press("Game menu", "Share");
    await tab.waitText(`${host.address}#play=${facts.code}`);
  });
}

test("bad links and files are refused with their causes", async () => {
  const tab = await visit(DESKTOP, "#play=ABCDE-FGHJK");
  const rogue = await readFile(join(FILES, "rogue.wasm"));
  const attempts = [
    [() => {}, "mistyped or incomplete"],
    [() => tab.follow("#open=missing.ron"), "error 404"],
    [() => tab.follow(`#open=${host.address.replace("127.0.0.1", "localhost")}game.ron`), "on another site"],
    [() => tab.drop("cut.wasm", rogue.subarray(0, 1000)), "damaged or cut short"],
    [() => tab.drop("libwolf.so", "\u007FELF"), "only packed robots"],
    [() => tab.drop("cut.json", HASTY.slice(0, 30)), "damaged or cut short"],
  ];
  for (const [attempt, cause] of attempts) {
    await attempt();
    await tab.waitText(cause);
    await tab.press("OK");
  }
});
