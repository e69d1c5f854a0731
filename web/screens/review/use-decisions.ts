import { useState } from "react";
import type { Item, ReviewItem } from "../../../src/index.js";
import { api, refetchLive, refusalsIn } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { confirm, toast } from "../../ui/index.js";
import { messages } from "./messages.js";
import { keyOf, sortOf } from "./sort-of.js";

const BATCH = 10;

/** `replace` and `keepBoth` accept one update, and say what becomes of the older record. */
export type Answer = "accept" | "reject" | "replace" | "keepBoth";

function requestFor(batch: ReviewItem[], answer: Answer) {
  const seen = Object.fromEntries(batch.map(({ ref, version }) => [ref, version]));
  const refs = Object.keys(seen);
  if (answer === "accept" || answer === "reject") return { [answer]: refs, seen };
  const { affects, mayReplace } = batch[0] ?? {};
  if (mayReplace) seen[mayReplace.ref] = mayReplace.version;
  return {
    accept: refs,
    [answer === "replace" ? "replacing" : "keeping"]: (affects ?? mayReplace)?.ref,
    seen,
  };
}

/** A removal keeps no copy, and an edit of a note is undone from the note's versions. */
const mayBeUndone = (item: ReviewItem, answer: Answer) =>
  !item.fault &&
  (answer === "reject" ||
    (item.waitsFor === "decision" &&
      sortOf(item) !== "removal" &&
      !(item.type === "note" && item.affects)));

async function undo(items: Item[]): Promise<void> {
  for (const { ref, brain } of items.toReversed()) {
    await (brain.startsWith("agent:") ? api : api.brain(brain)).review.undo(ref).catch(toast.error);
  }
  await refetchLive();
}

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
  const words = useWords();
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
    if (answer !== "reject" || items.length === 1) return true;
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
    const done: Item[] = [];
    try {
      for (const { brain, batch } of batchesOf(items)) {
        if (items.length > 1) setProgress({ done: done.length, total: items.length });
        const decided = await api.brain(brain).review.decide(requestFor(batch, answer));
        done.push(...decided.items);
        refusalsIn(decided).forEach(toast.error);
      }
    } catch (error) {
      toast.error(error);
    }
    const back = items.every((item) => mayBeUndone(item, answer))
      ? { label: words.undo, run: () => void undo(done) }
      : undefined;
    if (done.length > 0) toast(t.decided(done.length), back);
    setProgress(undefined);
    await refetchLive();
    setLeaving((all) => all.filter((key) => !keys.includes(key)));
  }

  return { leaving, progress, isMeant, send };
}
