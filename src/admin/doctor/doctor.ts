import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { readRoster } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import { lostHandles, nameIn } from "../team/lost-members.js";
import { checkGit, checkSymbolicLinks } from "./disk-checks.js";
import { type Finding, failedWith, ok, warning } from "./finding.js";
import { checkChat, checkModel, checkVectors } from "./model-checks.js";
import {
  checkFiles,
  checkFolder,
  checkIndex,
  checkIndexedFolders,
  checkLinks,
  checkNode,
  checkSettings,
  checkVersion,
} from "./workspace-checks.js";

export interface Check extends Finding {
  name: string;
}

export interface Diagnosis {
  /** False if a check failed. Warnings leave it true. */
  ok: boolean;
  checks: Check[];
}

type Run = (session: Session) => Finding | Promise<Finding>;

async function checkTeam({ workspace }: Session): Promise<Finding> {
  const roster = await readRoster(workspace);
  const names = (await lostHandles(workspace, roster)).map((handle) => `"${nameIn(handle)}"`);
  if (names.length === 0) return ok("Every personal brain and chat belongs to a known person.");
  return warning(
    `team/roster.json has lost members who have personal brains or chats: ${names.join(", ")}. They cannot sign in.`,
    {
      step: "terminal",
      subject: "members invite NAME --recover",
      advice: "Restore team/ from a backup, or let each back in.",
    },
  );
}

/** A check is left out if one that it needs has failed, so that each fault is told once. */
const checks: [name: string, run: Run, ...needs: string[]][] = [
  ["node", checkNode],
  ["workspace", checkFolder],
  ["format", checkVersion],
  ["settings", checkSettings],
  ["index", checkIndex, "format"],
  ["files", checkFiles, "index"],
  ["symlinks", checkSymbolicLinks, "workspace"],
  ["git", checkGit, "index"],
  ["links", checkLinks, "index"],
  ["folders", checkIndexedFolders, "index"],
  ["team", checkTeam, "index"],
  ["model", checkModel, "settings"],
  ["chat", checkChat, "settings"],
  ["vectors", checkVectors, "settings", "index"],
];

async function examine(session: Session): Promise<Diagnosis> {
  const results: Check[] = [];
  const passed = (name: string) =>
    results.some((one) => one.name === name && one.state !== "failed");
  for (const [name, run, ...needs] of checks) {
    if (!needs.every(passed)) continue;
    try {
      results.push({ name, ...(await run(session)) });
    } catch (error) {
      const finding = failedWith(error);
      // A database that is away fails each check, and not always in the same words.
      const isTold = results.some(({ fix }) => fix === finding.fix);
      if (isTold && session.workspace.engine.database) continue;
      results.push({ name, ...finding });
    }
  }
  if (passed("links")) {
    const { checkConnections } = await import("./connection-checks.js");
    results.push(...(await checkConnections(session)));
  }
  return { ok: results.every(({ state }) => state !== "failed"), checks: results };
}

export const diagnose = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "manage", to: "examine the whole workspace" },
  // It must answer when the index cannot even be opened.
  refreshes: true,
  run: examine,
});
