// What the test files share: a host and a browser for each, and the first steps of a player.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";

import { launch, serve } from "./host.js";
import { DESKTOP, Tab } from "./tab.js";

/** Settings with which a game runs as fast as it can. */
export const HASTY = JSON.stringify({ grab_backup: 1, settings: "(pace: 0, reduced_motion: true)", trophies: [], games: [] });

export let browser;
export let host;

before(async () => {
  host = await serve();
  browser = await launch();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([browser.close(), host.stop()]));

/** A first visit. Only the test of the offline copy has one made. */
export async function visit(device = DESKTOP, link = "") {
  return Tab.open(await browser.newContext({ ...device, serviceWorkers: "block" }), host.address + link);
}

export async function hasten(tab) {
  await tab.drop("hasty.json", HASTY);
  await tab.waitText("The file's settings are in use");
  await tab.press("OK");
}

/** Plays what the coach points out, and waits for the next turn. */
export async function followCoach(tab) {
  const { facts } = await tab.screen();
  if (facts.surrender === "true") {
    await tab.press("Accept");
  } else if (facts.hinted === "") {
    await tab.press("Pass");
  } else {
    await tab.press(`country ${facts.hinted}`);
    if (tab.hasTouch) {
      const previewed = await tab.wait("the preview", (screen) => screen.facts.preview);
      assert.equal(previewed.facts.events, facts.events);
      await tab.press(`country ${facts.hinted}`);
    }
  }
  return tab.waitTurnAfter(Number(facts.events));
}

export async function beginFirstLevel(tab) {
  await tab.waitFact("screen", "home");
  await tab.press("Play");
  return tab.waitFact("lesson", 1);
}

export async function winFirstLevel(tab) {
  let screen = await beginFirstLevel(tab);
  while (screen.facts.turn !== "") {
    assert.ok(Number(screen.facts.round) <= 20, "the level goes on too long");
    screen = await followCoach(tab);
  }
  await tab.waitFact("result", "You won!");
  await tab.waitText("3 stars");
}
