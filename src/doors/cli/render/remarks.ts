import { count, lines, oneLine } from "./layout.js";
import { style } from "./style.js";

const SKIPPED_SHOWN = 10;

export const redactions = ({ redacted }: { redacted?: number }) =>
  !!redacted && style.yellow(`  Redacted ${count(redacted, "secret")} before storing it.`);

export const skippedLines = (skipped: { path: string; reason: string }[]) => [
  ...skipped
    .slice(0, SKIPPED_SHOWN)
    .map(({ path, reason }) => style.dim(oneLine(`Skipped ${path}: ${reason}`))),
  skipped.length > SKIPPED_SHOWN && style.dim("Add --json to list all that was skipped."),
];

export const exported = (what: string, path: string) =>
  lines(`${style.green("Exported")} ${what}.`, style.dim(`  ${oneLine(path)}`));
