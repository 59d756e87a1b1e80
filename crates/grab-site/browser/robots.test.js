// The player's own robots.

import { join } from "node:path";
import { test } from "node:test";

import { FILES } from "./host.js";
import { hasten, visit } from "./steps.js";

/** Starts a game with a robot in the second seat, presses some keys, and passes. */
async function passAgainst(tab, robot, ...keys) {
  await tab.press("Custom game", "Seat 2", robot, "Apply");
  await tab.waitFact("screen", "live");
  await tab.waitTurnAfter(-1);
  for (const key of keys) {
    await tab.key(key);
  }
  await tab.press("Pass");
}

test("a packed robot is chosen, kept, listed in Options and seen to think", async () => {
  const tab = await visit();
  await hasten(tab);
  await tab.choose(join(FILES, "rogue.wasm"), () => tab.press("Robots", "Add a robot…"));
  await tab.waitText("Rogue is now among the robots of Grab");
  await tab.reload();
  await passAgainst(tab, "Rogue", "t");
  await tab.press("Next move");
  await tab.waitText("about to differ");
  await tab.waitText("round 1");
  await tab.screenshot("think");
  await tab.press("Home", "Robots", "Remove Rogue");
  await tab.wait("it to go", (screen) => !screen.shows("Rogue"));
});

/** A section of a module, of less than 128 bytes. */
function section(id, ...parts) {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([id, bytes.length]), bytes]);
}

/** A packed robot whose `grab_handle` is an endless loop. */
function spinner() {
  const label = { format: 1, messages: "json", robots: [{ name: "Spinner", game: "grab" }] };
  return Buffer.concat([
    Buffer.from("\0asm\u0001\0\0\0"),
    section(1, [1, 0x60, 1, 0x7f, 0]),
    section(3, [1, 0]),
    section(5, [1, 0, 1]),
    section(7, [2, 6], "memory", [2, 0, 11], "grab_handle", [0, 0]),
    section(10, [1, 7, 0, 0x03, 0x40, 0x0c, 0, 0x0b, 0x0b]),
    section(0, [4], "grab", JSON.stringify(label)),
  ]);
}

test("a robot that spins is ended, and the page and the game go on", async () => {
  const tab = await visit();
  await hasten(tab);
  await tab.drop("spinner.wasm", spinner());
  await tab.press("OK");
  await passAgainst(tab, "Spinner");
  await tab.press("Help", "Close");
  await tab.waitText("gave no answer in");
  await tab.waitTurnAfter(1);
});
