import { createRequire } from "node:module";
import * as z from "zod";
import { newBrainName, requireRoomFor } from "../../core/access/brain-creation.js";
import { indexedBrains, named, visibleBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { defaultBrainSettings } from "../../core/workspace/brain-file.js";
import { type Destination, newBrainFile } from "../../core/workspace/destination.js";
import { AcervoError } from "../../errors.js";
import { detailOf } from "../../text/documents/refusal.js";
import { slugify } from "../../text/file-names.js";
import { type ImportedMemory, saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

// Its tables have gained columns over time, so any may be missing.
const text = z.string().trim().catch("");
const list = text.transform((json) => {
  try {
    return z.array(z.string()).catch([]).parse(JSON.parse(json));
  } catch {
    return [];
  }
});
const rowSchema = z.object({
  project: text,
  merged_into_project: text,
  created_at_epoch: z.number().optional().catch(undefined),
  ...{
    type: text,
    title: text,
    subtitle: text,
    narrative: text,
    text,
    facts: list,
    concepts: list,
  },
  ...{
    request: text,
    investigated: text,
    learned: text,
    completed: text,
    next_steps: text,
    notes: text,
  },
  ...{ content: text, status: text },
});

type Row = z.output<typeof rowSchema>;
type Wording = Pick<ImportedMemory, "text" | "kind" | "title" | "tags">;

const paragraphs = (...parts: string[]) => parts.filter(Boolean).join("\n\n");
const labelled = (label: string, text: string) => text && `${label}: ${text}`;
const titled = (title: string) =>
  title ? { title: title.replace(/\s+/g, " ").slice(0, 200) } : {};

const tables: Record<string, (row: Row) => Wording> = {
  observations: (row) => ({
    kind: "observation",
    ...titled(row.title),
    text:
      paragraphs(
        row.subtitle,
        row.narrative || row.text,
        row.facts.map((fact) => `- ${fact}`).join("\n"),
      ) || row.title,
    tags: [row.type, ...row.concepts].filter(Boolean),
  }),
  session_summaries: (row) => ({
    kind: "summary",
    ...titled(row.request),
    text: paragraphs(
      labelled("Investigated", row.investigated),
      labelled("Learned", row.learned),
      labelled("Completed", row.completed),
      labelled("Next steps", row.next_steps),
      labelled("Notes", row.notes),
    ),
  }),
  directives: (row) => ({ kind: "preference", text: row.status === "active" ? row.content : "" }),
};

function memoriesByProject({ entry }: StoreImport): Map<string, ImportedMemory[]> {
  const sqlite: typeof import("@photostructure/sqlite") = createRequire(import.meta.url)(
    "@photostructure/sqlite",
  );
  const projects = new Map<string, ImportedMemory[]>();
  let database: InstanceType<typeof sqlite.DatabaseSync> | undefined;
  try {
    database = new sqlite.DatabaseSync(entry.from, { readOnly: true, timeout: 5000 });
    const present = database
      .prepare("SELECT name FROM sqlite_master")
      .all()
      .map(({ name }) => name);
    if (!present.includes("observations")) throw new Error("it has no table of observations");
    for (const [table, wordingOf] of Object.entries(tables).filter(([name]) =>
      present.includes(name),
    )) {
      for (const stored of database.prepare(`SELECT * FROM ${table} ORDER BY id`).iterate()) {
        const row = rowSchema.parse(stored);
        const [wording, project] = [wordingOf(row), row.merged_into_project || row.project];
        if (wording.text === "") continue;
        const created = row.created_at_epoch === undefined ? undefined : iso(row.created_at_epoch);
        const memory = {
          ...wording,
          created,
          author: "agent:claude-mem",
          ...(project && { metadata: { project } }),
        };
        projects
          .set(project, projects.get(project) ?? [])
          .get(project)
          ?.push(memory);
      }
    }
    return projects;
  } catch (error) {
    const message = `${entry.path} cannot be read as claude-mem's database (${detailOf(error)}).`;
    throw new AcervoError(
      "invalid_input",
      message,
      "Give the file claude-mem.db itself, and not a zip of it.",
    );
  } finally {
    database?.close();
  }
}

/** claude-mem names a project after its folder, as Acervo names a repository's brain. */
async function brainOf(session: Session, project: string): Promise<Destination> {
  const name = newBrainName(session, slugify(project.split("/")[0] || project));
  const known = named(await visibleBrains(session), name);
  if (known) return { brain: known, setUp: [] };
  await requireRoomFor(session, name, await indexedBrains(session));
  const brain = { ...defaultBrainSettings, name, description: `Work on ${name}.` };
  return { brain, setUp: [newBrainFile(brain)] };
}

/** Each project gets a brain, so that none reaches another's agents, unless the caller names one for all. */
export async function importClaudeMem(work: StoreImport): Promise<void> {
  const { session, tally } = work;
  const isOneBrain = session.brain !== undefined || session.actor.endUser !== undefined;
  const places = new Map<string, { project: string; memories: ImportedMemory[] }>();
  for (const [project, memories] of memoriesByProject(work)) {
    const name = isOneBrain || !project ? "" : (await brainOf(session, project)).brain.name;
    places.set(name, { project, memories: [...(places.get(name)?.memories ?? []), ...memories] });
  }
  if (places.size === 0) await saveMemories(work, "claude-mem", []);
  const brains: string[] = [];
  for (const [name, { project, memories }] of places) {
    const destination = name ? () => brainOf(session, project) : undefined;
    await saveMemories(work, "claude-mem", memories, { destination });
    brains.push(tally.brain);
  }
  tally.brain = brains.join(", ");
}
