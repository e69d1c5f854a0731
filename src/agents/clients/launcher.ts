import { delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Argv } from "./clients.js";
import { shellLine } from "./launch.js";

/** The build puts every chunk beside the command's entry. */
export const ownScript = () => fileURLToPath(new URL("./acervo.cjs", import.meta.url));

/** Windows upgrades Node.js in place, and needs none. */
export const launcherIn = (folder: string) =>
  process.platform === "win32" ? undefined : join(folder, "acervo");

/** What a client runs, which stays the same however often it is connected, so that it stays trusted. */
export function commandOf(folder: string, ...words: string[]): Argv {
  const launcher = launcherIn(folder);
  return launcher
    ? [launcher, ...words]
    : [process.execPath, ownScript(), "--connection", folder, ...words];
}

/** No secrets, and a desktop app has none of a shell's variables. */
const KEPT = ["ACERVO_MODELS_DIR", "ACERVO_EMBEDDINGS", "XDG_CACHE_HOME", "XDG_STATE_HOME"];

/** Where version managers keep each Node.js, below the home folder. */
const MANAGED = [
  ".nvm/versions/node/*/bin",
  ".local/share/fnm/node-versions/*/installation/bin",
  ".local/share/mise/installs/node/*/bin",
  ".asdf/installs/nodejs/*/bin",
];

export const scriptLine = () => `script=${shellLine([ownScript()])}`;

/** A script that finds Node.js and Acervo again once an upgrade has removed their versioned folders. */
export function launcherText(folder: string): string {
  const defaults = KEPT.flatMap((name) => {
    const value = process.env[name];
    return value ? [`[ -n "$${name}" ] || export ${name}=${shellLine([value])}`] : [];
  });
  const known = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((one) => isAbsolute(one) && !/node_modules|node-gyp-bin/.test(one));
  const path = [
    ...new Set([dirname(process.execPath), ...known, "/opt/homebrew/bin", "/usr/local/bin"]),
  ];
  return `#!/bin/sh
# \`acervo connect\` writes this file.
node=${shellLine([process.execPath])}
${scriptLine()}
${defaults.join("\n")}
if [ ! -x "$node" ] || [ ! -f "$script" ]; then
  PATH="$PATH":${shellLine([path.join(":")])}
  [ -x "$node" ] || for node in "$(command -v node)" ${MANAGED.map((bin) => `"$HOME"/${bin}/node`).join(" ")} /opt/homebrew/bin/node ""; do
    "$node" -e 'process.exit(+(parseInt(process.versions.node) < 20))' </dev/null 2>/dev/null && break
  done
  [ -f "$script" ] || script=$(command -v acervo)
  if [ -z "$node" ] || [ -z "$script" ]; then
    echo 'Node.js or Acervo is gone. Install it, and run acervo connect.' >&2
    exit 1
  fi
fi
exec "$node" "$script" --connection ${shellLine([folder])} "$@"
`;
}
