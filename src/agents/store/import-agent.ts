import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { readItems } from "../../core/items/lookup.js";
import { remotesOf } from "../../core/workspace/git.js";
import { lineField, parseInput, refField } from "../../core/workspace/input.js";
import { folderOfRoot, projectAt, projectOf, readLinks } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { storeOf } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { formsOfPath } from "../../text/hidden-path.js";
import { redactDeep } from "../../text/secrets/secrets.js";
import { Batch } from "./batch.js";
import { lessonEntry, memoryEntry, readExport } from "./export-format.js";
import { type Entry, mergeEntry } from "./merge-entry.js";
import { requireMemoryOn, writeStore } from "./store.js";

/** Other writers get their turn between batches. */
const BATCH_SIZE = 50;

export interface AgentImport {
  agent: string;
  imported: number;
  updated: number;
  unchanged: number;
  redacted: number;
  /** `path` is the entry's place in the file. */
  skipped: { path: string; reason: string }[];
  warnings: string[];
  /** The projects that are not on this machine, which `projects` can map to folders. */
  unplaced?: string[];
}

const options = z.strictObject({
  /** By default, the one that the file names. */
  agent: lineField().optional(),
  /** From a project's folder in the export to its folder here. */
  projects: z.record(z.string(), refField).optional(),
});

export type AgentImportOptions = z.input<typeof options>;

const source = z.union([
  refField,
  z.strictObject({
    content: z.union([z.string(), z.custom<Uint8Array>((value) => value instanceof Uint8Array)]),
  }),
]);

type AgentImportSource = string | { content: string | Uint8Array };

function requireSize(bytes: number): void {
  if (bytes <= limits.agentExportBytes) return;
  const message = `The file is over the limit of ${limits.agentExportBytes / 1e6} MB.`;
  throw new AcervoError("invalid_input", message, "Copy the agent's folder instead.");
}

async function textOf(given: AgentImportSource): Promise<string> {
  if (typeof given !== "string") {
    requireSize(Buffer.byteLength(given.content));
    return decodeText(Buffer.from(given.content));
  }
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    throw new AcervoError("not_found", `There is no file at "${given}".`, "Check the path.");
  }
  requireSize(stats.size);
  return decodeText(await readFile(given));
}

/** Where each project is here: as mapped, or at the same path, or the clone of the same remote. */
async function placesOf(
  session: Session,
  { agent, projects }: ReturnType<typeof readExport>,
  mapped: Record<string, string>,
): Promise<Map<string, string>> {
  const links = await readLinks(session.workspace);
  const held = await readItems(await session.device.items(storeOf(agentName(agent))));
  const roots = [
    (await projectOf(session))?.root,
    ...links.keys(),
    ...held.map((item) => item.project),
  ];
  const known = [...new Set(roots.flatMap((root) => root ?? []))];
  const places = new Map<string, string>();
  for (const { path, remote } of projects) {
    const clone =
      remote && known.find((root) => remotesOf(folderOfRoot(root, links)).origin === remote);
    const same = known.find((root) => formsOfPath(root).includes(path)) ?? path;
    const here = existsSync(folderOfRoot(same, links)) ? same : clone;
    if (here) places.set(path, here);
  }
  for (const [from, to] of Object.entries(mapped)) {
    const named = projects.find(({ path }) => formsOfPath(from).includes(path));
    if (!named) {
      const hint = `It has: ${projects.map(({ path }) => path).join(", ") || "none"}.`;
      throw new AcervoError("invalid_input", `The export has no project "${from}".`, hint);
    }
    if (!existsSync(to)) {
      throw new AcervoError("not_found", `There is no folder at "${to}".`, "Check the path.");
    }
    places.set(named.path, projectAt(to, links).root);
  }
  return places;
}

const readers = {
  memories: (raw: unknown): Entry => ({ ...parseInput(memoryEntry, raw), type: "memory" }),
  lessons: (raw: unknown): Entry => ({ ...parseInput(lessonEntry, raw), type: "lesson" }),
};

export const importAgent = operation({
  input: options.extend({ source }),
  access: { onlyPeople: "writeStores", to: "import an agent's store" },
  async run(session, input): Promise<AgentImport> {
    const file = readExport(await textOf(input.source));
    const agent = agentName(input.agent ?? file.agent);
    await requireMemoryOn(session, agent);
    const places = await placesOf(session, file, input.projects ?? {});
    const place = (path: string | undefined) => path && (places.get(path) ?? path);
    const entries = (["memories", "lessons"] as const).flatMap((list) =>
      file[list].map((raw, at) => ({ path: `${list}[${at}]`, read: () => readers[list](raw) })),
    );
    const counts = { imported: 0, updated: 0, unchanged: 0, redacted: 0 };
    const skipped: AgentImport["skipped"] = [];

    async function merge({ path, read }: (typeof entries)[number], batch: Batch) {
      try {
        const given = read();
        const keepGuesses = given.author.startsWith("person:");
        const { value: entry, count } = redactDeep(given, { keepGuesses });
        const title = entry.type === "memory" ? entry.title : "";
        const sameness = [
          entry.type,
          entry.status,
          place(entry.project),
          entry.forBrain,
          title,
          entry.text,
        ];
        const isNew = batch.isNew(`${entry.type}:${entry.id}`) && batch.isNew(sameness.join("\n"));
        const merged = isNew ? await mergeEntry(session, agent, entry, place) : undefined;
        const counted = merged && !batch.refs.includes(merged.ref) ? merged : undefined;
        if (counted) batch.add(counted);
        if (counted?.outcome === "imported") counts.redacted += count;
        counts[counted?.outcome ?? "unchanged"]++;
      } catch (error) {
        if (!(error instanceof AcervoError)) throw error;
        skipped.push({ path, reason: error.message });
      }
    }

    for (let done = 0; done < entries.length; done += BATCH_SIZE) {
      await writeStore(session, async ({ save }) => {
        const batch = new Batch();
        for (const entry of entries.slice(done, done + BATCH_SIZE)) await merge(entry, batch);
        await save(batch.changes);
      });
      const total = entries.length;
      const task = "Importing";
      session.workspace.progress({
        task,
        done: Math.min(done + BATCH_SIZE, total),
        total,
        unit: "items",
      });
    }
    if (skipped[0] && skipped.length === entries.length) {
      const message = `No entry could be read. ${skipped[0].path}: ${skipped[0].reason}`;
      throw new AcervoError("invalid_input", message, "Export the agent again.");
    }
    const unplaced = file.projects.map(({ path }) => path).filter((path) => !places.has(path));
    const warnings = unplaced.map(
      (path) =>
        `The project ${path} is not on this machine, so the agent will not read what belongs to it. Import it again, and name that project's folder here.`,
    );
    return { agent, ...counts, skipped, warnings, ...(unplaced.length > 0 && { unplaced }) };
  },
});
