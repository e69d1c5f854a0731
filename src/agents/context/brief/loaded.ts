import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../../../core/access/session.js";
import { ancestors, isWithin, realPath } from "../../../core/workspace/paths.js";
import { projectOf } from "../../../core/workspace/project.js";
import { decodeText } from "../../../text/decode.js";
import { fold } from "../../../text/fold.js";
import { claudeFolder, claudeMemoryOf } from "../../clients/clients.js";

/** The files that each client puts in every chat, from the chat's folder and those above it. */
const LOADED: Record<string, string[]> = {
  "claude-code": ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"],
  codex: ["AGENTS.md"],
  opencode: ["AGENTS.md"],
  gemini: ["GEMINI.md"],
  cursor: ["AGENTS.md", ".cursorrules"],
  vscode: ["AGENTS.md", ".github/copilot-instructions.md"],
};

/** Codex reads no more of its files, and a longer one is not known to be loaded whole. */
const MOST_BYTES = 32_768;

function textOf(file: string): string {
  try {
    return statSync(file).size <= MOST_BYTES ? decodeText(readFileSync(file)) : "";
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return "";
    throw error;
  }
}

function moreFor(client: string, checkout: string, texts: string[]): string[] {
  if (client === "cursor") {
    const folder = join(checkout, ".cursor", "rules");
    const isThere = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
    const rules = (isThere ? readdirSync(folder) : []).map((name) => textOf(join(folder, name)));
    return rules.filter((text) => /^alwaysApply: *true/m.test(text));
  }
  if (client !== "claude-code") return [];
  const included = texts.some((text) => /^@(\.\/)?AGENTS\.md/m.test(text))
    ? [join(checkout, "AGENTS.md")]
    : [];
  return [
    join(claudeFolder(), "CLAUDE.md"),
    join(claudeMemoryOf(checkout), "MEMORY.md"),
    ...included,
  ].map(textOf);
}

const wordsOf = (line: string) =>
  fold(line.replace(/^\s*\d+[.)] /, ""))
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ") ?? "";

const linesOf = (text: string) => text.split("\n").map(wordsOf).filter(Boolean);

/** Tells whether a text is whole lines of a file that the caller's client loads by itself. */
export async function loadedByClient(session: Session): Promise<(text: string) => boolean> {
  const client = session.client ?? session.agent ?? "";
  const project = Object.hasOwn(LOADED, client) ? await projectOf(session) : undefined;
  if (!project || session.folder === undefined) return () => false;
  const texts = [...ancestors(realPath(session.folder))]
    .filter((folder) => isWithin(project.checkout, folder))
    .flatMap((folder) => LOADED[client]?.map((name) => textOf(join(folder, name))) ?? []);
  const all = [...texts, ...moreFor(client, project.checkout, texts)];
  const lined = `\n${all.flatMap(linesOf).join("\n")}\n`;
  if (lined.length === 2) return () => false;
  const flat = lined.replaceAll("\n", " ");
  const isThere = (text: string) => {
    const words = ` ${linesOf(text).join(" ")} `;
    const at = flat.indexOf(words);
    return at >= 0 && lined[at] === "\n" && lined[at + words.length - 1] === "\n";
  };
  // An imported line starts with its heading.
  return (text) => {
    const [, heading = "", line] = /^(.+?):\s(.+)$/s.exec(text) ?? [];
    return (
      isThere(text) ||
      (line !== undefined && isThere(heading.replace(/^.* › /, "")) && isThere(line))
    );
  };
}
