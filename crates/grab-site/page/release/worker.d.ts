// What worker-start.js uses of the script that wasm-bindgen writes.

export default function start(): Promise<unknown>;
export function answer(message: Uint8Array): Uint8Array;
