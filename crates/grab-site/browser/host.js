// The site on its host, and Chromium. `cargo xtask web test` builds what the variables name.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export const FILES = process.env.GRAB_SITE_FILES;
export const SITE_FOLDER = join(FILES, "host/games/grab");

const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

/** Serves the site on loopback. */
export async function serve() {
  const server = spawn(process.env.GRAB_SITE_TOOL, ["serve", join(FILES, "host"), "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed] = await once(server.stdout, "data");
  const stop = async () => {
    if (server.kill()) {
      await once(server, "exit");
    }
  };
  return { address: `${String(printed).trim()}games/grab/`, stop };
}

/** Starts the `chromium` on the path, or the browser that `GRAB_CHROMIUM` names. */
export function launch(...moreFlags) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.GRAB_CHROMIUM ?? onPath.find((file) => existsSync(file));
  return chromium.launch({ executablePath, args: [...FLAGS, ...moreFlags] });
}

/** Runs `grab-cli` in the site's folder, and returns what it printed. */
export function cli(command) {
  const env = { ...process.env, GRAB_HOME: join(FILES, "home") };
  return execFileSync(process.env.GRAB_CLI, command.split(" "), { cwd: SITE_FOLDER, env, encoding: "utf8" });
}
