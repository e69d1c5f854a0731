import { randomBytes } from "node:crypto";
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { inTheWay } from "../document-faults.js";
import type { Change } from "../engine.js";
import { appendStaged, resumed } from "./append.js";
import { entriesOf } from "./disk.js";
import { whenReleased } from "./in-use.js";
import { requireUnlinked } from "./links.js";
import { requireOwnNames } from "./name-clashes.js";
import { isOwnPath, moveFirst, readPlan, type Step } from "./plan.js";

/** The names that it gives to what it has not yet put in place. */
const STAGED = /^([\da-f]{16}|plan\.json\.new)$/;

function flush(path: string, content?: string | Uint8Array): void {
  // Windows cannot open a folder to flush it, and does not need to.
  if (content === undefined && process.platform === "win32") return;
  const file = openSync(path, content === undefined ? "r" : "w");
  try {
    if (content !== undefined) writeFileSync(file, content);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Makes changes to the workspace's files durable and all or nothing. New content is staged first.
 * Where one rename cannot do it all, a plan is stored, and from then on the change counts as made:
 * whoever takes the lock next finishes it. Call only while holding the workspace's lock.
 */
export class Journal {
  readonly #root: string;
  readonly #folder: string;
  readonly #planFile: string;

  constructor(root: string, folder = ".journal") {
    this.#folder = folder;
    this.#planFile = `${folder}/plan.json`;
    this.#root = root;
  }

  get interrupted(): boolean {
    return existsSync(this.#at(this.#planFile));
  }

  apply(changes: Change[]): void {
    if (mkdirSync(this.#at(this.#folder), { recursive: true })) {
      writeFileSync(this.#at(`${this.#folder}/.gitignore`), "*\n");
    }
    let steps: Step[];
    try {
      requireOwnNames(this.#root, changes);
      steps = moveFirst(
        changes.map((change) => this.#stage(change)),
        this.#folder,
      );
    } catch (error) {
      this.#clear();
      throw error;
    }
    const planned = steps.length > 1 || steps.some((step) => step.to === undefined || step.append);
    if (planned) {
      flush(this.#at(`${this.#planFile}.new`), JSON.stringify(steps));
      renameSync(this.#at(`${this.#planFile}.new`), this.#at(this.#planFile));
      flush(this.#at(this.#folder));
    }
    let begun = false;
    try {
      this.#run(steps, false, () => {
        begun = true;
      });
    } catch (error) {
      // A first rename that is refused changes nothing, and its plan would fail every later call.
      if (!begun && planned) this.#dropPlan();
      if (!begun) this.#clear();
      throw error;
    }
    if (planned) this.#dropPlan();
  }

  /** Finishes or discards what a killed process left, and returns the paths that it touched. */
  recover(): string[] {
    let paths: string[] = [];
    if (this.interrupted) {
      paths = this.#run(readPlan(this.#root, this.#at(this.#planFile)), true);
      this.#dropPlan();
    }
    this.#clear();
    return paths.filter((path) => !path.startsWith(this.#folder));
  }

  #at(path: string): string {
    if (!isOwnPath(path)) throw new Error(`${path} is not one of the workspace's own files.`);
    return join(this.#root, path);
  }

  /** Does all that can fail for want of space or rights, before anything visible changes. */
  #stage(change: Change): Step {
    requireUnlinked(this.#root, change.path);
    if (change.kind === "move") requireUnlinked(this.#root, change.to);
    if (change.kind === "move" || change.kind === "remove") this.#checkSource(change.path);
    if (change.kind === "remove") return { path: change.path };
    const to = change.kind === "move" ? change.to : change.path;
    this.#makeFolder(dirname(this.#at(to)));
    accessSync(dirname(this.#at(to)), constants.W_OK);
    const there = statSync(this.#at(to), { throwIfNoEntry: false });
    if (change.kind === "move") {
      // Where the file system ignores letter case, the two names can be of one file.
      if (there && there.ino !== statSync(this.#at(change.path)).ino) throw inTheWay(to);
      return { path: change.path, to };
    }
    if (there?.isDirectory()) throw inTheWay(to);
    // A name of its own, as deleting the index under a writer lets a second one take the lock.
    const path = `${this.#folder}/${randomBytes(8).toString("hex")}`;
    if (change.kind === "append") {
      accessSync(this.#at(to), constants.W_OK);
      flush(this.#at(path), change.opening + change.content);
      return {
        path,
        to,
        append: { opening: Buffer.byteLength(change.opening), at: there?.size ?? 0 },
      };
    }
    flush(this.#at(path), change.content);
    if (change.modified !== undefined) {
      // In the middle of its millisecond, as seconds in floating point can round down into the last.
      utimesSync(this.#at(path), new Date(), (change.modified + 0.5) / 1000);
    }
    if (there) chmodSync(this.#at(path), there.mode);
    return { path, to };
  }

  #checkSource(path: string): void {
    const stats = statSync(this.#at(path), { throwIfNoEntry: false });
    if (!stats) return;
    accessSync(dirname(this.#at(path)), constants.W_OK);
    if (!stats.isDirectory()) return;
    accessSync(this.#at(path), constants.W_OK);
    for (const entry of entriesOf(this.#at(path))) {
      if (entry.isDirectory()) this.#checkSource(`${path}/${entry.name}`);
    }
  }

  #makeFolder(folder: string): void {
    const first = mkdirSync(folder, { recursive: true });
    for (let made = folder; first && made.length >= first.length; made = dirname(made)) {
      flush(dirname(made));
    }
  }

  /** Returns the paths that the steps name. */
  #run(steps: Iterable<Step>, again: boolean, onChange = () => {}): string[] {
    const paths: string[] = [];
    const touched = new Set<string>();
    for (const step of steps) {
      paths.push(step.path, ...(step.to === undefined ? [] : [step.to]));
      const from = this.#at(step.path);
      if (step.to === undefined) {
        // Unlike a rename, it can fail half done.
        onChange();
        whenReleased(step.path, () => rmSync(from, { recursive: true, force: true }));
      } else if (step.append) {
        const to = this.#at(step.to);
        const append = again ? existsSync(from) && resumed(from, to, step.append) : step.append;
        onChange();
        if (append) whenReleased(step.to, () => appendStaged(from, to, append));
        rmSync(from, { force: true });
      } else if (!again || existsSync(from)) {
        const to = this.#at(step.to);
        this.#makeFolder(dirname(to));
        const held = step.path.startsWith(this.#folder) ? step.to : step.path;
        whenReleased(held, () => renameSync(from, to));
        onChange();
        touched.add(dirname(to));
      }
      if (!step.path.startsWith(this.#folder)) touched.add(this.#prune(dirname(from)));
    }
    for (const folder of touched) if (existsSync(folder)) flush(folder);
    return paths;
  }

  /** Removes category folders left empty, whose names could give away what was deleted. */
  #prune(folder: string): string {
    const isCategory = relative(this.#root, folder).split(sep).length > 3;
    if (!isCategory || !existsSync(folder) || readdirSync(folder).length > 0) return folder;
    rmdirSync(folder);
    return this.#prune(dirname(folder));
  }

  #dropPlan(): void {
    rmSync(this.#at(this.#planFile));
    flush(this.#at(this.#folder));
  }

  #clear(): void {
    for (const { name } of entriesOf(this.#at(this.#folder))) {
      if (STAGED.test(name)) rmSync(this.#at(`${this.#folder}/${name}`));
    }
  }
}
