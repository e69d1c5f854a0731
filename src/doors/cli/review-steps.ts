import { AcervoError } from "../../errors.js";
import type { Acervo, ReviewItem } from "../../index.js";
import type { Cli } from "./cli.js";
import { readKey } from "./prompts.js";
import { lines } from "./render/layout.js";
import { renderChatter, renderDecided, renderWaiting } from "./render/review.js";
import { style } from "./render/style.js";
import { correct } from "./review-edit.js";

type Outcome = "accepted" | "rejected" | "skipped" | "undo" | "quit";

/** The record that a memory or fact would, or may, replace. */
const olderOf = ({ type, affects, mayReplace }: ReviewItem) =>
  type === "memory" || type === "fact" ? (affects ?? mayReplace) : undefined;

function choicesFor(item: ReviewItem, mayUndo: boolean): Record<string, string> {
  const { type, waitsFor, fault } = item;
  const leaving = { s: "skip", ...(mayUndo && { u: "undo the last" }), q: "quit" };
  if (fault) {
    const keep = fault.readings.map(({ status }, at) => [at + 1, `keep it as ${status}`]);
    return { ...Object.fromEntries(keep), n: "no", ...leaving };
  }
  const changed = waitsFor === "evidence";
  const ending = type === "fact" ? "no, reverse it" : "no, mark it stale";
  return {
    y: changed ? "yes, keep it" : "yes",
    ...(item.mayReplace && { r: "replace" }),
    ...(olderOf(item) && { k: "keep both" }),
    n: changed ? ending : "no",
    ...(["memory", "note"].includes(type) && { e: "edit" }),
    ...leaving,
  };
}

/** The item as it is now. Undefined if it no longer waits. */
async function reread(acervo: Acervo, { ref, brain }: ReviewItem): Promise<ReviewItem | undefined> {
  return (await acervo.brain(brain).review.list({ ref })).items[0];
}

const keysLine = (choices: Record<string, string>) =>
  Object.entries(choices)
    .map(([key, does]) => `${style.bold(`[${key}]`)} ${does}`)
    .join("  ");

interface Turn {
  place: string;
  mayUndo: boolean;
  reason: string | undefined;
}

async function step(
  acervo: Acervo,
  cli: Cli,
  first: ReviewItem,
  { place, mayUndo, reason }: Turn,
): Promise<Outcome> {
  for (let item = first; ; ) {
    const choices = choicesFor(item, mayUndo);
    cli.output.print(item, (shown) =>
      lines("", renderWaiting(shown, place), "", keysLine(choices)),
    );
    cli.showed(acervo, [item]);
    const key = (await readKey(Object.keys(choices))) ?? "q";
    if (key === "q") return "quit";
    if (key === "s") return "skipped";
    if (key === "u") return "undo";
    try {
      if (key === "e") {
        await correct(acervo.brain(item.brain), item);
        item = (await reread(acervo, item)) ?? item;
        continue;
      }
      const { mayReplace } = item;
      const older = { r: { replacing: mayReplace?.ref }, k: { keeping: olderOf(item)?.ref } }[key];
      const refs = { [key === "n" ? "reject" : "accept"]: [item.ref], ...older };
      const seen = {
        [item.ref]: item.version,
        ...(mayReplace && { [mayReplace.ref]: mayReplace.version }),
      };
      const { review } = acervo.brain(item.brain);
      const keep = Number(key);
      const decided = keep
        ? { items: [await review.mend(item.ref, { keep, seen })], failed: [] }
        : await review.decide({ ...refs, seen, reason });
      cli.output.print(decided, renderDecided);
      cli.showed(acervo, decided.items);
      const now = decided.failed.length > 0 ? await reread(acervo, item) : undefined;
      if (now && now.version !== item.version) {
        item = now;
        continue;
      }
      cli.failure ??= decided.failed[0]?.error.code;
      if (decided.failed.length > 0) return "skipped";
      return key === "n" ? "rejected" : "accepted";
    } catch (error) {
      // One edit that is refused must not end the whole review.
      if (!(error instanceof AcervoError)) throw error;
      cli.output.fail(error);
      item = (await reread(acervo, item)) ?? item;
    }
  }
}

/** Asks once about all the likely chatter. */
async function sweep(acervo: Acervo, cli: Cli, items: ReviewItem[], reason?: string) {
  const choices = { n: "reject them all", o: "one by one", s: "skip", q: "quit" };
  cli.output.print(items, () => lines("", renderChatter(items), "", keysLine(choices)));
  const key = await readKey(Object.keys(choices));
  if (key !== "n") return { rejected: 0, singly: key === "o" };
  const seen = Object.fromEntries(items.map(({ ref, version }) => [ref, version]));
  const decided = await acervo.review.decide({ reject: Object.keys(seen), seen, reason });
  cli.output.print(decided, renderDecided);
  return { rejected: decided.items.length, singly: false };
}

async function undone(acervo: Acervo, cli: Cli, { ref, brain }: ReviewItem) {
  try {
    // What was captured has moved to a brain meanwhile.
    const place = brain.startsWith("agent:") ? acervo : acervo.brain(brain);
    await place.review.undo(ref);
    return (await place.review.list({ ref })).items[0] ?? true;
  } catch (error) {
    if (!(error instanceof AcervoError)) throw error;
    cli.output.fail(error);
    return false;
  }
}

/** Shows each item in turn, and decides it by a single key. Likely chatter comes last, as one batch. */
export async function stepThrough(acervo: Acervo, cli: Cli, all: ReviewItem[], reason?: string) {
  const isBatch = all.filter(({ chatter }) => chatter).length > 1;
  const items = all.filter(({ chatter }) => !(isBatch && chatter));
  let batch = all.filter((item) => !items.includes(item));
  const outcomes: Outcome[] = [];
  let swept = 0;
  while (outcomes.at(-1) !== "quit") {
    const at = outcomes.length;
    const item = items[at];
    if (!item && batch.length === 0) break;
    if (!item) {
      const { rejected, singly } = await sweep(acervo, cli, batch, reason);
      if (singly) items.push(...batch);
      [swept, batch] = [rejected, []];
      continue;
    }
    const mayUndo = ["accepted", "rejected"].includes(outcomes.at(-1) ?? "");
    const outcome = await step(acervo, cli, item, {
      place: `${at + 1} of ${items.length}`,
      mayUndo,
      reason,
    });
    const last = items[at - 1];
    const back = outcome === "undo" && last && (await undone(acervo, cli, last));
    if (back) outcomes.pop();
    if (typeof back === "object") items[at - 1] = back;
    if (outcome !== "undo") outcomes.push(outcome);
  }
  const count = (wanted: Outcome) => outcomes.filter((one) => one === wanted).length;
  const tally = {
    accepted: count("accepted"),
    rejected: count("rejected") + swept,
    skipped: count("skipped"),
    quit: count("quit"),
  };
  cli.output.print(tally, ({ accepted, rejected }) => {
    const left = all.length - accepted - rejected;
    return `\n${accepted} accepted, ${rejected} rejected, ${left} still waiting.`;
  });
}
