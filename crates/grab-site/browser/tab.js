// One tab with the client in it, worked by mouse or by finger and seen through the probe.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 300_000;

export const DESKTOP = { viewport: { width: 800, height: 560 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Runs in the page. */
function keepProbe() {
  addEventListener("grab-probe", (event) => {
    globalThis.probe = event.detail;
  });
}

/** What a frame showed. */
function screenOf(probe) {
  return {
    ...probe,
    shows: (text) => probe.items.some((item) => item.name.includes(text)),
    // The last of that name, since a dialog lies lower than the title bar.
    target: (name) => probe.items.findLast((item) => item.clickable && item.name === name),
  };
}

export class Tab {
  /** Every address that the page and its workers have asked for. */
  requests = [];
  errors = [];

  static async open(context, address) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("request", (request) => tab.requests.push(request.url()));
    tab.page.on("pageerror", (error) => tab.errors.push(error));
    await tab.page.addInitScript(keepProbe);
    await tab.page.goto(address);
    tab.hasTouch = await tab.page.evaluate(() => navigator.maxTouchPoints > 0);
    tab.scale = await tab.page.evaluate(() => devicePixelRatio);
    await tab.loaded();
    return tab;
  }

  async loaded() {
    await this.page.locator("#curtain:not(:visible), #curtain button:visible").first().waitFor({ state: "attached" });
    assert.ok(await this.page.locator("#curtain").isHidden(), await this.page.locator("#curtain p").textContent());
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  async screen() {
    return screenOf(JSON.parse(await this.page.evaluate(() => globalThis.probe)));
  }

  async wait(what, isThere) {
    const end = Date.now() + PATIENCE_MS;
    for (;;) {
      const screen = await this.screen();
      assert.deepEqual(this.errors, []);
      if (isThere(screen)) {
        return screen;
      }
      if (Date.now() > end) {
        await this.screenshot("failure");
        assert.fail(`gave up waiting for ${what}: ${screen.items.map((item) => item.name).join(" | ")}`);
      }
      await sleep(20);
    }
  }

  waitFact(name, value) {
    return this.wait(`${name} = ${value}`, (screen) => screen.facts[name] === String(value));
  }

  waitText(text) {
    return this.wait(text, (screen) => screen.shows(text));
  }

  /** Waits until a person is on turn after more than so many events, or the game is over. */
  waitTurnAfter(events) {
    return this.wait("the next turn", ({ facts }) => Number(facts.events) > events && facts.acting === facts.turn);
  }

  /** The middle of a widget, once it has stopped moving. */
  async placeOf(name) {
    let last;
    for (;;) {
      const { rect } = (await this.wait(name, (screen) => screen.target(name))).target(name);
      const place = [(rect[0] + rect[2]) / 2 / this.scale, (rect[1] + rect[3]) / 2 / this.scale];
      if (String(place) === String(last)) {
        return place;
      }
      last = place;
      await this.nextFrames();
    }
  }

  /** Waits until the browser has had the chance to draw a few frames. */
  nextFrames() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame += 1) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** Clicks or taps each of these in turn. */
  async press(...names) {
    for (const name of names) {
      const place = await this.placeOf(name);
      if (this.hasTouch) {
        await this.page.touchscreen.tap(...place);
      } else {
        await this.page.mouse.move(...place);
        await this.nextFrames();
        await this.page.mouse.click(...place);
      }
      await this.nextFrames();
    }
  }

  async key(key) {
    await this.page.keyboard.press(key, { delay: 20 });
    await this.nextFrames();
  }

  /** Follows a link to this page. */
  follow(link) {
    return this.page.evaluate((hash) => {
      location.hash = hash;
    }, link);
  }

  async drop(name, bytes) {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        const content = Uint8Array.from(atob(base64), (letter) => letter.codePointAt(0));
        dataTransfer.items.add(new File([content], fileName));
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, Buffer.from(bytes).toString("base64")],
    );
  }

  /** Does something that opens the browser's picker, and chooses a file there. */
  async choose(file, action) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles(file);
  }

  /** Does something that saves a file, and returns its bytes. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFile(await download.path());
  }

  /** Saves a picture, if `GRAB_SCREENSHOTS` names a folder. */
  async screenshot(name) {
    if (process.env.GRAB_SCREENSHOTS) {
      await this.page.screenshot({ path: join(process.env.GRAB_SCREENSHOTS, `web-${name}.png`) });
    }
  }
}
