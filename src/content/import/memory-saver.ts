import { isDeepStrictEqual } from "node:util";
import { Fields, iso } from "../../core/formats/front-matter-fields.js";
import { fingerprintOf, gistOf } from "../../core/items/gist.js";
import type {
  Citation,
  Entity,
  memoryKinds,
  Relationship,
  StoredItem,
} from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import type { Metadata } from "../../core/items/metadata.js";
import { idForPath } from "../../core/items/refs.js";
import { titleFrom } from "../../core/items/titles.js";
import { type Destination, importDestination } from "../../core/workspace/destination.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { decodeText } from "../../text/decode.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { redactDeep } from "../../text/secrets/secrets.js";
import { parseMarkdown, renderMarkdown } from "../../text/yaml/front-matter.js";
import { editItem, folderFor, openItem } from "../records/item-edits.js";
import { transition } from "../records/transitions.js";
import { guessesIn } from "./guesses.js";
import { keepsOriginal } from "./import-options.js";
import type { SourceFile } from "./importer.js";
import { type MemorySource, memorySource } from "./memory-source.js";
import type { StoreImport } from "./store-import.js";

const BATCH = 200;
const GONE = "It is no longer in the file that it was imported from.";

export interface ImportedMemory {
  text: string;
  kind: (typeof memoryKinds)[number];
  /** Otherwise the caller is its author, and it is made now. */
  author?: string;
  created?: string | undefined;
  updated?: string | undefined;
  expires?: string | undefined;
  tags?: string[] | undefined;
  metadata?: Metadata;
  entities?: Entity[];
  relationships?: Relationship[];
  title?: string;
  /** The file that says it, if that is not the store's entry. */
  file?: SourceFile;
  evidence?: Citation[];
}

type Wording = Omit<ImportedMemory, "file" | "evidence">;
type Prepared = ReturnType<typeof redactDeep<Wording>> & { file: SourceFile; evidence: Citation[] };
type Saving = StoreImport & { source: MemorySource };

/** An id made from the text finds the memory again, however it has been edited or decided. */
const refOf = (brain: string, text: string) =>
  `memory:${idForPath(`${brain}\n${fingerprintOf(text)}`)}`;

/** The evidence of a memory that is there already, if this source's part of it has changed. */
function recited({ source, tally }: Saving, held: StoredItem, { evidence }: Prepared) {
  if (evidence.length === 0 || held.fault || held.ref !== refOf(tally.brain, held.text)) return;
  const marks = (all: Citation[]) => all.map(({ ref, fingerprint }) => `${ref} ${fingerprint}`);
  if (isDeepStrictEqual(marks(held.evidence.filter(source.isCitedBy)), marks(evidence))) return;
  return {
    fields: { evidence: [...held.evidence.filter((one) => !source.isCitedBy(one)), ...evidence] },
  };
}

async function planMemory(work: Saving, folder: string, ref: string, memory: Prepared) {
  const { session, tally } = work;
  const { text, author, created, metadata = {}, ...fields } = memory.value;
  const items = session.store.unscopedItems();
  const same = await readItems(
    items.where("gist", "=", gistOf(text)).where("brain", "=", tally.brain),
  );
  const held = [...(await readItems(items.where("claim", "=", ref))), ...same].find(
    (item) => item.ref === ref || (item.type === "memory" && item.brain === tally.brain),
  );
  const edit = held && recited(work, held, memory);
  if (held?.status === "stale" && held.decisions.at(-1)?.reason === GONE) {
    tally.imported++;
    tally.updated++;
    return transition(session, await openItem(session.workspace, held), {
      status: "confirmed",
      edit,
    });
  }
  if (held) {
    tally.unchanged++;
    return edit ? editItem(await openItem(session.workspace, held), edit) : [];
  }
  tally.imported++;
  tally.redacted += memory.count;
  const id = ref.slice("memory:".length);
  const own = {
    id,
    status: "confirmed",
    author: author ?? (await session.author()),
    created: created ?? iso(Date.now()),
    metadata: Object.keys(metadata).length > 0 ? JSON.stringify(metadata) : undefined,
  };
  const { evidence, file } = memory;
  const content = renderMarkdown(
    { ...own, ...fields, evidence, ...work.source.stampOf(file) },
    text,
  );
  const path = `${folder}/${titleSlug(titleFrom(text))}-${id}.md`;
  return [{ kind: "write", path, content } satisfies Change];
}

/** What the file no longer says goes stale, unless a person has edited or kept it since. */
async function retire(work: Saving, folder: string, refs: Set<string>, restored: Set<string>) {
  const { session, tally, source } = work;
  const imported = (await session.store.items())
    .where("path", ">", `${folder}/`)
    .where("path", "<", `${folder}0`)
    .where("status", "=", "confirmed");
  const changes: Change[] = [];
  for (const item of (await readItems(imported)).filter(({ ref }) => !refs.has(ref))) {
    if (item.pinned || item.decisions.length > 0) continue;
    if (item.ref !== refOf(tally.brain, item.text)) continue;
    const open = await openItem(session.workspace, item);
    if (!source.made(new Fields(parseMarkdown(decodeText(open.bytes)).data))) continue;
    if (restored.has(item.ref)) {
      changes.push({ kind: "remove", path: item.path });
      continue;
    }
    changes.push(...(await transition(session, open, { status: "stale", reason: GONE })));
    tally.warnings.push(`${item.ref} is no longer in ${source.name}, and so is stale.`);
  }
  return changes;
}

/** A memory whose guesses were once kept stays so. `restored` gets the ref of its redacted form. */
async function prepare(
  work: StoreImport,
  file: SourceFile,
  memory: Wording,
  restored: Set<string>,
) {
  const { session, tally } = work;
  const safe = redactDeep(memory);
  const original = safe.count > 0 ? redactDeep(memory, { keepGuesses: true }) : safe;
  if (original.count === safe.count) return safe;
  const kept = session.store
    .unscopedItems()
    .select("id")
    .where("claim", "=", refOf(tally.brain, original.value.text))
    .executeTakeFirst();
  if ((await kept) || keepsOriginal(work, file.path)) {
    restored.add(refOf(tally.brain, safe.value.text));
    return original;
  }
  const guesses = guessesIn(file.path, memory.text).map(({ path, text }) => ({ path, text }));
  tally.guesses = [...(tally.guesses ?? []), ...guesses];
  return safe;
}

export async function saveMemories(
  given: StoreImport,
  category: string,
  all: ImportedMemory[],
  {
    ofFolder = false,
    destination = () => importDestination(given.session),
  }: { ofFolder?: boolean; destination?: (() => Promise<Destination>) | undefined } = {},
) {
  const work = { ...given, source: await memorySource(given, ofFolder) };
  const { session, tally, entry, dryRun } = work;
  const { workspace } = session;
  tally.brain = (await destination()).brain.name;
  const folder = folderFor(tally.brain, "memory", work.into ?? category);
  const memories = new Map<string, Prepared>();
  const restored = new Set<string>();
  for (const { file = entry, evidence = [], ...memory } of all) {
    if (Buffer.byteLength(memory.text) > limits.recordBytes) {
      const reason = `One of its entries is over the limit of ${limits.recordBytes / 1e6} MB.`;
      tally.skipped.push({ path: file.path, reason });
      continue;
    }
    const prepared = await prepare(work, file, memory, restored);
    const ref = refOf(tally.brain, prepared.value.text);
    const before = memories.get(ref)?.evidence ?? [];
    memories.set(ref, {
      ...prepared,
      file,
      evidence: [...before, ...evidence].slice(0, limits.listLength),
    });
  }
  if (memories.size === 0) {
    const reason = tally.skipped[0]?.reason ?? "It is empty.";
    const message = `Nothing in ${work.source.name} could be imported. ${reason}`;
    throw new AcervoError("invalid_input", message, "Check that it is the file you meant.");
  }
  const write = (plan: () => Promise<Change[]>) =>
    session.store.write(async ({ save }) => {
      const { setUp } = await destination();
      await save([...setUp, ...(await plan())]);
    }, dryRun);
  const entries = [...memories];
  for (let done = 0; done < entries.length; ) {
    if (work.signal.aborted) return;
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
