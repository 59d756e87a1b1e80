// The page round the client: files, links, the clipboard, keys, the timer and full screen.

/** The most bytes in a file that is opened. It is `SIZE_LIMIT` of a backup, which is the largest kind. */
const FILE_LIMIT = 256 * 1024 * 1024;
/** With Ctrl or Cmd, these stay the browser's: copying, reloading, tabs, the address and zoom. */
const BROWSER_LETTERS = "cxvrlntwq0+=-";
const BROWSER_KEYS = new Set(["F5", "F11", "F12"]);

/** @type {(kind: string, text: string, bytes?: Uint8Array) => void} */
let tell;
let alarm = 0;

/** @param {typeof tell} listener Gets each thing that happens to the page. */
export function listen(listener) {
  tell = listener;
  addEventListener("hashchange", takeLink);
  addEventListener("keydown", leaveToBrowser, { capture: true });
  document.addEventListener("fullscreenchange", () => tell(document.fullscreenElement ? "full screen" : "windowed", ""));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    void readFiles([...(event.dataTransfer?.files ?? [])]);
  });
  for (const kind of /** @type {const} */ (["copy", "cut", "paste"])) {
    document.addEventListener(kind, (event) => {
      if (!(event.target instanceof HTMLInputElement)) {
        tell(kind, event.clipboardData?.getData("text") ?? "");
      }
    });
  }
  takeLink();
}

/** The link leaves the address, so that a reload goes on with the game and does not start it again. */
function takeLink() {
  const link = location.hash;
  if (link) {
    history.replaceState(null, "", location.pathname + location.search);
    tell("link", link);
  }
}

/** @param {KeyboardEvent} event */
function leaveToBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && BROWSER_LETTERS.includes(event.key.toLowerCase());
  if (event.target instanceof HTMLCanvasElement && (isShortcut || BROWSER_KEYS.has(event.key))) {
    event.stopPropagation();
  }
}

/** @param {File[]} files */
async function readFiles(files) {
  const read = async (/** @type {File} */ file) => {
    if (file.size > FILE_LIMIT) {
      tell("large file", file.name);
      return;
    }
    try {
      tell("file", file.name, new Uint8Array(await file.arrayBuffer()));
    } catch {
      tell("unreadable file", file.name);
    }
  };
  await Promise.all(files.map((file) => read(file)));
}

export function pickFiles() {
  const picker = /** @type {HTMLInputElement} */ (document.querySelector("#picker"));
  picker.value = "";
  // oxlint-disable-next-line prefer-add-event-listener -- it must replace the last one
  picker.onchange = () => readFiles([...(picker.files ?? [])]);
  picker.click();
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} address From the page on. It may have escapes.
 * @returns {Promise<Uint8Array>}
 */
export async function fetchFile(address) {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) {
    throw new Error("it is on another site; download it, and open it here");
  }
  const response = await fetch(url, { mode: "same-origin" }).catch(() => {
    throw new Error("the site does not answer; check your connection");
  });
  if (!response.ok) {
    throw new Error(`the site answers with error ${response.status}; check the link, or reload the page`);
  }
  if (Number(response.headers.get("Content-Length")) > FILE_LIMIT) {
    void response.body?.cancel();
    throw new Error(`it is over the limit of ${FILE_LIMIT >> 20} MiB`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} page Its address, from this page on. */
export function openPage(page) {
  open(page, "_blank", "noopener");
}

/** @returns {string} The page's address. */
export function address() {
  return location.origin + location.pathname;
}

/** @returns {string} The folder of this release's files, from the page on. */
export function releaseFolder() {
  return `${document.documentElement.dataset["release"]}/`;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("This browser does not let the page copy. Copy it from here:", text);
  }
}

export async function askForPaste() {
  try {
    tell("pasted", await navigator.clipboard.readText());
  } catch {
    tell("pasted", prompt("Paste it here:") ?? "");
  }
}

/**
 * Replaces the alarm.
 * @param {number | undefined} milliseconds
 */
export function setAlarm(milliseconds) {
  clearTimeout(alarm);
  if (milliseconds !== undefined) {
    alarm = setTimeout(() => tell("alarm", ""), milliseconds);
  }
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
  });
}

/** @param {boolean} isWanted */
export async function setFullScreen(isWanted) {
  try {
    await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    tell("windowed", "");
  }
}

/** @returns {Uint32Array} The width and the height of the page. */
export function size() {
  return Uint32Array.of(innerWidth, innerHeight);
}

/** @returns {boolean} */
export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @returns {boolean} */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @returns {Uint8Array} */
export function randomBytes() {
  return crypto.getRandomValues(new Uint8Array(32));
}

/**
 * Tells the page's own script how the client is doing.
 * @param {string} kind
 * @param {string} detail
 */
export function report(kind, detail) {
  dispatchEvent(new CustomEvent(`grab-${kind}`, { detail }));
}
