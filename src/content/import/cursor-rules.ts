import { dirname } from "node:path";
import { Fields } from "../../core/formats/front-matter-fields.js";
import { inProjectOf } from "../../core/workspace/destination.js";
import type { ParsedMarkdown } from "../../text/yaml/front-matter.js";
import { memoriesOf } from "./cited-memories.js";
import { CURSOR_RULE } from "./export-signs.js";
import { instructionsIn } from "./instructions.js";
import { saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

/** When a rule applies, if not always: to the files that its globs match, or as it describes. */
function scopeOf({ data }: ParsedMarkdown): string | undefined {
  const fields = new Fields(data);
  if (/^true$/i.test(String(data.alwaysApply))) return undefined;
  const globs = [data.globs].flat().filter((glob) => typeof glob === "string" && glob.trim());
  if (globs.length > 0) return `In \`${globs.join(", ")}\``;
  return fields.text("description")?.replace(/\s+/g, " ").trim().replace(/\.$/, "");
}

/** `.cursorrules`, a rule of `.cursor/rules` or that folder: a memory for each instruction. */
export async function importCursorRules(work: StoreImport): Promise<void> {
  const session = await inProjectOf(work.session, dirname(work.entry.from));
  const rules = work.files.filter(({ path }) => CURSOR_RULE.test(path));
  const memories = await memoriesOf(work, rules, (rule) => instructionsIn(rule, scopeOf(rule)));
  await saveMemories({ ...work, session }, "instructions", memories, { ofFolder: true });
  for (const { path } of work.files.filter((file) => !rules.includes(file))) {
    work.tally.skipped.push({
      path,
      reason: "It is not a rule, as its name does not end in .mdc.",
    });
  }
}
