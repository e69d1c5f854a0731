import type { Links } from "../../../index.js";
import type { Define } from "../cli.js";
import { defineMove, defineRemove } from "../item-commands.js";
import { renderShown } from "../render/items.js";
import { lines, section, table } from "../render/layout.js";
import { style } from "../render/style.js";

function renderLinks({ ref, outgoing, incoming }: Links): string {
  if (outgoing.length + incoming.length === 0) {
    return `Nothing links to or from ${ref}. Link records with --link REF or [[a wikilink]].`;
  }
  const rows = (list: Links["outgoing"]) =>
    table(
      list.map((link) => [
        style.dim(link.relation),
        style.cyan(link.ref),
        link.missing ? style.red("missing") : (link.title ?? ""),
      ]),
    );
  return lines(
    style.cyan(ref),
    section("Links to", rows(outgoing)),
    section("Linked from", rows(incoming)),
  );
}

export const show: Define = (command, cli) => {
  command
    .argument("<ref>", "such as memory:k3v9x2ab, k3v9, msg:s1/m1 or file:src/a.ts#L10-24")
    .action(cli.call((acervo, ref: string) => acervo.show(ref), renderShown));
};

export const links: Define = (command, cli) => {
  command
    .argument("<ref>")
    .action(cli.call((acervo, ref: string) => acervo.links(ref), renderLinks));
};

export const forget: Define = (command, cli) => defineRemove(command, cli);

export const move: Define = (command, cli) => defineMove(command, cli);
