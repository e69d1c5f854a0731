import { AcervoError } from "../errors.js";
import type { Acervo, ReviewItem } from "../index.js";
import type { Cli } from "./cli.js";
import { editText, readKey } from "./prompts.js";
import { lines } from "./render/layout.js";
import { renderDecided, renderWaiting } from "./render/review.js";
import { style } from "./render/style.js";

type Outcome = "accepted" | "rejected" | "skipped" | "quit";

const editable: Partial<Record<ReviewItem["type"], "memories" | "notes">> = {
  memory: "memories",
  note: "notes",
};

function choicesFor(item: ReviewItem): Record<string, string> {
  const changed = item.waitsFor === "evidence";
  const ending = item.type === "fact" ? "no, reverse it" : "no, mark it stale";
  return {
    y: changed ? "yes, keep it" : "yes",
    n: changed ? ending : "no",
    ...(editable[item.type] && { e: "edit" }),
    s: "skip",
    q: "quit",
  };
}

/** The item as it is now. Undefined if it no longer waits. */
async function reread(acervo: Acervo, { ref, brain }: ReviewItem): Promise<ReviewItem | undefined> {
  return (await acervo.brain(brain).review.list({ ref })).items[0];
}

async function edit(acervo: Acervo, item: ReviewItem): Promise<ReviewItem> {
  const noun = editable[item.type];
  const text = await editText(item.text);
  if (!noun || text === undefined) return item;
  await acervo.brain(item.brain)[noun].edit(item.ref, { text });
  return (await reread(acervo, item)) ?? item;
}

async function step(acervo: Acervo, cli: Cli, first: ReviewItem, place: string, reason?: string) {
  for (let item = first; ; ) {
    const choices = choicesFor(item);
    const keys = Object.entries(choices).map(([key, does]) => `${style.bold(`[${key}]`)} ${does}`);
    cli.output.print(item, (shown) => lines("", renderWaiting(shown, place), "", keys.join("  ")));
    const key = (await readKey(Object.keys(choices))) ?? "q";
    if (key === "q") return "quit";
    if (key === "s") return "skipped";
    try {
      if (key === "e") {
        item = await edit(acervo, item);
        continue;
      }
      const refs = { [key === "y" ? "accept" : "reject"]: [item.ref] };
      const seen = { [item.ref]: item.version };
      const decided = await acervo.brain(item.brain).review.decide({ ...refs, seen, reason });
      cli.output.print(decided, renderDecided);
      const now = decided.failed.length > 0 ? await reread(acervo, item) : undefined;
      if (now && now.version !== item.version) {
        item = now;
        continue;
      }
      cli.failure ??= decided.failed[0]?.error.code;
      if (decided.failed.length > 0) return "skipped";
      return key === "y" ? "accepted" : "rejected";
    } catch (error) {
      // One edit that is refused must not end the whole review.
      if (!(error instanceof AcervoError)) throw error;
      cli.output.fail(error);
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
