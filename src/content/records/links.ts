import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { Item, StoredItem } from "../../core/items/item.js";
import { findItem, requireItem } from "../../core/items/lookup.js";
import { idOf, isGeneratedId, isLabel, isUrl, labelName, splitRef } from "../../core/items/refs.js";
import { refField, refInput } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { linkName } from "../../text/wikilink.js";
import { EvidenceCheck } from "./evidence-check.js";
import { findMessage } from "./find-message.js";
import { linksTo, meant, namesakes } from "./link-targets.js";

export interface Link extends Partial<Pick<Item, "title" | "type" | "brain" | "status">> {
  relation: "link" | "evidence" | "supersedes" | "target" | "subject";
  /** For a wikilink that leads nowhere, the name in it. */
  ref: string;
  missing?: true;
}

export interface Links {
  ref: string;
  outgoing: Link[];
  incoming: Link[];
}

type Kind = Link["relation"] | "wikilink";

/** A URL, a label, or a part of something: lines of a file, a message or a step. */
const namesNoItem = (ref: string) =>
  isUrl(ref) || isLabel(ref) || ["file", "msg", "step"].includes(splitRef(ref).type ?? "");

function linkTo(kind: Kind, { ref, title, type, brain, status }: StoredItem): Link {
  return { relation: kind === "wikilink" ? "link" : kind, ref, title, type, brain, status };
}

async function named(
  session: Session,
  from: StoredItem,
  name: string,
): Promise<StoredItem | undefined> {
  const item = meant(await namesakes(session, from.brain, name), name, from.path);
  if (item) return item;
  if (isGeneratedId(name) || (splitRef(name).type && !namesNoItem(name)))
    return findItem(session, name);
  // No title has this "#", so it starts a heading after all.
  return name.includes("#") ? named(session, from, name.replace(/\s*#.*/, "")) : undefined;
}

const rowOf = async (session: Session, { path }: StoredItem) =>
  (await session.storeIn(session.workspace.holding(path)).itemsForChecks()).where(
    "path",
    "=",
    path,
  );

async function outgoing(session: Session, item: StoredItem): Promise<Link[]> {
  const rows = await (await rowOf(session, item))
    .innerJoin("links", "links.item", "items.id")
    .select(["links.kind", "links.target"])
    .orderBy("links.kind")
    .orderBy("links.target")
    .execute();
  const links: Link[] = [];
  for (const { kind, target } of rows) {
    const relation = kind === "wikilink" ? "link" : kind;
    const outside = namesNoItem(target) || (!splitRef(target).type && kind !== "wikilink");
    const found = outside
      ? undefined
      : await (kind === "wikilink"
          ? named(session, item, target)
          : findItem(session.with({ brain: item.brain }), target));
    links.push(
      found ? linkTo(kind, found) : { relation, ref: target, ...(!outside && { missing: true }) },
    );
  }
  return links;
}

async function incoming(session: Session, ref: string, item?: StoredItem): Promise<Link[]> {
  const names = item
    ? await (await rowOf(session, item))
        .innerJoin("labels", "labels.item", "items.id")
        .select("labels.value")
        .where("labels.kind", "=", "name")
        .execute()
    : [];
  const own = item ? [idOf(ref), ...names.map((row) => row.value)] : [];
  if (isLabel(ref)) own.push(labelName(ref));
  // Evidence may cite some lines of a file, or one message of a conversation.
  const part = item?.type === "conversation" ? `msg:${idOf(ref)}/` : `${ref}#`;
  const rows = await linksTo(session, [ref, ...own], part);
  const check = new EvidenceCheck(session);
  const links: Link[] = [];
  for (const { kind, target, from } of rows) {
    if (kind === "wikilink" && from.brain !== item?.brain) continue;
    if (item && own.includes(target) && (await named(session, from, target))?.path !== item.path) {
      continue;
    }
    // Another conversation may have this one's id in another brain, or begin with it and a slash.
    if (kind === "evidence" && item?.type === "conversation") {
      const cited = (await check.of(from)).find(({ citation }) => citation.ref === target);
      if (cited?.source?.item && cited.source.item.path !== item.path) continue;
    }
    links.push(linkTo(kind, from));
  }
  return links;
}

const distinct = (links: Link[]) => [
  ...new Map(links.map((link) => [`${link.relation} ${link.ref}`, link])).values(),
];

export const backlinksOf = async (session: Session, item: StoredItem) =>
  distinct(await incoming(session, item.ref, item));

/** What a ref points to, and what points to it. */
export const linksOf = operation({
  input: refInput,
  access: { agentsToo: "read" },
  async run(session, { ref }): Promise<Links> {
    const { type, id } = splitRef(ref);
    if (namesNoItem(ref)) {
      const found = type === "msg" ? await findMessage(session, id) : undefined;
      const behind = (found?.message.summarizes ?? []).map(
        (original): Link => ({ relation: "evidence", ref: original }),
      );
      return {
        ref,
        outgoing: found ? [linkTo("link", found.conversation), ...behind] : [],
        incoming: distinct(await incoming(session, ref)),
      };
    }
    const item = await requireItem(session, ref);
    return {
      ref: item.ref,
      outgoing: distinct(await outgoing(session, item)),
      incoming: await backlinksOf(session, item),
    };
  },
});

/** Where a link in an item's text leads, given its target as written. */
export const followLink = operation({
  input: refInput.extend({ link: refField }),
  access: { agentsToo: "read" },
  async run(session, { ref, link }): Promise<Link> {
    const found = await named(session, await requireItem(session, ref), linkName(link));
    if (found) return linkTo("link", found);
    throw new AcervoError(
      "not_found",
      `Nothing in this brain is called "${link}".`,
      "Check the link's spelling, or write a note with that title.",
    );
  },
});
