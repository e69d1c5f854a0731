import * as z from "zod";
import { newestRecords, pinnedRecords, type Records } from "../../agents/context/records.js";
import { relevantHits } from "../../agents/context/relevant-hits.js";
import type { Page } from "../../content/records/list.js";
import { presentAll } from "../../content/records/present.js";
import { countWaiting } from "../../content/records/waiting.js";
import { operation } from "../../core/access/operation.js";
import { searchedBrains } from "../../core/access/reach.js";
import type { Item } from "../../core/items/item.js";
import { lineField } from "../../core/workspace/input.js";
import { limits } from "../../limits.js";
import type { Hit } from "../../search/hit.js";

const MOST_HITS = 6;
/** More than any entry of a context has room for. */
const LONGEST_TEXT = 4000;

const recallInput = z.strictObject({
  brains: z.array(lineField()).min(1).max(limits.hits),
  /** Those of them whose newest records are wanted. */
  own: z.array(lineField()).max(limits.hits).default([]),
  query: z.string().max(limits.queryLength).optional(),
  /** Of pinned records and of newest ones. */
  limit: z.int().min(1).max(limits.hits).default(50),
  /** Only the memories and facts that bear on the query's words. */
  forPrompt: z.boolean().default(false),
});

export interface Recalled {
  pinned: Page<Item>;
  newest: Page<Item>;
  relevant: Hit[];
}

/** The makings of a context. The device frames them itself, so a server never writes its prompt. */
export const recall = operation({
  input: recallInput,
  access: { agentsToo: "read" },
  async run(session, { query = "", limit, forPrompt, ...input }): Promise<Recalled> {
    const { brains } = await searchedBrains(session, input.brains, true);
    const own = brains.filter((name) => input.own.includes(name));
    const page = async ({ items, total }: Records) => ({
      items: (await presentAll(session, items)).map((item) => ({
        ...item,
        text: item.text.slice(0, LONGEST_TEXT),
      })),
      total,
    });
    const how = forPrompt
      ? ({ mode: "keyword", onlyClaims: true } as const)
      : ({ mode: "hybrid" } as const);
    return {
      pinned: await page(await pinnedRecords(session, forPrompt ? [] : brains, limit)),
      newest: await page(await newestRecords(session, forPrompt ? [] : own, limit)),
      relevant: await relevantHits(session, brains, { ...how, query, limit: MOST_HITS }),
    };
  },
});

export const waiting = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session) {
    const { proposed, evidence } = await countWaiting(session);
    return { review: { waiting: proposed + evidence, proposed, evidence } };
  },
});
