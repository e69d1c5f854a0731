import * as z from "zod";
import { openItem } from "../content/records/item-edits.js";
import { newestPage, type Page, pageFields } from "../content/records/list.js";
import { present, presentAll } from "../content/records/present.js";
import type { ShownItem } from "../content/records/show.js";
import {
  historyInReach,
  isHistory,
  partitionOf,
  partitionsOf,
} from "../core/access/history-scope.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import type { Item } from "../core/items/item.js";
import { findItem, inEachPart } from "../core/items/lookup.js";
import { idOf } from "../core/items/refs.js";
import { lineField, refInput } from "../core/workspace/input.js";
import { projectAt, readLinks } from "../core/workspace/project.js";
import { AcervoError } from "../errors.js";
import { limits } from "../limits.js";
import { searchBrains } from "./search.js";
import { searchInput } from "./search-input.js";

const filters = {
  /** Such as `claude-code` or `chatgpt`. */
  app: lineField().toLowerCase().optional(),
  /** A folder in the project. */
  project: z.string().min(1).max(limits.refLength).optional(),
};

const listInput = z.strictObject({ ...filters, ...pageFields });
const historySearchInput = searchInput
  .pick({ query: true, mode: true, limit: true, now: true, since: true, before: true })
  .extend(filters);

export type HistoryListInput = z.input<typeof listInput>;
export type HistorySearchInput = z.input<typeof historySearchInput>;

async function partitionsFor(session: Session, folder: string | undefined): Promise<string[]> {
  const partitions = await historyInReach(session);
  if (folder === undefined) return partitions;
  const own = partitionsOf(projectAt(folder, await readLinks(session.workspace)));
  return partitions.filter((one) => own.includes(one) || one === partitionOf(folder));
}

export const listHistory = operation({
  input: listInput,
  access: { agentsToo: "readStores" },
  async run(session, { app, project, limit, cursor }): Promise<Page<Item>> {
    const partitions = await partitionsFor(session, project);
    const queries = await inEachPart(session, async (store) => {
      const chats = await store.items(partitions);
      return [app ? chats.where("category", "=", app) : chats];
    });
    const page = await newestPage(queries, { limit, cursor });
    return { ...page, items: await presentAll(session, page.items) };
  },
});

/** A message's ref opens the chat that it is in. */
export const showHistory = operation({
  input: refInput,
  access: { agentsToo: "readStores" },
  async run(session, { ref }): Promise<ShownItem> {
    const found = await findItem(session, `conversation:${idOf(ref).split("/", 1)[0]}`);
    if (!found || !isHistory(found.brain)) {
      const hint = { step: "find", subject: "history" } as const;
      throw new AcervoError("not_found", `There is no chat "${ref}" in the history.`, hint);
    }
    const { item, messages = [] } = await openItem(session.workspace, found);
    return { ...(await present(session, item)), messages };
  },
});

export const searchHistory = operation({
  input: historySearchInput,
  access: { agentsToo: "readStores" },
  async run(session, { app, project, ...request }) {
    const partitions = await partitionsFor(session, project);
    // Naming a brain is what keeps an agent's own store out of a search.
    const { result } = await searchBrains(
      session.with({ brain: "history" }),
      { ...request, category: app },
      partitions,
    );
    return result;
  },
});
