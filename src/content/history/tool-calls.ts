import { type Chat, isJson, parseJson } from "./transcript.js";

const EDITS = /^((multi|notebook)?edit|write(_file)?|replace|(apply_)?patch)$/i;
const READS_OUTSIDE = /web_*(fetch|search|run)|fetch|browser|playwright|puppeteer/i;
const DOWNLOADS = /(^|[\s;&|("'`])(curl|wget|Invoke-WebRequest)\s/;

function commandOf(input: unknown): string {
  const given = typeof input === "string" ? (parseJson(input) ?? input) : input;
  const command = isJson(given) ? (given.command ?? given.cmd) : given;
  return [command]
    .flat()
    .filter((word) => typeof word === "string")
    .join(" ");
}

export function countCall({ activity }: Chat, name: unknown, input?: unknown): void {
  const tool = typeof name === "string" ? name : "";
  activity.toolCalls++;
  if (EDITS.test(tool)) activity.edits++;
  else activity.outside ||= READS_OUTSIDE.test(tool) || DOWNLOADS.test(commandOf(input));
}
