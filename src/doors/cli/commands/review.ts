import { Option } from "commander";
import type { Acervo, Decided, ReviewInput } from "../../../index.js";
import type { Cli, Define } from "../cli.js";
import { renderDecided, renderReview } from "../render/review.js";
import { keyOf } from "../shown-versions.js";
import { commaList, invalid, wholeNumber } from "../values.js";

interface Choices {
  accept?: string[];
  reject?: string[];
  acceptAll?: true;
  rejectAll?: true;
  replacing?: string;
  keeping?: string;
  undo?: string;
  mend?: string;
  keep?: number;
  reason?: string;
}

type ReviewOptions = ReviewInput & Choices & { list?: true };

const EVERYTHING = 1_000_000;

const waiting = (
  acervo: Acervo,
  { type, author, chatter, limit = EVERYTHING, cursor }: ReviewInput,
) => acervo.review.list({ type, author, chatter, limit, cursor });

async function decideInBulk(acervo: Acervo, cli: Cli, options: ReviewOptions): Promise<Decided> {
  const { accept = [], reject = [], acceptAll, rejectAll, replacing, keeping, reason } = options;
  if (!acceptAll && !rejectAll) {
    const seen = cli.seen(acervo, [...accept, ...reject, replacing ?? keeping ?? []].flat());
    return acervo.review.decide({ accept, reject, replacing, keeping, reason, seen });
  }
  const { items } = await waiting(acervo, options);
  const shown = cli.seen(acervo);
  const decided: Decided = { items: [], failed: [] };
  // Each is decided in its own brain, as conversations in two brains may share a ref.
  for (const { ref, brain, fault, path, version, type, kind } of items) {
    if (type === "proposal" && kind === "same_project") {
      cli.output.warn(`${ref} still waits: two projects are joined or kept apart only by its ref.`);
      continue;
    }
    if (fault) {
      cli.output.warn(`${ref} still waits: ${path} is in doubt, and is settled only by its ref.`);
      continue;
    }
    const seen = { [ref]: shown[keyOf({ ref, brain })] ?? version };
    const answer = { [acceptAll ? "accept" : "reject"]: [ref], reason, seen };
    const one = await acervo.brain(brain).review.decide(answer);
    decided.items.push(...one.items);
    decided.failed.push(...one.failed);
  }
  return decided;
}

async function runReview(acervo: Acervo, cli: Cli, options: ReviewOptions): Promise<void> {
  const { mend, keep, undo } = options;
  if (mend || undo || options.accept || options.reject || options.acceptAll || options.rejectAll) {
    const one = mend
      ? await acervo.review.mend(mend, { keep, seen: cli.seen(acervo, [mend]) })
      : undo && (await acervo.review.undo(undo));
    const decided = one ? { items: [one], failed: [] } : await decideInBulk(acervo, cli, options);
    cli.output.print(decided, renderDecided);
    cli.showed(acervo, decided.items);
    cli.failure = decided.failed[0]?.error.code;
    return;
  }
  const page = await waiting(acervo, options);
  if (options.list || !cli.interactive || page.items.length === 0) {
    cli.output.print(page, renderReview);
    cli.showed(acervo, page.items);
    return;
  }
  const { stepThrough } = await import("../review-steps.js");
  await stepThrough(acervo, cli, page.items, options.reason);
}

export const review: Define = (command, cli) => {
  const alone = (flag: string, summary: string, others: string[]) =>
    new Option(flag, summary).conflicts(["accept", "reject", ...others]);
  command
    .addOption(alone("--list", "only list, even on a terminal", ["acceptAll", "rejectAll"]))
    .option("--accept <ref...>", "say yes to these", commaList)
    .option("--reject <ref...>", "say no to these", commaList)
    .addOption(alone("--accept-all", "say yes to all that would be listed", ["rejectAll"]))
    .addOption(alone("--reject-all", "say no to all that would be listed", []))
    .addOption(
      alone("--mend <ref>", "mend a file that is in doubt, and keep the status it gives", [
        "list",
        "acceptAll",
        "rejectAll",
      ]),
    )
    .option("--replacing <ref>", "with one --accept, the record that it replaces")
    .option("--keeping <ref>", "with one --accept, the record that stays in force beside it")
    .addOption(
      alone("--undo <ref>", "take back the last decision on it", [
        "list",
        "acceptAll",
        "rejectAll",
        "mend",
      ]),
    )
    .option("--chatter", "only what is probably chatter")
    .option("--keep <n>", "with --mend, which version of a conflict to keep", wholeNumber)
    .option("--reason <text>", "why, to be kept with each decision")
    .option("--type <type>", "only this type, such as memory, fact or action")
    .option("--author <author>", "only what this agent or person wrote")
    .option("--limit <n>", "how many (default: all)", wholeNumber)
    .option("--cursor <cursor>", "go on from where a list ended")
    .addHelpText(
      "after",
      "\nOn a terminal it steps through with single keys: y yes, n no, e edit, s skip, q quit,\nu undo the last. For an update: r replace, k keep both." +
        "\nWhere evidence changed, yes keeps the record, and no marks it stale or reversed." +
        "\nA decision fails if the item has changed since review or show last printed it.",
    )
    .action(
      cli.action((options: ReviewOptions) => {
        if (
          (options.accept || options.reject) &&
          (options.type || options.author || options.chatter)
        ) {
          throw invalid(
            "--type, --author and --chatter do not apply to refs that are named.",
            "Leave them out, or use --accept-all or --reject-all.",
          );
        }
        if ((options.replacing || options.keeping) && !options.accept)
          throw invalid(
            "--replacing and --keeping go with one record to accept.",
            "Add --accept REF.",
          );
        if (options.keep !== undefined && !options.mend)
          throw invalid("--keep chooses a version for --mend.", "Add --mend REF.");
        return cli.withWorkspace((acervo) => runReview(acervo, cli, options));
      }),
    );
};
