// Named files in IndexedDB. Small ones are texts, and are all held in memory too, so that they can be read at once.
// Large ones are bytes, and are read when they are needed.

const SMALL = "small";
const LARGE = "large";
/** Two sites on one host keep apart. */
const SITE = `grab ${new URL(".", location.href).pathname}`;

/** @typedef {string | Uint8Array | null} Content What is written under a name. `null` deletes it. */

/** @type {Map<string, string>} */
const texts = new Map();
/** @type {Map<string, Uint8Array>} The large files that are being written, or could not be. */
const unsaved = new Map();
/** @type {Map<string, Content>} The changes for the next transaction. */
let changes = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {(cause: string) => void} */
let reportFailure;
/** Whether the last write failed. The player is told only of the first of several. */
let isFailing = false;

const otherTabs = new BroadcastChannel(SITE);
otherTabs.addEventListener("message", (event) => remember(event.data));

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

/**
 * Reads the small files. If that fails, all else here still works, and lasts as long as the page.
 * @param {(cause: string) => void} onFailure Gets the name of the error, when something could not be written.
 */
export async function open(onFailure) {
  reportFailure = onFailure;
  const request = indexedDB.open(SITE);
  request.addEventListener("upgradeneeded", () => {
    request.result.createObjectStore(SMALL);
    request.result.createObjectStore(LARGE);
  });
  const opened = await resultOf(request);
  const small = opened.transaction(SMALL).objectStore(SMALL);
  const [keys, values] = await Promise.all([resultOf(small.getAllKeys()), resultOf(small.getAll())]);
  remember(keys.map((key, index) => [String(key), values[index]]));
  database = opened;
}

/** @param {Iterable<[string, Content]>} written */
function remember(written) {
  for (const [name, content] of written) {
    if (typeof content === "string") {
      texts.set(name, content);
    } else {
      texts.delete(name);
    }
  }
}

/** @returns {string[]} The names of the small files. */
export function names() {
  return [...texts.keys()];
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function readSmall(name) {
  return texts.get(name);
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function readLarge(name) {
  if (unsaved.has(name) || !database) {
    return unsaved.get(name);
  }
  return await resultOf(database.transaction(LARGE).objectStore(LARGE).get(name));
}

/**
 * All that is written before the page next waits is stored together, or not at all.
 * @param {string} name
 * @param {Content} content
 */
export function write(name, content) {
  remember([[name, content]]);
  if (content instanceof Uint8Array) {
    unsaved.set(name, content);
  } else {
    unsaved.delete(name);
  }
  if (changes.size === 0) {
    queueMicrotask(commit);
  }
  changes.set(name, content);
}

async function commit() {
  const batch = changes;
  changes = new Map();
  if (!database) {
    return;
  }
  try {
    await store(database, batch);
  } catch (error) {
    if (!isFailing) {
      reportFailure(error instanceof Error ? error.name : String(error));
    }
    isFailing = true;
    return;
  }
  for (const [name, content] of batch) {
    if (content instanceof Uint8Array) {
      isFailing = false;
    }
    if (unsaved.get(name) === content) {
      unsaved.delete(name);
    }
  }
  // oxlint-disable-next-line require-post-message-target-origin -- a channel has no such argument
  otherTabs.postMessage([...batch].filter(([, content]) => !(content instanceof Uint8Array)));
}

/**
 * @param {IDBDatabase} opened
 * @param {Map<string, Content>} batch
 * @returns {Promise<unknown>}
 */
function store(opened, batch) {
  const transaction = opened.transaction([SMALL, LARGE], "readwrite");
  for (const [name, content] of batch) {
    if (content === null) {
      transaction.objectStore(SMALL).delete(name);
      transaction.objectStore(LARGE).delete(name);
    } else {
      transaction.objectStore(typeof content === "string" ? SMALL : LARGE).put(content, name);
    }
  }
  // Otherwise it would be lost if the tab were closed before the browser's answer.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
}

/** Asks the browser not to delete the files when it wants room. Only a page that is served securely can ask. */
export function askToKeep() {
  navigator.storage?.persist().catch(() => false);
}

/**
 * Marks a slot for autosaves as this tab's, for as long as the tab is open.
 * @param {string} slot
 * @returns {Promise<string[]>} The slots of all open tabs. Only a page that is served securely learns of any.
 */
export async function claimSlot(slot) {
  if (!navigator.locks) {
    return [];
  }
  const { held = [] } = await navigator.locks.query();
  void navigator.locks.request(slot, () => new Promise(() => {}));
  return held.map((lock) => lock.name ?? "");
}

/**
 * Notes this tab's slot for after a reload.
 * @param {string} slot
 * @returns {string | null} The one that it had before the last reload.
 */
export function swapSlot(slot) {
  const earlier = sessionStorage.getItem(SITE);
  sessionStorage.setItem(SITE, slot);
  return earlier;
}
