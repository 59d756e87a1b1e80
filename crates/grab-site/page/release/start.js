// Loads the client behind a progress bar, and says so if it cannot run.

import startClient from "./client.js";

const curtain = /** @type {HTMLElement} */ (document.querySelector("#curtain"));
const bar = /** @type {HTMLProgressElement} */ (curtain.querySelector("progress"));
const message = /** @type {HTMLElement} */ (curtain.querySelector("p"));
const reload = /** @type {HTMLElement} */ (curtain.querySelector("button"));
const canvas = /** @type {HTMLElement} */ (document.querySelector("canvas"));
let hasFailed = false;

/** @param {string} text */
function fail(text) {
  if (!hasFailed) {
    hasFailed = true;
    message.textContent = text;
    curtain.hidden = false;
    bar.hidden = true;
    reload.hidden = false;
  }
}

function canDraw() {
  const context = document.createElement("canvas").getContext("webgl2");
  const hasFloatColours = Boolean(context?.getExtension("EXT_color_buffer_float"));
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return hasFloatColours;
}

/** The module is stored compressed, since a plain host would send it as it is. */
async function fetchClient() {
  const response = await fetch(new URL("client.wasm.gzip", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the site answers with error ${response.status}`);
  }
  bar.max = Number(document.documentElement.dataset["size"]);
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      bar.value += chunk.length;
      controller.enqueue(chunk);
    },
    flush() {
      message.textContent = "Starting…";
    },
  });
  const module = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(module, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Where a phone is only emulated, as in a browser's developer tools, this property tells of the real screen, and the
 * game would be drawn too large. Without it winit multiplies by the scale, which is exact if that is a whole number,
 * and on a phone's fine screen near enough.
 */
function sizeCanvasByScale() {
  if (Number.isInteger(devicePixelRatio) || navigator.maxTouchPoints > 0) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

function onReady() {
  curtain.hidden = !hasFailed;
  canvas.focus();
  // Where that is not allowed, the game only needs its site at each visit.
  navigator.serviceWorker?.register("offline.js").catch(() => null);
}

reload.addEventListener("click", () => location.reload());
addEventListener("grab-ready", onReady);
addEventListener("grab-failed", (event) => fail(/** @type {CustomEvent<string>} */ (event).detail));
canvas.addEventListener("webglcontextlost", () => {
  fail("The browser has taken this page's graphics away, as it may when memory is short. Reload to go on.");
});

if (canDraw()) {
  sizeCanvasByScale();
  try {
    await startClient({ module_or_path: await fetchClient() });
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    fail(`Grab could not be loaded (${cause}). Check your connection, or update your browser.`);
  }
} else {
  fail(
    "Grab needs WebGL 2, which this browser lacks or has switched off. " +
      "Switch on hardware acceleration in its settings, or try another browser.",
  );
}
