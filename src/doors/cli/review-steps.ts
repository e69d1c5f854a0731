import { AcervoError } from "../../errors.js";
import type { Acervo, ReviewItem } from "../../index.js";
import type { Cli } from "./cli.js";
import { readKey } from "./prompts.js";
import { lines } from "./render/layout.js";
import { renderDecided, renderWaiting } from "./render/review.js";
import { style } from "./render/style.js";
import { correct } from "./review-edit.js";

type Outcome = "accepted" | "rejected" | "skipped" | "quit";

function choicesFor({ type, waitsFor, fault }: ReviewItem): Record<string, string> {
  const leaving = { s: "skip", q: "quit" };
  if (fault) {
    const keep = fault.readings.map(({ status }, at) => [at + 1, `keep it as ${status}`]);
    return { ...Object.fromEntries(keep), n: "no", ...leaving };
  }
  const changed = waitsFor === "evidence";
  const ending = type === "fact" ? "no, reverse it" : "no, mark it stale";
  return {
    y: changed ? "yes, keep it" : "yes",
    n: changed ? ending : "no",
    ...(["memory", "note"].includes(type) && { e: "edit" }),
    ...leaving,
  };
}

/** The item as it is now. Undefined if it no longer waits. */
async function reread(acervo: Acervo, { ref, brain }: ReviewItem): Promise<ReviewItem | undefined> {
  return (await acervo.brain(brain).review.list({ ref })).items[0];
}

async function step(acervo: Acervo, cli: Cli, first: ReviewItem, place: string, reason?: string) {
  for (let item = first; ; ) {
    const choices = choicesFor(item);
    const keys = Object.entries(choices).map(([key, does]) => `${style.bold(`[${key}]`)} ${does}`);
    cli.output.print(item, (shown) => lines("", renderWaiting(shown, place), "", keys.join("  ")));
    cli.showed(acervo, [item]);
    const key = (await readKey(Object.keys(choices))) ?? "q";
    if (key === "q") return "quit";
    if (key === "s") return "skipped";
    try {
      if (key === "e") {
        await correct(acervo.brain(item.brain), item);
        item = (await reread(acervo, item)) ?? item;
        continue;
      }
      const refs = { [key === "y" ? "accept" : "reject"]: [item.ref] };
      const seen = { [item.ref]: item.version };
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

/** Shows each item in turn, and decides it by a single key. */
export async function stepThrough(acervo: Acervo, cli: Cli, items: ReviewItem[], reason?: string) {
  const tally: Record<Outcome, number> = { accepted: 0, rejected: 0, skipped: 0, quit: 0 };
  for (const [index, item] of items.entries()) {
    const outcome = await step(acervo, cli, item, `${index + 1} of ${items.length}`, reason);
    tally[outcome]++;
    if (outcome === "quit") break;
  }
  cli.output.print(tally, ({ accepted, rejected }) => {
    const left = items.length - accepted - rejected;
    return `\n${accepted} accepted, ${rejected} rejected, ${left} still waiting.`;
  });
}
