import { posix } from "node:path";
import type { Session } from "../../core/access/session.js";
import { publishedPath } from "../../core/formats/article-file.js";
import { formatAt } from "../../core/formats/formats.js";
import { stillAsImported } from "../../core/formats/note-text.js";
import { fingerprintOf } from "../../core/items/gist.js";
import type { Citation, StoredItem } from "../../core/items/item.js";
import { namesOfPath } from "../../core/items/link-names.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder, isMarkdown } from "../../storage/layout.js";
import { decodeText, encodeLike } from "../../text/decode.js";
import { findLinks } from "../../text/links.js";
import { asDestination, relativeTarget, replaceLinks } from "../../text/replace-links.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { linkName, wikilinkName } from "../../text/wikilink.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { attachmentsNear } from "../notes/attachment.js";
import type { Edit } from "./item-edits.js";
import { afterEdit, editItem, freePath, type OpenItem, openItem } from "./item-edits.js";
import { meant, namesakes, pointingAt } from "./link-targets.js";

type Place = Pick<StoredItem, "brain" | "path"> & { title?: string };

/** A message is kept word for word. */
const REWRITTEN = ["note", "article", "memory", "fact"];

const route = (from: Place, to: string) =>
  asDestination(posix.relative(posix.dirname(`/${from.path}`), `/${to}`));

const newNamesOf = ({ title, path }: Place) =>
  title ? [linkName(title), ...namesOfPath(path)] : [];

const asLabel = (title: string) =>
  title.replaceAll("[", "(").replaceAll("]", ")").replaceAll("|", "/");

/** Some moves, and what they change in the files around them. */
class Relinker {
  readonly copies: Change[] = [];
  readonly #session: Session;
  /** Where each file goes, by the path that it has now. */
  readonly #moves: Map<string, Place>;
  /** The new titles that a link can give as they are. */
  readonly #freeTitles: Set<string>;
  /** Names that a retitled item takes, and that links may give for another. */
  readonly #newNames: Set<string>;

  constructor(session: Session, moves: Map<string, Place>, freeTitles: Set<string>) {
    this.#freeTitles = freeTitles;
    this.#session = session;
    this.#moves = moves;
    this.#newNames = new Set([...moves.values()].flatMap(newNamesOf));
  }

  #after = (item: StoredItem): Place => this.#moves.get(item.path) ?? item;

  /** The file's text, with its links leading where they led before the move. */
  async relinked({ item, bytes }: OpenItem): Promise<string> {
    const text = decodeText(bytes);
    const here = this.#after(item);
    const targets = new Map<string, { target: StoredItem; isOnly: boolean }>();
    for (const name of findLinks(text).map(linkName)) {
      const items = await namesakes(this.#session, item.brain, name);
      const target = meant(items, name, item.path);
      const isContested = this.#newNames.has(name);
      if (target && (here !== item || isContested || this.#moves.has(target.path))) {
        targets.set(name, { target, isOnly: items.length === 1 && !isContested });
      }
    }
    const files = here === item ? new Map<string, string>() : await this.#attachments(item, text);
    const renamed =
      here.brain === item.brain ? new Map<string, string>() : await this.#embeds(item, text);
    const destination = (written: string) => {
      const { path = "", fragment = "" } = relativeTarget(written) ?? {};
      const target = isMarkdown(path) ? targets.get(linkName(path))?.target : undefined;
      if (target && this.#after(target).brain !== here.brain) return target.ref;
      const to = target ? this.#after(target).path : files.get(path);
      return to && route(here, to) + fragment;
    };
    const wikilink = (written: string, hasMore: boolean) => {
      const name = linkName(written);
      const { target, isOnly } = targets.get(name) ?? {};
      if (!target) return renamed.get(written);
      const { brain, path, title = target.title } = this.#after(target);
      const byRef = hasMore ? target.ref : `${target.ref}|${written}`;
      if (brain !== here.brain) return byRef;
      const had = [linkName(target.title), ...namesOfPath(target.path)];
      const has = [linkName(title), ...namesOfPath(path)];
      const isLost = had.includes(name) && !has.includes(name);
      if (isOnly && !isLost) return undefined;
      const whole = path.split("/").slice(3).join("/").replace(/\.md$/i, "");
      if (title === target.title && this.#newNames.has(linkName(whole))) return byRef;
      if (title === target.title) return whole;
      if (this.#freeTitles.has(title)) return title;
      return hasMore ? whole : `${whole}|${asLabel(title)}`;
    };
    // A label that only gives the title follows it.
    const label = (written: string, shown: string) => {
      const { target } = targets.get(linkName(written)) ?? {};
      const title = target && this.#after(target).title;
      return title && shown === asLabel(target.title) ? asLabel(title) : undefined;
    };
    // In front matter a link stands inside a value, which a quote or a colon of a new name would break.
    const inValue = (written: string, hasMore: boolean) => {
      const link = wikilink(written, hasMore);
      const ref = targets.get(linkName(written))?.target.ref;
      return ref && link && /["'\\]|: | #/.test(link) && !link.startsWith(ref) ? ref : link;
    };
    const { body } = parseMarkdown(text);
    const head = text.slice(0, text.length - body.length);
    return (
      replaceLinks(head, { destination, wikilink: inValue }) +
      replaceLinks(body, { destination, wikilink, label })
    );
  }

  /** Where a file of the moved item's brain is afterwards. Another brain gets a copy. */
  async #carry(moved: StoredItem, path: string): Promise<string | undefined> {
    const { documents } = this.#session.workspace.engine;
    const home = `${brainFolder(moved.brain)}/`;
    if (isMarkdown(path) || !path.startsWith(home) || path.includes("\0")) return undefined;
    const file = await documents.read(path, limits.attachmentBytes);
    if (!file) return undefined;
    let to = `${brainFolder(this.#after(moved).brain)}/${path.slice(home.length)}`;
    const held = to === path ? file : await documents.read(to, limits.attachmentBytes);
    const differs = held !== undefined && Buffer.compare(held.bytes, file.bytes) !== 0;
    if (differs) to = to.replace(/[^/]+$/, (name) => `${moved.ref.slice(-6)}-${name}`);
    const isCopied = this.copies.some((copy) => copy.path === to);
    if ((!held || differs) && !isCopied) {
      this.copies.push({ kind: "write", path: to, content: file.bytes });
    }
    return to;
  }

  /** Where each file that the moved one links to is afterwards. */
  async #attachments(moved: StoredItem, text: string): Promise<Map<string, string>> {
    const written = new Set<string>();
    replaceLinks(text, { destination: (to) => void written.add(relativeTarget(to)?.path ?? "") });
    const files = new Map<string, string>();
    for (const link of written) {
      const to = await this.#carry(moved, posix.join(posix.dirname(moved.path), link));
      if (to) files.set(link, to);
    }
    return files;
  }

  /** The new names of files in wikilinks, where the other brain has another file of that name. */
  async #embeds(moved: StoredItem, text: string): Promise<Map<string, string>> {
    const written = new Set<string>();
    replaceLinks(text, { wikilink: (name) => void written.add(name) });
    const names = new Map<string, string>();
    if (written.size === 0) return names;
    const finder = await attachmentsNear(this.#session.workspace.engine.documents, moved);
    for (const link of written) {
      const [path] = finder.meant(moved.path, link);
      const to = path && (await this.#carry(moved, path));
      if (to && posix.basename(to) !== posix.basename(path)) names.set(link, posix.basename(to));
    }
    return names;
  }
}

/** Whether a wikilink that gives the title would lead to this item alone. */
async function isFreeTitle(session: Session, item: StoredItem, title: string): Promise<boolean> {
  if (/[[\]`]|^\w+:/.test(title) || wikilinkName(title) !== title) return false;
  const others = await namesakes(session, item.brain, linkName(title));
  return others.every(({ path }) => path === item.path);
}

/** Mends the links of an article's published copy too, so that the change is no draft. */
async function relinkedCopy({ workspace }: Session, relinker: Relinker, open: OpenItem) {
  const path = publishedPath(open.item);
  const copy = await workspace.engine.documents.read(path);
  if (!copy) return undefined;
  const text = await relinker.relinked({ ...open, bytes: copy.bytes });
  const written = decodeText(copy.bytes);
  if (text === written) return undefined;
  return { path, bytes: Buffer.from(encodeLike(stillAsImported(written, text), copy.bytes)) };
}

/**
 * The changes that move or retitle items, with the links to and from them, and the evidence citing them. They
 * are worked out together because the files may link to each other.
 */
export async function moveWithLinks(session: Session, moves: { open: OpenItem; to: Place }[]) {
  const places = new Map(moves.map(({ open, to }) => [open.item.path, to]));
  const freeTitles = new Set<string>();
  for (const { open, to } of moves) {
    if (to.title && (await isFreeTitle(session, open.item, to.title))) freeTitles.add(to.title);
  }
  const relinker = new Relinker(session, places, freeTitles);
  const edited = new Map(moves.map(({ open }) => [open.item.path, open]));
  const current = async (known: StoredItem) =>
    edited.get(known.path) ?? (await openItem(session.workspace, known));
  const sources = new Map<string, StoredItem>();
  for (const { open, to } of moves) {
    const { item, aliases = [] } = open;
    const names = [
      ...namesOfPath(item.path),
      ...[item.title, ...aliases].map(linkName),
      ...newNamesOf(to),
    ];
    for (const source of [item, ...(await pointingAt(session, "wikilink", names))]) {
      // Whoever moves an article writes its published copy, which a new title replaces whole.
      const place = source.type === "article" ? places.get(source.path) : undefined;
      const isMovedArticle = place && !place.title;
      if (source.brain === item.brain && REWRITTEN.includes(source.type) && !isMovedArticle)
        sources.set(source.path, source);
    }
  }

  for (const source of sources.values()) {
    const before = await current(source);
    const text = await relinker.relinked(before);
    const written = decodeText(before.bytes);
    const copy =
      source.type === "article" && !places.has(source.path)
        ? await relinkedCopy(session, relinker, before)
        : undefined;
    if (copy) relinker.copies.push({ kind: "write", path: copy.path, content: copy.bytes });
    if (text === written && !copy) continue;
    const bytes = Buffer.from(encodeLike(stillAsImported(written, text), before.bytes));
    edited.set(source.path, { ...before, bytes });

    // What a source says has not changed, so evidence that held still holds.
    const was = fingerprintOf(before.item.text);
    const read = { bytes: copy?.bytes ?? bytes, stamp: "", modified: 0 };
    const now =
      source.hasDraft && !copy
        ? before.item.text
        : (formatAt(source.path)?.parse(read).item.text ?? "");
    for (const record of await pointingAt(session, "evidence", [source.ref])) {
      // Accepting a proposal is what moves the files, and it writes its own.
      if (record.type === "proposal") continue;
      const citing = await current(record);
      const evidence: Citation[] = [];
      for (const cited of citing.item.evidence) {
        if (cited.ref !== source.ref) evidence.push(cited);
        else {
          const quote =
            cited.quote &&
            (await relinker.relinked({ ...before, bytes: Buffer.from(cited.quote) }));
          const fingerprint = cited.fingerprint === was ? fingerprintOf(now) : cited.fingerprint;
          evidence.push({ ...cited, quote, fingerprint });
        }
      }
      const [change] = citing.problem ? [] : editItem(citing, { fields: { evidence } });
      if (change?.kind !== "write") continue;
      const next = { item: { ...citing.item, evidence }, bytes: Buffer.from(change.content) };
      edited.set(record.path, { ...citing, ...next });
    }
  }
  const changes = [...edited].flatMap(([path, file]): Change[] =>
    places.has(path)
      ? editItem(file, { path: places.get(path)?.path })
      : [{ kind: "write", path, content: file.bytes }],
  );
  return [...relinker.copies, ...changes];
}

/** The changes of an edit. A new title takes along the links, and a file that was named after the old. */
export async function editWithLinks(session: Session, open: OpenItem, edit: Edit) {
  // Links give an article's published title, and not its draft's.
  const linked =
    open.item.type === "article" ? await requireItem(session, open.item.ref) : open.item;
  const item = { ...open.item, title: linked.title };
  const title = edit.plain?.title;
  // Links lead to a note, and not to a proposed version of it.
  const isVersion = item.status === "proposed" && item.supersedes !== undefined;
  if (isVersion || typeof title !== "string" || linkName(title) === linkName(item.title))
    return { path: item.path, changes: editItem(open, edit) };
  const { dir, name } = posix.parse(item.path);
  const id = idOf(item.ref);
  const stem = name.replace(`-${id}`, "");
  const isNamed = stem === titleSlug(item.title) || linkName(stem) === linkName(item.title);
  const renames = isNamed && titleSlug(title) !== stem.toLowerCase();
  const path = renames ? await freePath(session.workspace, dir, titleSlug(title), id) : item.path;
  const edited = afterEdit({ ...open, item }, edit);
  const to = { brain: item.brain, path, title };
  return { path, changes: await moveWithLinks(session, [{ open: edited, to }]) };
}
