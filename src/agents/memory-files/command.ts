import * as z from "zod";
import { limits } from "../../limits.js";
import { redact } from "../../text/secrets/secrets.js";

export const ROOT = "/memories";

/** `..` in any spelling, backslashes, encoded slashes, and what would break a line of a listing. */
const ESCAPE = /(?:^|\/)(?:\.|%2e){2}(?:\/|$)|\\|%2f|%5c|[\p{Cc}\p{Cs}\u2028\u2029]/iu;

const canonical = (path: string) =>
  path
    .normalize("NFC")
    .split("/")
    .map((name) => name.trim())
    .filter((name, level) => level === 0 || (name !== "" && name !== "."))
    .join("/");

export const isWithin = (path: string, folder: string) =>
  path === folder || path.startsWith(`${folder}/`);

export const pathField = z
  .string()
  .max(limits.titleLength, { abort: true })
  .overwrite(canonical)
  .refine((path) => isWithin(path, ROOT) && !ESCAPE.test(path), {
    error: `must be a plain path within ${ROOT}, such as ${ROOT}/notes.md`,
    abort: true,
  })
  .refine((path) => redact(path).count === 0, { error: "must not hold a secret" });

/** Unlike other text that is stored, a file keeps the white space at its ends. */
const content = z
  .string()
  .max(limits.recordBytes, { abort: true })
  .overwrite((text) =>
    text
      .replace(/\p{Cs}/gu, "\uFFFD")
      .replace(/\r\n?/g, "\n")
      .replaceAll("\0", ""),
  );

const command = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ command: z.literal(name), ...shape });

/** The commands of Anthropic's memory tool, `memory_20250818`, with its names for the fields. */
export const commandInput = z.discriminatedUnion("command", [
  command("view", { path: pathField, view_range: z.array(z.int()).length(2).nullish() }),
  command("create", { path: pathField, file_text: content }),
  command("str_replace", { path: pathField, old_str: content, new_str: content.nullish() }),
  command("insert", { path: pathField, insert_line: z.int(), insert_text: content }),
  command("delete", { path: pathField }),
  command("rename", { old_path: pathField, new_path: pathField }),
]);

export type MemoryCommand = z.input<typeof commandInput>;
export type Command<Name> = Extract<z.output<typeof commandInput>, { command: Name }>;
