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
  remotes: z.array(z.string()),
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

/** Only `origin` counts: two clients' projects may have one template as their `upstream`. */
function isSame(seen: Seen, known: Checkout): boolean {
  const [origin] = seen.remotes;
  if (seen.mark === known.mark && !isLive(known)) return !known.commits || shareCommit(seen, known);
  if (!shareCommit(seen, known)) return false;
  if (origin !== undefined) return [known.remotes[0], localRemote(known.path)].includes(origin);
  // With no remote, a copy may be a template's. One that took the original's place and name was moved.
  const hasName = basename(seen.path) === basename(known.path);
  return known.remotes.length === 0 && hasName && !isLive(known);
}

/** The repositories that this device has seen, and the linked ones that the workspace lists. */
export class Repositories {
  readonly #dir: string;
  readonly #log: ReturnType<typeof deviceLog>;
  readonly #isLinked: (folder: string) => boolean;
  #size = -1;
  #checkouts: Checkout[] = [];
  #answers: Answer[] = [];

  constructor(dir: string, listed: string, isLinked: (folder: string) => boolean) {
    this.#dir = dir;
    this.#log = deviceLog(dir, "repositories.jsonl", PROJECTS_ROOT);
    this.#isLinked = isLinked;
    for (const entry of entriesOf(checkoutEntry, parsedLines(listed))) {
      const isKnown = (one: Checkout) =>
        one.root === entry.root && one.remotes[0] === entry.remotes[0];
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

  /** The project of the repository whose main checkout this is. */
  rootOf(path: string): string {
    const mark = copyMark(path);
    if (mark === undefined) return path;
    const before = this.checkouts.findLast((one) => one.path === path);
    const kept = before?.mark === mark ? before : undefined;
    const remotes = remotesOf(path);
    const commits = kept?.commits ?? (hasWholeHistory(path) ? firstCommits(path) : undefined);
    if (kept && kept.commits === commits && kept.remotes.join() === remotes.join()) {
      return this.joined(kept.root);
    }
    const seen = { path, mark, at: new Date().toISOString(), commits, remotes };
    const entry = {
      ...seen,
      root: kept && !this.#hasForked(kept, seen) ? kept.root : this.#find(seen),
    };
    this.#note(entry);
    return this.joined(entry.root);
  }

  /** One of several clones was given another `origin`, as is done with a template. */
  #hasForked(before: Checkout, { remotes: [origin], path }: Seen): boolean {
    const others = this.#of(this.joined(before.root)).filter((one) => one.path !== path);
    return ![undefined, origin].includes(before.remotes[0]) && others.some(isLive);
  }

  #find(seen: Seen): string {
    const { path } = seen;
    const latest = new Map(this.checkouts.map((one) => [`${one.path}\0${one.root}`, one]));
    const matches = [...latest.values()].filter(
      (known) =>
        isSame(seen, known) ||
        // Nothing says that what was here before is another repository.
        (known.path === path &&
          known.mark !== seen.mark &&
          !known.commits &&
          known.remotes.length === 0),
    );
    const here = matches.findLast((one) => one.path === path || one.mark === seen.mark);
    if (here) return here.root;
    const isNew = this.checkouts.every((one) => one.path !== path && one.root !== path);
    // A clone that was linked before it was known as one keeps its own brains.
    if (isNew && this.#isLinked(path)) return path;
    const [root, another] = new Set(matches.map((one) => this.joined(one.root)));
    if (root !== undefined && another === undefined) return root;
    const before = new Set(
      this.checkouts.filter((one) => one.path === path).map((one) => one.root),
    );
    return isNew ? path : `${path}#${before.size + 1}`;
  }

  /** A read makes no workspace, and works in one that cannot be written. */
  #note(entry: Checkout): void {
    this.#checkouts.push(entry);
    try {
      if (existsSync(this.#dir)) this.#log.append(entry);
    } catch (error) {
      if (!["EACCES", "EPERM", "EROFS", "ENOSPC"].includes(systemCode(error) ?? "")) throw error;
    }
  }

  /** The workspace's list, by which a colleague's clone finds the links of these projects. */
  listOf(roots: string[]): string {
    const lines = [...new Set(roots)].flatMap((root) => {
      const { commits, remotes = [] } = this.checkouts.findLast((one) => one.root === root) ?? {};
      return commits && remotes.length > 0 ? [{ path: root, root, commits, remotes }] : [];
    });
    return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  }
}
