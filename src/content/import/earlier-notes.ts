import { statSync } from "node:fs";
import { mayReview } from "../../core/access/brain-rights.js";
import { visibleBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { Fields } from "../../core/formats/front-matter-fields.js";
import { asMap, contentHash, ownFieldsOf } from "../../core/formats/note-text.js";
import type { Status, StoredItem } from "../../core/items/item.js";
import { type ItemQuery, readItems } from "../../core/items/lookup.js";
import { systemCode } from "../../errors.js";
import { decodeText } from "../../text/decode.js";
import { formsOfPath } from "../../text/hidden-path.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import { pathKey } from "../notes/attachment-links.js";
import type { Draft, Wording } from "./note-draft.js";

/** A note that is there already. */
export interface Earlier {
  item: StoredItem;
  text: string;
  hash: string;
  own: Record<string, unknown>;
  /** What the last import left under `imported`. */
  stamp: Fields;
  isEdited: boolean;
}

export interface Match {
  earlier: Earlier;
  /** Set if the note came from this very source, and not only from one of its name. */
  isCertain: boolean;
}

interface Scope {
  session: Session;
  brain: string;
  type: "note" | "article";
  /** The folder of the workspace that new notes go into. */
  folder: string;
  /** The name of the imported folder or archive, or "". */
  tree: string;
  /** Set if the caller named the folder. */
  isPlaced: boolean;
}

/** No import replaces what waits for a decision, or was turned down. */
export const REPLACEABLE: Status[] = ["confirmed", "draft", "published"];

/** An upload is known only by its name, and the next invoice.pdf may be another client's. */
export const isUpload = (from: string) => from.startsWith("upload:");

/** Unless its sender said where it is from, as a device does that imports into a remote brain. */
export const isTracedUpload = (from: string) => /^upload:[\da-f]{16}/.test(from);

/** A path through an archive is there for as long as the archive is. */
function isPresent(from: string): boolean {
  try {
    statSync(from);
    return true;
  } catch (error) {
    return systemCode(error) !== "ENOENT";
  }
}

const namesIn = (from: string) => pathKey(from.replace(/^upload:[\da-f]*\/?/, "")).split(/[\\/]/);
const joined = (names: string[]) => `/${names.join("/")}`;

/** Whether the note reads as this wording does, apart from the links that its import mended. */
export const holds = ({ hash, stamp, isEdited }: Earlier, wording: Wording) =>
  hash === wording.hash || (!isEdited && stamp.text("source") === wording.hash);

export function hasBodyOf({ text }: Earlier, { markdown }: Wording): boolean {
  const body = parseMarkdown(text).body.trim();
  return body !== "" && body === parseMarkdown(markdown).body.trim();
}

/** Whether the source is as it was when it was last imported. */
export function cameFrom({ stamp }: Earlier, { safe, original }: Draft): boolean {
  const hash = stamp.text("source") ?? stamp.text("hash");
  return hash === safe.hash || hash === original.hash;
}

/** Whether the file has nothing that the note lacks or once had. */
export function isSameFile(earlier: Earlier, draft: Draft): boolean {
  const known = earlier.stamp.list("attachments");
  const isKnown = draft.attachments.every((file) => !file.keepsPlace || known.includes(file.hash));
  const isHeld = (wording: Wording) =>
    holds(earlier, wording) || (earlier.isEdited && hasBodyOf(earlier, wording));
  const isSame = cameFrom(earlier, draft) || [draft.safe, draft.original].some(isHeld);
  return isSame && (isKnown || known.length === 0);
}

export async function readEarlier(session: Session, item: StoredItem) {
  const document = await session.workspace.engine.documents.read(item.path);
  if (!document) return undefined;
  const text = decodeText(document.bytes);
  const own = ownFieldsOf(text);
  const stamp = new Fields(asMap(own.imported));
  const hash = contentHash(text);
  return { item, text, hash, own, stamp, isEdited: hash !== stamp.text("hash") } satisfies Earlier;
}

/** Finds what one import's files became before, or may be newer versions of. */
export class EarlierNotes {
  readonly #scope: Scope;
  /** The brains that a note is followed into. Another person's is never among them. */
  readonly #open = new Set<string>();
  /** The notes from before this import, by the file name of their source and by their own path. */
  readonly #byName = new Map<string, { path: string; source: string; wasUploaded: boolean }[]>();
  readonly #byPath = new Map<string, string>();
  /** Where the imported folder used to be, as far as is known. */
  readonly #formerRoots = new Set<string>();

  private constructor(scope: Scope) {
    this.#scope = scope;
  }

  static async of(scope: Scope): Promise<EarlierNotes> {
    const notes = new EarlierNotes(scope);
    const { session, brain, type } = scope;
    notes.#open.add(brain);
    for (const { name } of await visibleBrains(session)) {
      if (await mayReview(session, name)) notes.#open.add(name);
    }
    const rows = await (await session.store.items([...notes.#open]))
      .leftJoin("labels", (join) =>
        join.onRef("labels.item", "=", "items.id").on("labels.kind", "=", "origin"),
      )
      .select(["items.path", "labels.value as from"])
      .where("items.type", "=", type)
      .where("items.status", "in", REPLACEABLE)
      .execute();
    for (const { path, from } of rows) {
      notes.#byPath.set(pathKey(path), path);
      if (from === null) continue;
      const name = namesIn(from).at(-1) ?? "";
      const namesakes = notes.#byName.get(name) ?? [];
      notes.#byName.set(name, namesakes);
      namesakes.push({ path, source: joined(namesIn(from)), wasUploaded: isUpload(from) });
    }
    return notes;
  }

  /** The notes of this brain among these, and then those that were moved out of it. */
  async #read(query: ItemQuery): Promise<Earlier[]> {
    const { session, brain } = this.#scope;
    const here: Earlier[] = [];
    const elsewhere: Earlier[] = [];
    for (const item of (await readItems(query)).filter((one) => this.#open.has(one.brain))) {
      const earlier = await readEarlier(session, item);
      if (earlier && item.brain === brain) here.push(earlier);
      else if (earlier?.stamp.text("brain") === brain) elsewhere.push(earlier);
    }
    return [...here, ...elsewhere];
  }

  async #at(path: string | undefined): Promise<Earlier[]> {
    if (path === undefined) return [];
    return this.#read((await this.#scope.session.store.items()).where("path", "=", path));
  }

  #inPlaceOf(draft: Draft): Promise<Earlier[]> {
    return this.#at(this.#byPath.get(pathKey(`${this.#scope.folder}/${draft.stem}.md`)));
  }

  /** The note that this source became, wherever it has been moved since. */
  async #byOrigin(draft: Draft, from: string): Promise<Earlier | undefined> {
    const query = (await this.#scope.session.store.items())
      .innerJoin("labels", "labels.item", "items.id")
      .where("labels.kind", "=", "origin")
      .where("labels.value", "in", formsOfPath(from))
      .where("items.type", "=", this.#scope.type)
      .orderBy("items.clash")
      .orderBy("items.path");
    const notes = await this.#read(query);
    // Keeping both leaves an edited note and an untouched one, which later imports follow.
    const untouched = notes.filter((one) => !one.isEdited && REPLACEABLE.includes(one.item.status));
    return untouched[0] ?? notes.find((note) => cameFrom(note, draft)) ?? notes[0];
  }

  /** The same content under the same name, from a place that is gone: its source has been moved. */
  async #moved(draft: Draft): Promise<Earlier | undefined> {
    const [earlier] = await this.#inPlaceOf(draft);
    const from = earlier?.stamp.text("from");
    if (!earlier || !from || !cameFrom(earlier, draft)) return undefined;
    // A path that was redacted cannot be looked for.
    return /#[\da-f]{16}$/.test(from) || isPresent(from) ? undefined : earlier;
  }

  /** Notes that came from a file of this name, or are where it would go. The likeliest is first. */
  async #namesakes(draft: Draft): Promise<Earlier[]> {
    const names = namesIn(draft.from);
    const depth = draft.path.split("/").length;
    // Many folders have a README, so in a folder the folder's name must agree too.
    const { tree } = this.#scope;
    const isInTree = tree !== "" && names.at(-depth - 1)?.startsWith(pathKey(tree));
    const tail = joined(names.slice(isInTree ? -depth - 1 : -depth));
    const found = await this.#inPlaceOf(draft);
    const inPlace = found[0]?.item.path;
    const whole = joined(names);
    for (const { path, source, wasUploaded } of this.#byName.get(names.at(-1) ?? "") ?? []) {
      const isAlike = source.endsWith(tail) || (wasUploaded && whole.endsWith(source));
      if (isAlike && path !== inPlace) found.push(...(await this.#at(path)));
    }
    const rank = ({ item, stamp }: Earlier) =>
      `${Number(stamp.text("from") === draft.from)}${Number(item.brain === this.#scope.brain)}${item.updated}`;
    return found.sort((a, b) => (rank(a) < rank(b) ? 1 : -1));
  }

  async #similar(draft: Draft, named: string[]): Promise<Earlier | undefined> {
    const { folder, isPlaced } = this.#scope;
    const notes = await this.#namesakes(draft);
    const isWhereAsked = ({ item, stamp }: Earlier) =>
      !isPlaced || stamp.text("from") === draft.from || item.path.startsWith(`${folder}/`);
    // Two folders on a disk are two sources even where they agree, unless one replaced the other.
    const isThisFile = (note: Earlier) =>
      isUpload(draft.from) ||
      (note.isEdited && [draft.safe, draft.original].some((one) => hasBodyOf(note, one)));
    const same = notes.filter((note) => isSameFile(note, draft));
    if (same.length > 0) return same.find((note) => isWhereAsked(note) && isThisFile(note));
    return notes.find(({ item }) => named.includes(item.ref)) ?? notes.find(isWhereAsked);
  }

  /** `named` are the refs that the caller chose to replace. */
  async match(drafts: Draft[], named: string[] = []): Promise<Map<Draft, Match>> {
    const found = new Map<Draft, Match>();
    const tailOf = (draft: Draft) => draft.from.slice(-draft.path.length);
    for (const draft of drafts.filter(({ from }) => isTracedUpload(from))) {
      const earlier = await this.#byOrigin(draft, draft.from);
      if (earlier) found.set(draft, { earlier, isCertain: true });
    }
    const lasting = drafts.filter(({ from }) => !isUpload(from));
    for (const draft of lasting) {
      const earlier = (await this.#byOrigin(draft, draft.from)) ?? (await this.#moved(draft));
      if (!earlier) continue;
      found.set(draft, { earlier, isCertain: true });
      // Files that are the same show where their folder was, and so which notes the others became.
      const from = earlier.stamp.text("from") ?? "";
      if (from !== draft.from && from.endsWith(tailOf(draft)) && !isUpload(from)) {
        this.#formerRoots.add(from.slice(0, -draft.path.length));
      }
    }
    for (const root of this.#formerRoots) {
      for (const draft of lasting.filter((waiting) => !found.has(waiting))) {
        const from = root + tailOf(draft);
        const earlier = isPresent(from) ? undefined : await this.#byOrigin(draft, from);
        if (earlier) found.set(draft, { earlier, isCertain: true });
      }
    }
    for (const draft of drafts.filter((waiting) => !found.has(waiting))) {
      const earlier = await this.#similar(draft, named);
      if (earlier) found.set(draft, { earlier, isCertain: false });
    }
    return found;
  }
}
