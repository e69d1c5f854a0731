import * as z from "zod";
import { type Brief, briefOf } from "../../agents/context/brief/brief.js";
import { cuesField } from "../../agents/context/cues.js";
import { momentBrief } from "../../agents/context/moment.js";
import { relevantHits } from "../../agents/context/relevant-hits.js";
import { countWaiting } from "../../content/records/waiting.js";
import { operation } from "../../core/access/operation.js";
import { searchedBrains } from "../../core/access/reach.js";
import { lineField } from "../../core/workspace/input.js";
import { limits } from "../../limits.js";
import type { Hit } from "../../search/hit.js";

const MOST_HITS = 6;
/** More than any entry of a context has room for. */
const LONGEST_TEXT = 4000;

const recallInput = z.strictObject({
  brains: z.array(lineField()).min(1).max(limits.hits),
  /** Those of them that the project draws on. */
  own: z.array(lineField()).max(limits.hits).default([]),
  query: z.string().max(limits.queryLength).optional(),
  cues: cuesField.optional(),
  /** The most statements to give in full. */
  limit: z.int().min(1).max(limits.hits).default(50),
  /** Only the statements that bear on the query or the cues. */
  forMoment: z.boolean().default(false),
  explain: z.boolean().default(false),
});

export interface Recalled {
  brief: Brief;
  relevant: Hit[];
}

function shortened({ items, ...brief }: Brief): Brief {
  return {
    ...brief,
    items: items.map((item) => ({ ...item, text: item.text.slice(0, LONGEST_TEXT) })),
  };
}

/** The makings of a context. The device frames them itself, so a server never writes its prompt. */
export const recall = operation({
  input: recallInput,
  access: { agentsToo: "read" },
  async run(session, { limit, forMoment, explain, ...input }): Promise<Recalled> {
    const { brains } = await searchedBrains(session, input.brains, true);
    if (forMoment)
      return { brief: shortened(await momentBrief(session, brains, input)), relevant: [] };
    const own = brains.filter((name) => input.own.includes(name));
    const relevant = await relevantHits(session, brains, input.query ?? "", MOST_HITS);
    const scope = { inReach: brains, own, withStore: false, limit };
    const brief = await briefOf(
      session,
      scope,
      relevant.map(({ ref }) => ref),
      explain,
    );
    return { brief: shortened(brief), relevant };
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
