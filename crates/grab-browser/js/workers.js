// A worker that runs one packed file's robots, and is ended if it takes too long.

/** Time is counted in ticks, so that none passes for a robot while the device sleeps. */
const TICK_MS = 250;

export class RobotWorker {
  #worker;
  /** @type {((event: Event) => void) | undefined} Takes the worker's next message or error. */
  #listener;
  /** The worker says so when it has loaded, which may take any time. */
  #hasLoaded = false;
  #timer = 0;

  /**
   * It must be asked at once, or its first message is missed.
   * @param {string} script
   */
  constructor(script) {
    this.#worker = new Worker(script, { type: "module" });
    for (const kind of ["message", "error"]) {
      this.#worker.addEventListener(kind, (event) => this.#listener?.(event));
    }
  }

  /**
   * @param {Uint8Array} question
   * @param {number} seconds
   * @returns {Promise<Uint8Array | null>} Its answer, or `null` if it gave none in that time.
   */
  async ask(question, seconds) {
    if (!this.#hasLoaded) {
      await this.#nextAnswer(Infinity);
      this.#hasLoaded = true;
    }
    this.#worker.postMessage(question, [question.buffer]);
    return this.#nextAnswer(seconds);
  }

  end() {
    clearInterval(this.#timer);
    this.#worker.terminate();
  }

  /**
   * @param {number} seconds
   * @returns {Promise<Uint8Array | null>}
   */
  async #nextAnswer(seconds) {
    let ticksLeft = (seconds * 1000) / TICK_MS;
    /** @type {Event | null} */
    const event = await new Promise((resolve) => {
      this.#listener = resolve;
      this.#timer = setInterval(() => {
        ticksLeft -= 1;
        if (ticksLeft <= 0) {
          resolve(null);
        }
      }, TICK_MS);
    });
    clearInterval(this.#timer);
    if (event === null) {
      return null;
    }
    if (event instanceof MessageEvent) {
      return event.data;
    }
    throw new Error(event instanceof ErrorEvent ? event.message : "its worker could not be loaded");
  }
}
