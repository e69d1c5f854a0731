import { type ParsedMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";

/** A note's own front matter may use any key, so Acervo keeps its fields under this one. */
export const NOTE_KEY = "acervo";

/** Where the lines of that key start and end in the file. */
export function ownLines(text: string, { body }: ParsedMarkdown): [number, number] | undefined {
  const head = text.slice(0, text.length - body.length);
  const start = head.indexOf(`\n${NOTE_KEY}:`) + 1;
  if (start === 0) return undefined;
  const length = head.slice(start).search(/\n(?![ \t])/) + 1;
  return [start, start + length];
}

/** A slip elsewhere in the front matter must not change a note's ref, or let a proposal in. */
export function ownFields(text: string, markdown = parseMarkdown(text)): unknown {
  const lines = markdown.problem ? ownLines(text, markdown) : undefined;
  const { data } = lines ? parseMarkdown(`---\n${text.slice(...lines)}---\n`) : markdown;
  return data[NOTE_KEY];
}
