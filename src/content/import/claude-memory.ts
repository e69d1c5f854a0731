import { asMap } from "../../core/formats/note-text.js";
import { titleFrom } from "../../core/items/titles.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { countLines } from "../../text/line-count.js";
import { type ParsedMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";
import { memoriesOf, type Passage } from "./cited-memories.js";
import { textOfFile } from "./export-pages.js";
import type { SourceFile } from "./importer.js";
import { instructionsIn } from "./instructions.js";
import { saveMemories } from "./memory-saver.js";
import type { StoreImport } from "./store-import.js";

const INDEX = "MEMORY.md";
const USUAL_FOLDER = /[\\/]\.claude[\\/]projects[\\/][^\\/]+[\\/]memory[\\/][^\\/]+$/;

const isFactFile = ({ path, extension }: SourceFile) => extension === ".md" && path !== INDEX;
const typeOf = ({ data }: ParsedMarkdown) => asMap(data.metadata).type ?? data.type;
const isFact = (file: ParsedMarkdown) =>
  !!(file.data.name && file.data.description && typeOf(file));

/** A file that shows these to be Claude Code's memory: by its place, or as a fact beside an index. */
export async function claudeMemoryIn(files: SourceFile[]): Promise<SourceFile | undefined> {
  const atTop = files.filter(({ path }) => !path.includes("/"));
  const inPlace = atTop.find(({ from }) => USUAL_FOLDER.test(from));
  if (inPlace || !atTop.some(({ path }) => path === INDEX)) return inPlace;
  if (!files.every(({ extension }) => extension === ".md")) return undefined;
  let facts = 0;
  for (const file of files.filter(isFactFile)) {
    const text = await textOfFile(file, limits.noteBytes).catch(() => "");
    if (isFact(parseMarkdown(text))) facts++;
  }
  return facts * 2 >= files.length ? atTop.find(isFactFile) : undefined;
}

/** A file is one fact. Earlier versions of Claude Code kept many in each, with no front matter. */
function factsIn(file: ParsedMarkdown): Passage[] {
  const { data, body, bodyLine } = file;
  if (typeof data.description !== "string") {
    return instructionsIn(file).map((passage) => ({ ...passage, kind: "observation" }));
  }
  const kind = typeOf(file) === "feedback" ? "preference" : "observation";
  const text = body.trim();
  if (text === "") return [{ kind, text: data.description, lines: [1, bodyLine - 1] }];
  const first = bodyLine + countLines(body, 0, body.indexOf(text));
  const last = first + countLines(text, 0, text.length);
  return [{ kind, text, title: titleFrom(data.description), lines: [first, last] }];
}

/** The folder lies outside its project, so the memories go where the caller writes. */
export async function importClaudeMemory(work: StoreImport): Promise<void> {
  const facts = work.files.filter(isFactFile);
  if (facts.length === 0) {
    throw new AcervoError(
      "invalid_input",
      `${INDEX} is only the index of Claude Code's memory, and no file of a fact was given.`,
      "Import the folder that it is in, once Claude Code has saved something there.",
    );
  }
  const memories = await memoriesOf(work, facts, factsIn);
  await saveMemories(work, "claude-memory", memories, { ofFolder: true });
  for (const { path } of work.files.filter(({ extension }) => extension !== ".md")) {
    work.tally.skipped.push({ path, reason: "It is not a memory, as it is not markdown." });
  }
}
