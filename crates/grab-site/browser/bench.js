// Prints the site's figures for docs/performance.md. The size is printed when the site is made.

import { setTimeout as sleep } from "node:timers/promises";

import { launch, serve } from "./host.js";
import { Tab } from "./tab.js";

const RUNS = 5;
const IDLE_SECONDS = 20;

/** A first visit in a new browser: the seconds until the first level's first move, and the frames drawn while idle. */
async function measure(address, idleSeconds) {
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const began = performance.now();
  const tab = await Tab.open(context, address);
  const home = (performance.now() - began) / 1000;
  await tab.page.keyboard.press("Enter");
  await tab.waitFact("lesson", 1);
  await tab.page.keyboard.press("Space");
  await tab.wait("the first move", ({ facts }) => Number(facts.events) > 0);
  const move = (performance.now() - began) / 1000;

  await sleep(idleSeconds * 1000);
  const { frame } = await tab.screen();
  await sleep(idleSeconds * 1000);
  const frames = (await tab.screen()).frame - frame;
  await browser.close();
  return { home, move, frames };
}

const host = await serve();
const runs = [];
for (let run = 0; run < RUNS; run += 1) {
  runs.push(await measure(host.address, run === 0 ? IDLE_SECONDS : 0));
}
await host.stop();

const median = (figure) => runs.map((run) => run[figure]).toSorted((a, b) => a - b)[Math.floor(RUNS / 2)];
console.log(`| From opening the site to its home screen | ${median("home").toFixed(1)} s |`);
console.log(`| From opening it to the first move | ${median("move").toFixed(1)} s |`);
console.log(`| Frames drawn in ${IDLE_SECONDS} idle seconds of a game | ${runs[0].frames} |`);
