// Plays sounds. A browser allows that only once the player has touched the page.

/** @type {AudioContext | undefined} */
let context;

/** Opens the speaker at the player's first touch, and again after the device has paused it. */
export function listenForTouch() {
  for (const kind of ["pointerup", "touchend", "keydown"]) {
    addEventListener(kind, wake, { capture: true });
  }
}

function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") {
    void context.resume();
  }
}

/**
 * @param {Float32Array} samples
 * @param {number} sampleRate
 * @param {number} volume
 */
export function play(samples, sampleRate, volume) {
  if (!context) {
    return;
  }
  const buffer = context.createBuffer(1, samples.length, sampleRate);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
  source.start();
}
