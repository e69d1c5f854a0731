import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { api, refetchLive, refusalsIn } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { confirm, toast } from "../../ui/index.js";
import { messages } from "./messages.js";
import { keyOf, sortOf } from "./sort-of.js";

const BATCH = 10;

export type Answer = "accept" | "reject";

/** Runs of one brain, in the inbox's order, so that a correction follows what it corrects. */
function batchesOf(items: ReviewItem[]) {
  const batches: { brain: string; batch: ReviewItem[] }[] = [];
  for (const item of items) {
    const last = batches.at(-1);
    if (last?.brain === item.brain && last.batch.length < BATCH) last.batch.push(item);
    else batches.push({ brain: item.brain, batch: [item] });
  }
  return batches;
}

/** Sends answers. An item leaves the inbox at once, and comes back if its answer is refused. */
export function useDecisions() {
  const t = useMessages(messages);
  const [leaving, setLeaving] = useState<string[]>([]);
  const [progress, setProgress] = useState<{ done: number; total: number }>();

  async function isMeant(items: ReviewItem[], answer: Answer): Promise<boolean> {
    const removals = items.filter((item) => sortOf(item) === "removal").length;
    if (answer === "accept" && removals > 0) {
      return confirm({
        title: t.deleteMany(removals),
        body: t.deleteHint,
        action: t.deleteNow,
        danger: true,
      });
    }
    if (answer === "accept" || items.length === 1) return true;
    return confirm({
      title: t.rejectMany(items.length),
      body: t.rejectManyHint,
      action: t.no.usual,
      danger: true,
    });
  }

  async function send(items: ReviewItem[], answer: Answer): Promise<void> {
    const keys = items.map(keyOf);
    setLeaving((others) => [...others, ...keys]);
    let done = 0;
    try {
      for (const { brain, batch } of batchesOf(items)) {
        if (items.length > 1) setProgress({ done, total: items.length });
        const seen = Object.fromEntries(batch.map(({ ref, version }) => [ref, version]));
        const decided = await api.brain(brain).review.decide({ [answer]: Object.keys(seen), seen });
        done += decided.items.length;
        refusalsIn(decided).forEach(toast.error);
      }
    } catch (error) {
      toast.error(error);
    }
    if (done > 0) toast(t.decided(done));
    setProgress(undefined);
    await refetchLive();
    setLeaving((all) => all.filter((key) => !keys.includes(key)));
  }

  return { leaving, progress, isMeant, send };
}
