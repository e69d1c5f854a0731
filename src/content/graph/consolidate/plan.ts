import * as z from "zod";

const name = z.string().min(1);
const names = z.array(name);
const folder = z.string().refine((path) => !/(^|\/)\.|^\/|\/\/|\/$|[\\\0]/.test(path));

/** What a proposal would do. It is the `payload` of its file, which people may edit. */
const planSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("merge_aliases"), keep: name, merge: name }),
  z.object({ kind: z.literal("discover_community"), title: name, entities: names.min(2) }),
  z.object({
    kind: z.literal("move_entity"),
    entity: name,
    from: folder,
    to: folder,
    records: names,
  }),
  z.object({
    kind: z.literal("split_folder"),
    folder,
    parts: z.array(z.object({ folder, records: names })),
  }),
  z.object({ kind: z.literal("merge_duplicates"), keep: name, merge: name }),
]);

export type Plan = z.output<typeof planSchema>;
export type PlanOf<Kind extends Plan["kind"]> = Extract<Plan, { kind: Kind }>;

export interface Suggestion {
  plan: Plan;
  title: string;
  reason: string;
  confidence: number;
  /** Refs of records that bear it out, the most telling first. */
  evidence: string[];
}

/** The plan of a proposal, unless it is of another kind or its file has been damaged. */
export function planOf({ kind, payload }: { kind?: string; payload?: unknown }): Plan | undefined {
  return planSchema.safeParse(typeof payload === "object" && { ...payload, kind }).data;
}

/** Articles and indexed files are arranged by their owners, and conversations have no category. */
export const isMovable = (ref: string) => /^(memory|fact|note):/.test(ref);

export const folderName = (folder: string) => folder || "the top folder";

/** What accepting noted down, so that it can be taken back. It holds no words of any record. */
export const traceSchema = z.object({
  /** Moved records whose file name was taken, and got their id added. */
  renamed: names.optional(),
  /** The home that a person had chosen for the entity before. */
  home: z.string().optional(),
  /** How long the kept record's lists were, and a digest of them once they were extended. */
  lengths: z.record(z.string(), z.number()).optional(),
  digest: z.string().optional(),
  pinned: z.boolean().optional(),
});
export type Trace = z.output<typeof traceSchema>;
