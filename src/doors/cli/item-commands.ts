import type { Command } from "commander";
import { inputsOf, listFilters, type Shape } from "../../calls/sdk/schemas.js";
import type { Acervo, Item, ListInput, Page, Removed, Shown } from "../../index.js";
import type { Cli } from "./cli.js";
import { withFields } from "./field-options.js";
import { withPageOptions } from "./page-options.js";
import { renderChange, renderItems, renderRemoved, renderShown } from "./render/items.js";
import { invalid, oneWay } from "./values.js";

// The verbs that several nouns share.

type Noun = "memories" | "facts" | "actions" | "tasks" | "proposals" | "notes" | "conversations";
type Reason = { reason?: string };

const OTHER_BRAINS = "In a linked project, other brains are listed only with --brain NAME.";

const filterWording = {
  status: "only those with this status",
  type: "only those of this type, which is their kind",
  kind: "only those of this kind",
  category: "<a/b> only those in this folder or below it",
  tags: "only those with this tag (repeatable)",
  pinned: "only pinned ones",
};

/** The filters that something of this noun can pass. */
function filtersOf(noun: Noun): Shape {
  const { pinned, ...ofClaims } = inputsOf(listFilters);
  const { status, kind, category, tags } = ofClaims;
  if (noun === "memories") return { ...ofClaims, pinned };
  if (noun === "facts") return { ...ofClaims, type: kind };
  if (noun === "notes") return { status, category, tags };
  return noun === "conversations" ? { status } : { status, kind };
}

export function addListAndShow(parent: Command, cli: Cli, noun: Noun, nextStep: string): void {
  const list = parent.command("list").description(`List ${noun}, newest first`);
  withFields(list, filtersOf(noun), filterWording);
  withPageOptions(list).action(
    cli.call(
      (acervo, options: ListInput): Promise<Page<Item>> => acervo[noun].list(options),
      (page) => renderItems(page, `No ${noun} found. ${nextStep}\n${OTHER_BRAINS}`),
    ),
  );
  parent
    .command("show <ref>")
    .description("Show one in full")
    .action(cli.call((acervo, ref: string): Promise<Shown> => acervo[noun].show(ref), renderShown));
}

/** A noun's calls that take a ref, each with its help and what is printed once it is done. */
type Verbs<Calls> = { [Name in keyof Calls]?: [summary: string, done: string] };
type Verb = (ref: string, options: Reason & { seen?: Record<string, string> }) => Promise<Item>;

/** The verbs that answer what review showed. */
const ANSWERS = ["confirm", "accept", "approve", "reject"];
/** These are no decisions, and so keep no reason. */
const NO_REASON = ["pin", "unpin"];

export function addVerbs<Of extends Noun | "lessons">(
  parent: Command,
  cli: Cli,
  noun: Of,
  verbs: Verbs<Acervo[Of]>,
): void {
  for (const [name, [summary, done]] of Object.entries(verbs) as [
    keyof Acervo[Of] & string,
    [string, string],
  ][]) {
    const command = parent.command(`${name} <ref>`).description(summary);
    if (!NO_REASON.includes(name))
      command.option("--reason <text>", "why, to be kept with the decision");
    const run = (acervo: Acervo, ref: string, options: Reason) =>
      (acervo[noun][name] as Verb)(ref, {
        ...options,
        ...(ANSWERS.includes(name) && { seen: cli.seen(acervo, [ref]) }),
      });
    command.action(cli.call(run, (item) => renderChange(done, item)));
  }
}

/** The verbs that decide on a source that an agent proposed. */
export const sourceVerbs = (one: string): Verbs<Acervo["notes" | "conversations"]> => ({
  confirm: [`Confirm ${one} that an agent added`, "Confirmed"],
  reject: [`Turn down ${one} that an agent added`, "Rejected"],
});

export function defineRemove(
  command: Command,
  cli: Cli,
  noun?: "memories" | "notes" | "articles" | "conversations",
): void {
  command
    .argument("<ref>")
    .option("--reason <text>", "why (an agent's removal waits for a person, who reads this)")
    .option("-y, --yes", "accepted for scripts; removal never asks")
    .action(
      cli.call(
        (acervo, ref: string, { reason }: Reason): Promise<Removed> =>
          (noun ? acervo[noun].remove : acervo.forget)(ref, { reason }),
        renderRemoved,
      ),
    );
}

export function defineMove(
  command: Command,
  cli: Cli,
  noun?: "memories" | "facts" | "notes",
): void {
  command
    .argument("<ref>")
    .argument("[brain]", "the brain to move it to")
    .option("--to <brain>", "the same, as an option (--brain means this too)")
    .option("--category <a/b>", "the folder to move it to")
    .action(
      cli.action(
        (ref: string, named: string | undefined, options: { to?: string; category?: string }) => {
          const to = oneWay("The brain", named, options.to);
          const place = { brain: to ?? cli.brain, category: options.category };
          if (place.brain === undefined && place.category === undefined) {
            throw invalid("There is nowhere to move it.", "Give --to BRAIN or --category FOLDER.");
          }
          const work = async (acervo: Acervo) => {
            const moved = await cli.changing(acervo, ref, () =>
              (noun ? acervo[noun] : acervo).move(ref, place),
            );
            cli.output.print(moved, (item) => renderChange("Moved", item));
            cli.showed(acervo, [moved]);
          };
          return cli.withWorkspace(work, { brain: to === undefined ? undefined : cli.brain });
        },
      ),
    );
}
