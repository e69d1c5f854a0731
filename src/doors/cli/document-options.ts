import { parse } from "node:path";
import type { Command } from "commander";
import { limits } from "../../limits.js";
import { readText, textOrStdin } from "./read-text.js";
import { oneWay, repeated, required } from "./values.js";

// What notes and articles share: a title, and markdown from an argument, a file or stdin.

type Optional = string | undefined;

export interface DocumentOptions {
  title?: string;
  text?: string;
  file?: string;
  tag?: string[];
  category?: string;
  publish?: true;
}

export const withDocumentOptions = (command: Command) =>
  command
    .argument("[text]", "its markdown, or - to read stdin")
    .option("--title <title>", "its title")
    .option("--text <text>", "its markdown, as an option")
    .option("--file <path>", "read its markdown from a file")
    .option("--tag <tag>", "a tag (repeatable)", repeated);

export const withNewDocumentOptions = (command: Command) =>
  withDocumentOptions(
    command.argument("[title]", "its title (default: the name of --file)"),
  ).option("--category <a/b>", "the folder to keep it in");

/** The options under the names that the SDK gives them, with the text read. */
export async function documentFields(argument: Optional, options: DocumentOptions) {
  const { text, file, tag, ...rest } = options;
  const given = oneWay("The text", argument, text, file);
  const read = file === undefined ? textOrStdin : readText;
  const content = given === undefined ? undefined : await read(given, limits.noteBytes);
  return { ...rest, text: content, tags: tag };
}

export async function newDocumentFields(
  [first, second]: Optional[],
  options: DocumentOptions,
  example: string,
) {
  // Beside --title, a lone argument is the text.
  const isText = options.title !== undefined && second === undefined;
  const named = oneWay("The title", options.title, isText ? undefined : first);
  const fileName = options.file && options.file !== "-" ? parse(options.file).name : undefined;
  const title = required(named ?? fileName, "The title", example);
  const fields = await documentFields(isText ? first : second, options);
  const isPiped = fields.text === undefined && !process.stdin.isTTY;
  const text = isPiped ? (await readText("-", limits.noteBytes)) || undefined : fields.text;
  return { ...fields, title, text: required(text, "The text", example) };
}
