import { Fields, iso } from "../../core/formats/front-matter-fields.js";
import { fingerprintOf, gistOf } from "../../core/items/gist.js";
import type { Entity, Relationship } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { idForPath } from "../../core/items/refs.js";
import { titleFrom } from "../../core/items/titles.js";
import { importDestination } from "../../core/workspace/destination.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { redactDeep } from "../../text/secrets/secrets.js";
import { parseMarkdown, renderMarkdown } from "../../text/yaml/front-matter.js";
import { folderFor, openItem } from "../records/item-edits.js";
import { transition } from "../records/transitions.js";
import { isTracedUpload } from "./earlier-notes.js";
import { guessesIn } from "./guesses.js";
import { keepsOriginal } from "./import-options.js";
import type { StoreImport } from "./store-import.js";

const BATCH = 200;
const GONE = "It is no longer in the file that it was imported from.";

export interface ImportedMemory {
  text: string;
  kind: "observation" | "preference";
  entities?: Entity[];
  relationships?: Relationship[];
}

type Prepared = ReturnType<typeof redactDeep<ImportedMemory>>;

/** An id made from the text finds the memory again, however it has been edited or decided. */
const refOf = (brain: string, text: string) =>
  `memory:${idForPath(`${brain}\n${fingerprintOf(text)}`)}`;

const sourceOf = ({ origin = "", entry }: StoreImport) =>
  digest(isTracedUpload(origin) ? origin : entry.from);

async function planMemory(work: StoreImport, folder: string, ref: string, memory: Prepared) {
  const { session, tally } = work;
  const { text, ...fields } = memory.value;
  const items = session.store.unscopedItems();
  const same = await readItems(items.where("gist", "=", gistOf(text)));
  const held = [...(await readItems(items.where("claim", "=", ref))), ...same].find(
    (item) => item.ref === ref || (item.type === "memory" && item.brain === tally.brain),
  );
  if (held?.status === "stale" && held.decisions.at(-1)?.reason === GONE) {
    tally.imported++;
    tally.updated++;
    return transition(session, await openItem(session.workspace, held), { status: "confirmed" });
  }
  if (held) {
    tally.unchanged++;
    return [];
  }
  tally.imported++;
  tally.redacted += memory.count;
  const id = ref.slice("memory:".length);
  const own = {
    id,
    status: "confirmed",
    author: await session.author(),
    created: iso(Date.now()),
  };
  const content = renderMarkdown({ ...own, ...fields, imported: sourceOf(work) }, text);
  const path = `${folder}/${titleSlug(titleFrom(text))}-${id}.md`;
  return [{ kind: "write", path, content } satisfies Change];
}

/** What the file no longer says goes stale, unless a person has edited or kept it since. */
async function retire(work: StoreImport, folder: string, refs: Set<string>, restored: Set<string>) {
  const { session, tally, entry } = work;
  const imported = (await session.store.items())
    .where("path", ">", `${folder}/`)
    .where("path", "<", `${folder}0`)
    .where("status", "=", "confirmed");
  const changes: Change[] = [];
  for (const item of (await readItems(imported)).filter(({ ref }) => !refs.has(ref))) {
    if (item.pinned || item.decisions.length > 0) continue;
    if (item.ref !== refOf(tally.brain, item.text)) continue;
    const open = await openItem(session.workspace, item);
    const from = new Fields(parseMarkdown(decodeText(open.bytes)).data).text("imported");
    if (from !== sourceOf(work)) continue;
    if (restored.has(item.ref)) {
      changes.push({ kind: "remove", path: item.path });
      continue;
    }
    changes.push(...(await transition(session, open, { status: "stale", reason: GONE })));
    tally.warnings.push(`${item.ref} is no longer in ${entry.path}, and so is stale.`);
  }
  return changes;
}

/** A memory whose guesses were once kept stays so. `restored` gets the ref of its redacted form. */
async function prepare(work: StoreImport, memory: ImportedMemory, restored: Set<string>) {
  const { session, tally, entry } = work;
  const safe = redactDeep(memory);
  const original = safe.count > 0 ? redactDeep(memory, { keepGuesses: true }) : safe;
  if (original.count === safe.count) return safe;
  const kept = session.store
    .unscopedItems()
    .select("id")
    .where("claim", "=", refOf(tally.brain, original.value.text))
    .executeTakeFirst();
  if ((await kept) || keepsOriginal(work, entry.path)) {
    restored.add(refOf(tally.brain, safe.value.text));
    return original;
  }
  const guesses = guessesIn(entry.path, memory.text).map(({ path, text }) => ({ path, text }));
  tally.guesses = [...(tally.guesses ?? []), ...guesses];
  return safe;
}

export async function saveMemories(work: StoreImport, category: string, all: ImportedMemory[]) {
  const { session, tally, entry, dryRun } = work;
  const { workspace } = session;
  tally.brain = (await importDestination(session)).brain.name;
  const folder = folderFor(tally.brain, "memory", work.into ?? category);
  const memories = new Map<string, Prepared>();
  const restored = new Set<string>();
  for (const memory of all) {
    if (Buffer.byteLength(memory.text) > limits.recordBytes) {
      const reason = `One of its entries is over the limit of ${limits.recordBytes / 1e6} MB.`;
      tally.skipped.push({ path: entry.path, reason });
      continue;
    }
    const prepared = await prepare(work, memory, restored);
    memories.set(refOf(tally.brain, prepared.value.text), prepared);
  }
  if (memories.size === 0) {
    const reason = tally.skipped[0]?.reason ?? "It is empty.";
    const message = `Nothing in ${entry.path} could be imported. ${reason}`;
    throw new AcervoError("invalid_input", message, "Check that it is the file you meant.");
  }
  const write = (plan: () => Promise<Change[]>) =>
    session.store.write(async ({ save }) => {
      const { setUp } = await importDestination(session);
      await save([...setUp, ...(await plan())]);
    }, dryRun);
  const entries = [...memories];
  for (let done = 0; done < entries.length; ) {
    const batch = entries.slice(done, done + BATCH);
    await write(async () => {
      const changes: Change[] = [];
      for (const [ref, memory] of batch)
        changes.push(...(await planMemory(work, folder, ref, memory)));
      return changes;
    });
    done += batch.length;
    workspace.progress({ task: "Importing memories", done, total: entries.length, unit: "items" });
  }
  // A line that could not be read may still say what seems to be gone.
  if (tally.skipped.length === 0)
    await write(() => retire(work, folder, new Set(memories.keys()), restored));
}
