import * as z from "zod";
import { addMemory } from "../../content/records/add-claim.js";
import { linksOf } from "../../content/records/links.js";
import { removeItem } from "../../content/records/remove.js";
import { showRef } from "../../content/records/show.js";
import { parseInput } from "../../core/workspace/input.js";
import { search } from "../../search/search.js";
import type { SearchInput } from "../../search/search-input.js";
import type { Lookup } from "./events.js";
import { clipped, type Finding, linksFinding, readFinding, searchFinding } from "./findings.js";
import type { Scope } from "./scope.js";

const DEFAULT_HITS = 6;
export const MOST_HITS = 10;
const CARD_LENGTH = 500;

export interface AssistantTool {
  description: string;
  input: z.ZodType;
  run(scope: Scope, input: unknown): Promise<Finding>;
}

/** Models send null for what they mean to leave out. */
const withoutNulls = (input: unknown) =>
  Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null));

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (scope: Scope, input: z.output<z.ZodObject<Shape>>) => Promise<Finding>,
): AssistantTool {
  const input = z.object(shape);
  return {
    description,
    input,
    run: (scope, raw) => run(scope, parseInput(input, withoutNulls(raw))),
  };
}

export async function searchIn(scope: Scope, name: Lookup["tool"], input: SearchInput) {
  const limit = Math.min(Math.max(Math.trunc(input.limit ?? DEFAULT_HITS), 1), MOST_HITS);
  const { embeddings } = await scope.session.workspace.settings();
  // Someone who turned vectors off need not be told so with every look-up.
  const mode = input.mode ?? (embeddings ? "hybrid" : "keyword");
  const result = await search(scope.session, { ...input, mode, limit });
  return searchFinding(name, input.query ?? "", result, scope.session.timeZone);
}

const searchFields = {
  query: z.string().describe("A question or keywords"),
  limit: z.coerce.number().optional().describe(`Default ${DEFAULT_HITS}, at most ${MOST_HITS}`),
};

export const lookupTools: Record<Lookup["tool"], AssistantTool> = {
  search: tool(
    "Search memories, facts, notes, articles and conversations by meaning and by words.",
    searchFields,
    (scope, input) => searchIn(scope, "search", input),
  ),
  search_folders: tool(
    "Search only the files of indexed folders, such as code and documents.",
    searchFields,
    (scope, input) => searchIn(scope, "search_folders", { ...input, types: ["file"] }),
  ),
  read: tool(
    "Open one entry by its ref. A long text comes in pages.",
    { ref: z.string(), offset: z.coerce.number().min(0).optional() },
    async ({ session }, { ref, offset = 0 }) =>
      readFinding(await showRef(session, { ref }), offset, session.timeZone),
  ),
  links: tool(
    "List what an entry links to, cites or replaces, and what points to it.",
    { ref: z.string() },
    async ({ session }, input) => {
      const { ref, outgoing, incoming } = await linksOf(session, input);
      return linksFinding(ref, outgoing, incoming);
    },
  ),
};

function receipt(kind: "save" | "remove", made: { ref: string; status: string }, text: string) {
  const { ref, status } = made;
  if (status !== "proposed") return { text: `That is ${ref}, which is ${status}.`, events: [] };
  return {
    text: `Proposed as ${ref}. Nothing changes until the user confirms it.`,
    events: [{ type: "saved", ref, text, kind }],
  } satisfies Finding;
}

export const changeTools: Record<"save" | "remove", AssistantTool> = {
  save: tool(
    "Save one self-contained thing that will matter in a later chat.",
    {
      text: z.string(),
      evidence: z.array(z.string()).optional().describe("Refs that show it"),
      supersedes: z.string().optional().describe("The ref of the memory that this corrects"),
    },
    async ({ session, home }, { supersedes, ...input }) => {
      const memory = { ...input, supersedes: supersedes || undefined };
      const saved = await addMemory(session.with({ brain: home }), memory);
      return receipt("save", saved, saved.text);
    },
  ),
  remove: tool(
    "Ask the user to remove a memory, fact or note.",
    { ref: z.string(), reason: z.string().optional() },
    async ({ session, home }, input) => {
      const confinedTo = session.actor.limits.confinedTo?.filter((one) => one === home);
      const atHome = session.as({ limits: { confinedTo } });
      const proposal = await removeItem(atHome, input);
      const target = await showRef(atHome, { ref: proposal.target ?? input.ref });
      return receipt("remove", proposal, clipped(target.text || target.title, CARD_LENGTH));
    },
  ),
};
