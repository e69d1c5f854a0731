import * as z from "zod";
import { asUser } from "../../core/access/end-user.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import type { Metadata } from "../../core/items/metadata.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { parseStoredDate } from "../../text/dates/dates.js";
import { textOfFile } from "./export-pages.js";
import type { SourceFile } from "./importer.js";
import { type ImportedMemory, saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

const SIGNS = [
  /"(memory|content)"\s*:\s*"/,
  /"(user_?id|agent_?id|run_?id|hash|created_?at)"\s*:/i,
];
const SIGN_LENGTH = 200_000;

const id = z.union([z.string(), z.number().transform(String)]).nullish();
const text = z.string().nullish();

/** Its keys as Python has them. JavaScript's are in camel case, and OpenMemory has `content`. */
const entrySchema = z.object({
  memory: text,
  content: text,
  state: text,
  user_id: id,
  agent_id: id,
  app_id: id,
  run_id: id,
  metadata: z.record(z.string(), z.unknown()).nullish(),
  categories: z.array(z.string()).nullish(),
  created_at: text,
  updated_at: text,
  expiration_date: text,
});

const page = z.object({
  results: z.array(z.unknown()).optional(),
  memories: z.array(z.unknown()).optional(),
  /** In OpenMemory's backup, whose entries name this user by a key of its database. */
  user: z.object({ user_id: z.string() }).optional(),
});

export async function mem0Export(files: SourceFile[]): Promise<SourceFile | undefined> {
  const isBackup = files.every(({ path }) => /^memories\.json(l\.gz)?$/.test(path));
  const file =
    files.length === 1 || isBackup
      ? files.find(({ extension }) => extension === ".json")
      : undefined;
  if (!file || file.size > limits.documentBytes) return undefined;
  const start = (await textOfFile(file, limits.documentBytes).catch(() => "")).slice(
    0,
    SIGN_LENGTH,
  );
  return SIGNS.every((sign) => sign.test(start)) ? file : undefined;
}

/** The file holds one reply of `get_all`, a list of such pages, or a list of memories. */
function entriesIn(json: unknown): { value: unknown; user?: string | undefined }[] {
  return [json].flat().flatMap((value) => {
    const { results, memories, user } = page.safeParse(value).data ?? {};
    return (results ?? memories)?.map((one) => ({ value: one, user: user?.user_id })) ?? { value };
  });
}

const inSnakeCase = (value: unknown) =>
  Object.fromEntries(
    Object.entries(Object(value)).map(([key, own]) => [
      key.replace(/[A-Z]/g, "_$&").toLowerCase(),
      own,
    ]),
  );

/** Python writes microseconds. */
function timeOf(written: string | null | undefined): string | undefined {
  const time = parseStoredDate(written?.replace(/(?<=\.\d{3})\d+/, ""));
  return time === undefined ? undefined : iso(time);
}

function memoryOf(entry: z.output<typeof entrySchema>, text: string): ImportedMemory {
  const { agent_id, app_id, run_id } = entry;
  const values = Object.entries({ agent_id, app_id, run_id, ...entry.metadata });
  const metadata: Metadata = Object.fromEntries(
    values.flatMap(([key, value]) => {
      if (value === null || value === undefined) return [];
      const isFlat =
        typeof value === "string" || typeof value === "number" || typeof value === "boolean";
      return [[key, isFlat ? value : JSON.stringify(value)]];
    }),
  );
  const [created, updated] = [timeOf(entry.created_at), timeOf(entry.updated_at)];
  const dates = { created, updated, expires: timeOf(entry.expiration_date) };
  return { text, kind: "observation", metadata, tags: entry.categories ?? undefined, ...dates };
}

function parse(json: string, { path }: SourceFile): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = `${path} looks like an export of mem0, but is not valid JSON (${String(error)}).`;
    throw new AcervoError("invalid_input", message, "Export it again.");
  }
}

/** Each memory goes to its user. One that has none goes to the brain. */
export async function importMem0(work: StoreImport): Promise<void> {
  const { session, tally, entry: file } = work;
  const only = session.actor.endUser?.id;
  const byUser = new Map<string | undefined, ImportedMemory[]>();
  const json = parse(await textOfFile(file, limits.documentBytes), file);
  for (const [index, { value, user: named }] of entriesIn(json).entries()) {
    const { data } = entrySchema.safeParse(inSnakeCase(value));
    const text = (data?.memory ?? data?.content)?.trim();
    const user = named ?? (data?.user_id || only);
    const skip = (why: string) =>
      tally.skipped.push({ path: file.path, reason: `Entry ${index + 1} ${why}.` });
    if (!data || !text) skip("is not a memory of mem0");
    else if ((data.state ?? "active") !== "active") skip("is not active");
    else if (only !== undefined && user !== only) skip("is another user's");
    else if ((user?.length ?? 0) > limits.userIdLength) skip("has too long a user_id");
    else
      byUser
        .set(user, byUser.get(user) ?? [])
        .get(user)
        ?.push(memoryOf(data, text));
  }
  const places = [...byUser].map(([user, memories]) => ({
    session: user === undefined || user === only ? session : asUser(session, user),
    memories,
  }));
  for (const { session: own, memories } of places.length > 0
    ? places
    : [{ session, memories: [] }]) {
    await saveMemories({ ...work, session: own }, "mem0", memories);
  }
  const users = [...byUser.keys()].filter((user) => user !== undefined).length;
  if (only === undefined && users > 0) {
    const others = byUser.has(undefined) ? ", and a brain" : "";
    tally.brain = `the memory of ${users} user${users === 1 ? "" : "s"}${others}`;
  }
}
