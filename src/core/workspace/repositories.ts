import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod";
import { systemCode } from "../../errors.js";
import { deviceLog, parsedLines } from "../../storage/device-log.js";
import { PROJECTS_ROOT } from "../../storage/layout.js";
import { copyMark, firstCommits, hasWholeHistory, localRemote, remotesOf } from "./git.js";

// A project's `root` is the path at which its repository was first seen. It stays its name wherever
// the repository goes, so nothing stored has to change. A later repository there is `PATH#2`.

const checkoutEntry = z.object({
  path: z.string(),
  root: z.string(),
  mark: z.string().optional(),
  at: z.string().optional(),
  /** Missing while there was no whole history to ask. */
  commits: z.array(z.string()).optional(),
  origin: z.string().optional(),
  remotes: z.array(z.string()),
  /** The project that it was in until its origin differed. */
  left: z.string().optional(),
});

const answerEntry = z.object({
  own: z.string(),
  other: z.string(),
  /** Missing once the answer is taken back. */
  same: z.boolean().optional(),
  /** The links as they were before a yes joined them. */
  links: z.array(z.tuple([z.string(), z.array(z.string()).nullable()])).default([]),
});

export type Checkout = z.output<typeof checkoutEntry>;
export type Answer = z.output<typeof answerEntry>;
type Seen = Omit<Checkout, "root">;

const entriesOf = <T>(schema: z.ZodType<T>, lines: unknown[]) =>
  lines.flatMap((line) => schema.safeParse(line).data ?? []);

const overlap = (a: string[] = [], b: string[] = []) => a.some((one) => b.includes(one));

export const shareCommit = (a: Seen, b: Seen) => overlap(a.commits, b.commits);
export const shareRemote = (a: Seen, b: Seen) => overlap(a.remotes, b.remotes);

/** Whether its folder still holds the copy that was seen there. */
const isLive = ({ path, mark }: Seen) => mark !== undefined && copyMark(path) === mark;

const wasMoved = (seen: Seen, known: Checkout) =>
  seen.mark === known.mark && !isLive(known) && (!known.commits || shareCommit(seen, known));

/** Only `origin` counts: two clients' projects may have one template as their `upstream`. */
function isCopy(seen: Seen, known: Checkout): boolean {
  const { origin, commits } = seen;
  if (seen.path === known.path && origin === known.origin) {
    // It was cloned again in place, or is on a disk that gives no steady mark.
    if (origin === undefined ? !commits && !known.commits : !commits || !known.commits) return true;
  }
  if (!shareCommit(seen, known)) return false;
  if (origin !== undefined) return [known.origin, localRemote(known.path)].includes(origin);
  // With no remote, a copy may be a template's. One that took the original's place and name was moved.
  const hasName = basename(seen.path) === basename(known.path);
  return [...seen.remotes, ...known.remotes].length === 0 && hasName && !isLive(known);
}

/** What the workspace's links say of a folder. */
export interface Surroundings {
  isLinked(folder: string): boolean;
  /** The project or linked folder that it lies in. */
  around(folder: string): string | undefined;
}

/** The repositories that this device has seen, and the linked ones that the workspace lists. */
export class Repositories {
  readonly #dir: string;
  readonly #log: ReturnType<typeof deviceLog>;
  readonly #links: Surroundings | undefined;
  readonly #sought = new Set<string>();
  #size = -1;
  #checkouts: Checkout[] = [];
  #answers: Answer[] = [];

  /** Without `links`, that one repository is another's copy is a guess, and is not noted. */
  constructor(dir: string, listed: string, links: Surroundings | undefined) {
    this.#dir = dir;
    this.#log = deviceLog(dir, "repositories.jsonl", PROJECTS_ROOT);
    this.#links = links;
    for (const entry of entriesOf(checkoutEntry, parsedLines(listed))) {
      const isKnown = (one: Checkout) => one.root === entry.root && one.origin === entry.origin;
      if (!this.checkouts.some(isKnown)) this.#note({ ...entry, mark: undefined });
    }
  }

  #read(): this {
    const size = statSync(this.#log.file, { throwIfNoEntry: false })?.size ?? 0;
    if (size === this.#size) return this;
    const lines = this.#log.read();
    this.#size = size;
    // What this device saw for itself has the last word.
    this.#checkouts = entriesOf(checkoutEntry, lines).sort(
      (a, b) => Number(!!a.mark) - Number(!!b.mark),
    );
    const latest = entriesOf(answerEntry, lines).map(
      (one) => [`${one.own}\0${one.other}`, one] as const,
    );
    this.#answers = [...new Map(latest).values()].filter(({ same }) => same !== undefined);
    return this;
  }

  /** Oldest first. */
  get checkouts(): Checkout[] {
    return this.#read().#checkouts;
  }

  get answers(): Answer[] {
    return this.#read().#answers;
  }

  answer(answer: Answer): void {
    this.#log.append(answer);
  }

  /** The project that a person's answers have made this one a part of, or else itself. */
  joined(root: string, passed: string[] = []): string {
    const into = this.answers.find(({ own, same }) => same && own === root)?.other;
    return into === undefined || passed.includes(into)
      ? root
      : this.joined(into, [...passed, root]);
  }

  /** The latest sighting at each of a project's paths, if that is still of this project. Newest first. */
  #of(root: string): Checkout[] {
    const latest = new Map(this.checkouts.map((one) => [one.path, one]));
    return [...latest.values()].filter((one) => this.joined(one.root) === root).reverse();
  }

  /** Where a project's files are now. */
  checkoutOf(root: string): string | undefined {
    const live = this.#of(root).filter(isLive);
    return (live.find(({ path }) => path === root) ?? live[0])?.path;
  }

  /** Every name under which something of the project may have been stored. */
  namesOf(root: string): string[] {
    const roots = this.checkouts.map((one) => one.root);
    const paths = this.#of(root)
      .filter((one) => !roots.includes(one.path) && (isLive(one) || !existsSync(one.path)))
      .map(({ path }) => path);
    return [...new Set([root, ...roots.filter((one) => this.joined(one) === root), ...paths])];
  }

  /** Where the copy that is at this path has been before. */
  earlierPaths(path: string): string[] {
    const { mark } = this.checkouts.findLast((one) => one.path === path) ?? {};
    return this.checkouts
      .filter((one) => mark && one.mark === mark && one.path !== path)
      .map((one) => one.path);
  }

  /** The copy that a project began with, as it was last seen. */
  original(root: string): Checkout | undefined {
    const all = this.checkouts.filter((one) => one.root === root);
    const first = all.findLast((one) => one.path === all[0]?.path);
    return all.findLast((one) => one.mark === first?.mark);
  }

  /** A sighting with what the repository says now, which is noted if that differs. */
  #current(known: Checkout): Checkout {
    if (!isLive(known)) return known;
    const now = remotesOf(known.path);
    const commits =
      known.commits ?? (hasWholeHistory(known.path) ? firstCommits(known.path) : undefined);
    const isSame =
      commits === known.commits &&
      now.origin === known.origin &&
      `${now.remotes}` === `${known.remotes}`;
    return isSame ? known : this.#note({ ...known, ...now, commits });
  }

  /** Whether a copy still has the origin of the project's original, as one made from a template has not. */
  #belongs(copy: Checkout, root: string): boolean {
    const first = this.original(root);
    if (!first || first.mark === copy.mark) return true;
    const original = this.#current(first);
    const folders = this.checkouts
      .filter((one) => one.root === root)
      .map(({ path }) => localRemote(path));
    return (
      [original.origin, ...folders].includes(copy.origin) || (!original.origin && !isLive(original))
    );
  }

  /** The project of the repository whose main checkout this is. */
  rootOf(path: string): string {
    const mark = copyMark(path);
    if (mark === undefined) return path;
    const before = this.checkouts.findLast((one) => one.path === path);
    if (before?.mark !== mark) {
      // Looking for its like may lead back here, from a clone that lies inside it.
      if (this.#sought.has(path)) return path;
      const commits = hasWholeHistory(path) ? firstCommits(path) : undefined;
      const seen = { path, mark, at: new Date().toISOString(), commits, ...remotesOf(path) };
      this.#sought.add(path);
      let root: string | undefined;
      try {
        root = this.#find(seen);
      } finally {
        this.#sought.delete(path);
      }
      if (root === undefined) return this.#note({ ...seen, root: this.#newRoot(path) }).root;
      if (this.#links) this.#note({ ...seen, root });
      return this.joined(root);
    }
    const now = this.#current(before);
    const { root, left } = now;
    if (!this.#belongs(now, root))
      return this.#note({ ...now, root: this.#newRoot(path), left: root }).root;
    // A remote that was renamed reaches one clone after another.
    const isOpen =
      this.#links?.isLinked(root) === false && !this.answers.some(({ own }) => own === root);
    if (left && isOpen && now.origin && this.#belongs(now, left)) {
      this.answer({ own: root, other: left, same: true, links: [] });
    }
    return this.joined(root);
  }

  #newRoot(path: string): string {
    const roots = new Set(this.checkouts.map(({ root }) => root));
    const wasOthers = this.checkouts.some(
      (one) => one.path === path && one.mark !== copyMark(path),
    );
    let root = wasOthers ? `${path}#2` : path;
    for (let count = 2; roots.has(root); count++) root = `${path}#${count}`;
    return root;
  }

  /** The one project that a newly seen repository surely is. */
  #find(seen: Seen): string | undefined {
    const { path } = seen;
    const latest = [
      ...new Map(this.checkouts.map((one) => [`${one.path}\0${one.mark}`, one])).values(),
    ];
    const moved = latest.findLast((known) => wasMoved(seen, known));
    if (moved) return moved.root;
    const related = latest.filter((known) => known.path === path || shareCommit(seen, known));
    const copies = related
      .map((known) => this.#current(known))
      .filter((known) => isCopy(seen, known));
    const here = copies.findLast((one) => one.path === path);
    if (here) return here.root;
    // A clone that was linked before it was known as one keeps its own brains.
    if (latest.every((one) => one.path !== path) && this.#links?.isLinked(path)) return undefined;
    // A library that two clients' projects hold must carry nothing from one to the other.
    const around = (one: Seen) => this.#links?.around(one.path);
    const peers = copies.filter(
      (one) => this.#belongs({ ...one, ...seen }, one.root) && around(one) === around(seen),
    );
    const [root, another] = new Set(peers.map((one) => this.joined(one.root)));
    return another === undefined && root !== undefined ? peers[0]?.root : undefined;
  }

  /** A read makes no workspace, and works in one that cannot be written. */
  #note(entry: Checkout): Checkout {
    this.#checkouts.push(entry);
    try {
      if (existsSync(this.#dir)) this.#log.append(entry);
    } catch (error) {
      if (!["EACCES", "EPERM", "EROFS", "ENOSPC"].includes(systemCode(error) ?? "")) throw error;
    }
    return entry;
  }

  /** The workspace's list, by which a colleague's clone finds the links of these projects. */
  listOf(roots: string[]): string {
    const lines = [...new Set(roots)].flatMap((root) => {
      const { commits, origin, remotes } = this.original(root) ?? {};
      return commits && origin ? [{ path: root, root, commits, origin, remotes }] : [];
    });
    return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  }
}
