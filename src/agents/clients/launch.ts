import { AcervoError } from "../../errors.js";
import type { Argv } from "./clients.js";
import { isObject } from "./config-format.js";

export const SERVER_NAME = "acervo";

/** Clients fill in `$NAME`, `${NAME}` and `{env:NAME}`, and share no way to escape them. */
export function refuseVariables(argv: Argv): void {
  const word = argv.find((one) => /\$[\w{]|\{(?:env|file):|\p{Cc}/u.test(one));
  if (word === undefined) return;
  throw new AcervoError(
    "configuration",
    `A client would not read ${JSON.stringify(word)} as it is written.`,
    "Use a path without variables such as $NAME, and without line breaks. Nothing was changed.",
  );
}

/** For a POSIX shell, or on Windows for PowerShell. */
export function shellLine(argv: Argv): string {
  const onWindows = process.platform === "win32";
  const quote = (word: string) =>
    /^[\w/.:-]+$/.test(word) ? word : `'${word.replaceAll("'", onWindows ? "''" : "'\\''")}'`;
  return (onWindows ? "& " : "") + argv.map(quote).join(" ");
}

export function argvOf(entry: unknown): string[] {
  if (!isObject(entry)) return [];
  return [entry.command, entry.args].flat().filter((word) => typeof word === "string");
}

/** Whether it is meant to run that Acervo command. This is no reason to run it. */
export function namesAcervo(argv: string[], command: "mcp" | "hook"): boolean {
  const program = argv.findIndex((word) =>
    /(?:^|[/\\])acervo(?:\.c?js|\.cmd|@[\w.]+)?$/.test(word),
  );
  return program >= 0 && argv.includes(command, program);
}

/** The words of one plain command. A line that does more is someone's own script, and has none. */
export function shellWords(line: string): string[] {
  const words = line.replace(/^& /, "").match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"])+/g) ?? [];
  const isPlain = (word: string) => !/[;&|<>`]/.test(word.replace(/'[^']*'|"[^"]*"/g, ""));
  return words.every(isPlain) ? words.map((word) => word.replace(/^['"]|['"]$/g, "")) : [];
}

export function optionIn(argv: string[], name: string): string | undefined {
  const at = argv.lastIndexOf(name);
  if (at >= 0) return argv[at + 1];
  return argv.findLast((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
}
