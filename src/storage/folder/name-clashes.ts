import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { nameKey } from "../../text/file-names.js";
import type { Change } from "../engine.js";
import { stampAt } from "./disk.js";
import { spellingIn } from "./spelling.js";

/** The name in a path that says what the file is, as `memories` and `brain.yaml` do. */
const kindOf = (path: string) => path.split("/")[2];

/** Its cause has the code by which an import knows to skip that one file. */
const clash = (path: string, other: string) =>
  new AcervoError(
    "conflict",
    `This disk cannot tell ${path} from ${other}.`,
    "Rename one of them, so that they differ in more than case. Nothing was changed.",
    { cause: Object.assign(new Error(path), { code: "EEXIST" }) },
  );

/** Every workspace has `.index`, which answers to other spellings only on such a disk. */
const ignoresCase = (root: string) => stampAt(join(root, ".INDEX")) !== undefined;

/**
 * Refuses changes that a disk which ignores case or normal form would apply to another file than
 * the one named, as a write of `i.png` would replace `I.png`.
 */
export function requireOwnNames(root: string, changes: Change[]): void {
  const spell = spellingIn(root);
  const targets = new Map<string, string>();
  for (const change of changes) {
    if (change.kind === "remove") continue;
    const target = change.kind === "move" ? change.to : change.path;
    const earlier = targets.get(nameKey(target));
    targets.set(nameKey(target), target);
    if (earlier === target) continue;
    if (earlier !== undefined && ignoresCase(root)) throw clash(target, earlier);
    const actual = spell(target);
    if (actual === target || (change.kind === "move" && actual === change.path)) continue;
    if (kindOf(actual) !== kindOf(target) || stampAt(join(root, actual)))
      throw clash(target, actual);
  }
}
