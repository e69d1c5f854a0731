import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { limits } from "../../limits.js";
import { decodeText } from "../../text/decode.js";

/** The later one has the last word. */
export const IGNORE_FILES = [".gitignore", ".acervoignore"];

interface Layer {
  file: string;
  rules: Ignore;
  /** The way from the file's own folder to the one being listed, ending in a slash if any. */
  way: string;
}

/** The ignore files that hold in one folder, nearest first. */
export type IgnoreRules = Layer[];

const newRules = () => ignore({ ignorecase: false, allowRelativePaths: true });

/** Adds the rules of those among `files` that are in `folder`. */
export function withRulesOf(above: IgnoreRules, folder: string, files: string[]): IgnoreRules {
  const own = files.flatMap((file) => {
    const path = join(folder, file);
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (!stats?.isFile()) return [];
    if (stats.size > limits.settingsBytes) {
      // Rules that are not read may be all that keeps a private file out.
      const fault = `${file}, which is over the limit of ${limits.settingsBytes / 1e6} MB`;
      return [{ file: fault, rules: newRules().add("*"), way: "" }];
    }
    return [{ file, rules: newRules().add(decodeText(readFileSync(path))), way: "" }];
  });
  return [...own.reverse(), ...above];
}

/** The file that ignores this entry, if one does. A folder's name ends in a slash. */
export function ignoredBy(layers: IgnoreRules, name: string): string | undefined {
  for (const { file, rules, way } of layers) {
    const { ignored, unignored } = rules.test(way + name);
    if (ignored) return file;
    if (unignored) return undefined;
  }
  return undefined;
}

/** The rules as they hold in a subfolder. One that ignores the subfolder itself was overruled. */
export function inside(layers: IgnoreRules, name: string): IgnoreRules {
  return layers.map(({ file, rules, way: above }) => {
    const way = `${above}${name}/`;
    if (!rules.ignores(way)) return { file, rules, way };
    const exception = `!/${way.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { file, rules: newRules().add(rules).add(exception), way };
  });
}

/** The rules that a folder takes from the repository around it. */
export function inheritedRules(root: string): IgnoreRules {
  let top = root;
  while (!existsSync(join(top, ".git"))) {
    if (dirname(top) === top) return [];
    top = dirname(top);
  }
  // A home folder under git usually ignores everything but its dotfiles.
  if (top === homedir() && top !== root) return [];
  let layers = withRulesOf([], top, [".git/info/exclude"]);
  for (const name of relative(top, root).split(sep).filter(Boolean)) {
    layers = inside(withRulesOf(layers, top, IGNORE_FILES), name);
    top = join(top, name);
  }
  return layers;
}
