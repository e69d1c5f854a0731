import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { open } from "../../src/index.js";
import { CHILD_ENV, COMMAND } from "./places.js";
import { percentile, timed } from "./timing.js";

const CHATS = 15;
const AGENT = "bench";

async function timeChats(dir: string, prompts: string[]) {
  const options = { env: CHILD_ENV, encoding: "utf8" } as const;
  const hook = (event: object) =>
    timed(() => {
      const input = JSON.stringify({ cwd: dir, ...event });
      const program = [COMMAND, "--dir", dir, "hook", "--as", AGENT];
      // A hook that fails exits 0 too, and sooner.
      if (!execFileSync(process.execPath, program, { ...options, input }).includes("memory:")) {
        throw new Error(`The hook added no memory for ${input}`);
      }
    });
  const [node, start, first, later]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (const [chat, prompt] of prompts.entries()) {
    const asked = { session_id: `chat-${chat}`, hook_event_name: "UserPromptSubmit", prompt };
    node.push(await timed(() => execFileSync(process.execPath, ["-e", ""], options)));
    start.push(await hook({ ...asked, hook_event_name: "SessionStart" }));
    first.push(await hook(asked));
    later.push(await hook(asked));
  }
  const beyond = (times: number[]) => percentile(times, 0.5) - percentile(node, 0.5);
  return { start: beyond(start), firstPrompt: beyond(first), prompt: beyond(later) };
}

/** Stores `texts` as memories for the hooks to find, and leaves the workspace as it was. */
export async function hookStarts(dir: string, texts: string[]) {
  const acervo = await open({ dir, watch: false });
  const refs = new Set<string>();
  try {
    for (const text of texts) refs.add((await acervo.memories.add({ text })).ref);
    return await timeChats(dir, texts.filter((text) => text.length > 80).slice(0, CHATS));
  } finally {
    rmSync(join(dir, "agents", AGENT), { recursive: true, force: true });
    for (const ref of refs) await acervo.memories.remove(ref);
    await acervo.close();
  }
}
