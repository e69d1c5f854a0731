import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isLink, namesIn, unlessAbsent } from "./disk.js";

export const PERSONAL_IGNORE_FILE = "brains/.gitignore";

/** Only a personal brain has an "@" in its name, so the rule holds through every rename. */
const RULE = "/*@*/";

export const isInPersonalBrain = (path: string) => /^brains\/[^/]*@/.test(path);

export const holdsPersonalBrain = (root: string) =>
  namesIn(join(root, "brains")).some((name) => isInPersonalBrain(`brains/${name}`));

/** Has git ignore personal brains. The rule has its own file, as the top one may be a project's. */
export function ignorePersonalBrains(root: string): void {
  const file = join(root, PERSONAL_IGNORE_FILE);
  // Git does not read a .gitignore through a link, and a write must not go through one.
  if (isLink(file)) rmSync(file);
  const text = unlessAbsent(() => readFileSync(file, "utf8")) ?? "";
  if (text.split(/\r?\n/).includes(RULE)) return;
  mkdirSync(dirname(file), { recursive: true });
  const lines = `${/[^\n]$/.test(text) ? "\n" : ""}# Personal brains\n${RULE}\n`;
  appendFileSync(file, lines, { flush: true });
}
