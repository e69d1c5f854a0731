import { setTimeout as sleep } from "node:timers/promises";
import { allBrains } from "../../core/access/reach.js";
import { keepSummary, keptSummary } from "../../core/indexing/kept-summary.js";
import { unscopedItems } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { toAcervoError } from "../../errors.js";
import { asData, ONLY_DATA } from "../../models/chat-data.js";
import { chatState } from "../../models/chat-settings.js";
import type { Database } from "../../storage/tables.js";
import { redact } from "../../text/secrets/secrets.js";
import { newestInForce } from "../context/brain-summary.js";
import { inert } from "../context/frame.js";

const MOST_TITLES = 60;
const TITLE_TOKENS = 40;
const SUMMARY_TOKENS = 110;
const SENTENCE_WORDS = 5;
/** A burst of writes costs one call, not one each. */
const PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 1_800_000;

const SYSTEM = `You are given the titles in a collection of notes. In at most 30 words, name the topics that it covers. Give no facts, figures or advice. Use the titles' language. ${ONLY_DATA}`;

async function contentsOf(db: Database, brain: string) {
  const all = unscopedItems(db);
  const rows = (await newestInForce(all.where("brain", "=", brain), all)).slice(0, MOST_TITLES);
  const lines = rows.map(({ category, title }) =>
    inert(redact(category ? `${category}: ${title}` : title).text, TITLE_TOKENS),
  );
  return { titles: lines.join("\n"), paths: rows.map(({ path }) => path) };
}

/** Small models ramble, or retell the entries. Then "" is kept, so that they are not asked again. */
function usable(reply: string, titles: string): string {
  const text = inert(redact(reply).text, SUMMARY_TOKENS);
  const sentences = titles.split("\n").filter((title) => title.split(" ").length >= SENTENCE_WORDS);
  const retells = sentences.some((title) => text.includes(title.replace(/[.…]$/, "")));
  return retells || text.endsWith("…") ? "" : text;
}

async function summarize(workspace: Workspace, brain: string): Promise<void> {
  await workspace.recheck((await contentsOf(workspace.db, brain)).paths);
  const contents = await contentsOf(workspace.db, brain);
  if (contents.paths.length === 0) return;
  const { ask, chatModel } = await import("../../models/chat-model.js");
  const { chat } = await workspace.settings();
  const reply = await ask(await chatModel(chat), {
    system: SYSTEM,
    prompt: `${asData(contents.titles)}\nWhich topics does it cover?`,
    timeoutMs: chat.timeoutMs,
    retries: 0,
    signal: workspace.closing.signal,
  });
  const text = usable(reply.text, contents.titles);
  await workspace.transact(async ({ db }) => {
    const isCurrent = JSON.stringify(await contentsOf(db, brain)) === JSON.stringify(contents);
    if (isCurrent) await keepSummary(db, brain, { text, paths: contents.paths });
  });
}

/** Has the model describe each brain that changed. A `never` brain is not shown to it. */
export async function refreshSummaries(workspace: Workspace): Promise<{ warnings: string[] }> {
  try {
    const { chat } = await workspace.settings();
    const isWanted = chat.summaries && chatState(chat).state === "ready";
    if (!isWanted || !workspace.engine.exists()) return { warnings: [] };
    for (const { name } of await allBrains(workspace)) {
      // The setting may have changed while the model worked on an earlier brain.
      const brain = (await allBrains(workspace)).find((one) => one.name === name);
      if (!brain || brain.recall === "never") continue;
      await workspace.engine.claim(`summary/${name}`, async () => {
        if (!(await keptSummary(workspace.db, name))) await summarize(workspace, name);
      });
    }
    return { warnings: [] };
  } catch (error) {
    return {
      warnings: [`Summaries are made from titles for now. ${toAcervoError(error).message}`],
    };
  }
}

/** Refreshes them until the workspace closes. Its pauses do not keep the process alive. */
export async function keepSummarizing(workspace: Workspace): Promise<void> {
  const { signal } = workspace.closing;
  for (let pause = PAUSE_MS; ; ) {
    await sleep(pause, undefined, { ref: false });
    if (signal.aborted) return;
    const [warning] = (await refreshSummaries(workspace)).warnings;
    if (warning && pause === PAUSE_MS && !signal.aborted) workspace.warn(warning);
    pause = warning ? Math.min(pause * 4, LONGEST_PAUSE_MS) : PAUSE_MS;
  }
}
