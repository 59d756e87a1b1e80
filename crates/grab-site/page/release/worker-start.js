// A robot's worker. It has no page, and gives the robot nothing but its messages.

import start, { answer } from "./worker.js";

await start();
addEventListener("message", (event) => postMessage(answer(event.data)));
postMessage(new Uint8Array());
