import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "../../dist/index.js";

const letters = { user: "u", assistant: "a", subagent: "s", summary: "C" };

/**
 * Model-labelled. For each chat: the start of its id, who speaks in turn, words from its first
 * message and from its last.
 */
const expected = [
  ["chatgpt-d5dc5307", "uauaua", "hi there", "make up everything"],
  ["chatgpt-d6523d1e", "uauaua", "fuel consumption", "TDI340"],
  ["chatgpt-7c5ab593", "uaua", "intervals", "C#"],
  ["claude-code-0a1b2c3d", "ua", "Delegate", "Spawning"],
  ["claude-code-agent-a0ad4f44", "as", "TODO", "Searching"],
  ["claude-code-ses_stage0", "usssCauu", "Hello", "trimmed"],
  ["claude-code-0db46778", "uaaaaaa", "todo list", "Done!"],
  ["claude-code-8122657c", "uaaaaaa", "JOKE.md", "All done"],
  ["claude-code-0e26ec2f", "uaC", "how are you", "being continued"],
  ["claude-code-609efeca", "uaasa", "ask a subagent", "subagent says"],
  ["codex-019fc8be", "uaCCuCuCaaC", "List the files", "trimmed"],
  ["codex-019bf4b5", "ua", "create a file", "Created"],
  ["gemini-gemini_stage0", "ua", "Say hello", "I listed"],
  ["gemini-aaaaaaaa", "u", "<agent", "<agent"],
  ["gemini-session-2026-01", "ua", "Hello", "Hi!"],
  ["gemini-session-2025-12", "uaua", "Run a command", "Ok"],
  ["opencode-ses_4134312", "uaua", "each tool", "Used all tools"],
  ["opencode-ses_450b70e", "ua", "create a file", "All done"],
  ["opencode-s_stage0_large", "uaua", "Step 1", "Ok"],
  ["opencode-s_stage0_small", "ua", "Hello", "Found 2 files"],
];

const NOISE = /<(system-reminder|environment_context|command-name|local-command)|# AGENTS\.md|【/;

function faultOf({ messages }, [id, turns, first, last]) {
  const found = messages.map(({ speaker }) => letters[speaker]).join("");
  if (found !== turns) return `${id} has the turns ${found}, and should have ${turns}.`;
  if (!messages[0].text.includes(first)) return `${id} should start with "${first}".`;
  if (!messages.at(-1).text.includes(last)) return `${id} should end with "${last}".`;
  if (messages.some(({ text }) => NOISE.test(text))) return `${id} holds what nobody said.`;
  const unlinked = messages.some((one) => one.speaker === "summary" && !one.summarizes.length);
  return unlinked ? `${id} has a summary that links to nothing.` : undefined;
}

/** Imports the transcripts twice, and returns what is wrong with the chats. */
export async function checkTranscripts(folder) {
  const dir = mkdtempSync(join(tmpdir(), "acervo-samples-"));
  const { history, close } = await open({ dir });
  try {
    const { imported, added, skipped } = await history.import(folder);
    const faults = skipped.map(({ path, reason }) => `${path} was refused: ${reason}`);
    if ((await history.import(folder)).unchanged !== imported)
      faults.push("A repeat changed chats.");
    if (imported !== expected.length) faults.push(`${expected.length} chats were expected.`);
    const { items } = await history.list();
    for (const row of expected) {
      const chat = items.find(({ ref }) => ref.startsWith(`conversation:${row[0]}`));
      faults.push(chat ? faultOf(await history.show(chat.ref), row) : `${row[0]} is missing.`);
    }
    console.log(`transcripts: ${imported} chats; ${added} messages`);
    return faults.filter(Boolean);
  } finally {
    await close();
    rmSync(dir, { recursive: true, force: true });
  }
}
