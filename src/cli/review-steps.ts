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

async function edit(acervo: Acervo, item: ReviewItem): Promise<ReviewItem> {
  const noun = editable[item.type];
  const text = await editText(item.text);
  if (!noun || text === undefined) return item;
  const edited = await acervo[noun].edit(item.ref, { text });
  return { ...item, title: edited.title, text: edited.text };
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
      const decided = await acervo.brain(item.brain).review.decide({ ...refs, reason });
      cli.output.print(decided, renderDecided);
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
