import { gistOf } from "../../core/items/gist.js";
import { idOf } from "../../core/items/refs.js";
import type { Change } from "../../storage/engine.js";

/** Records that are saved in one change, and so cannot yet see one another in the store. */
export class Batch {
  readonly refs: string[] = [];
  readonly changes: Change[] = [];
  readonly #gists = new Set<string>();
  readonly #paths = new Set<string>();

  /** True the first time that it is asked about a text. */
  isNew(text: string): boolean {
    const gist = gistOf(text);
    if (this.#gists.has(gist)) return false;
    this.#gists.add(gist);
    return true;
  }

  /** Two new records may have chosen one file name. The second then has its id added. */
  add({ ref, changes }: { ref: string; changes: Change[] }): void {
    this.refs.push(ref);
    for (const change of changes) {
      const isTaken = this.#paths.has(change.path);
      const path = isTaken ? change.path.replace(/\.md$/, `-${idOf(ref)}.md`) : change.path;
      this.#paths.add(path);
      this.changes.push({ ...change, path });
    }
  }
}
