import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./places.js";

export const PEERS = join(CACHE, "peers");

export const peerVersions = {
  "@modelcontextprotocol/server-memory": "2026.8.31",
  mem0ai: "3.3.1",
  "better-sqlite3": "12.11.1",
};

function isInstalled([name, version]: [string, string]): boolean {
  const manifest = join(PEERS, "node_modules", name, "package.json");
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
}

export function installPeers(): void {
  if (Object.entries(peerVersions).every(isInstalled)) return;
  mkdirSync(PEERS, { recursive: true });
  const manifest = { private: true, dependencies: peerVersions };
  writeFileSync(join(PEERS, "package.json"), JSON.stringify(manifest));
  execFileSync("npm", ["install", "--no-audit", "--no-fund"], { cwd: PEERS, stdio: [0, 2, 2] });
}
