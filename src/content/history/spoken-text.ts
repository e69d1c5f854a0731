import { stripVTControlCharacters } from "node:util";

/** Blocks that Acervo or a client puts into a turn, and that nobody said. */
const INJECTED = [
  "acervo-context",
  "system-reminder",
  "hook_context",
  "hook_prompt",
  "session_context",
  "environment_context",
  "user_instructions",
  "turn_aborted",
  "subagent_notification",
  "task-notification",
  "user-prompt-submit-hook",
  "local-command-stdout",
  "local-command-stderr",
  "local-command-caveat",
  "bash-stdout",
  "bash-stderr",
  "ide_opened_file",
  "ide_selection",
];

function withoutBlocks(text: string, tag: string): string {
  const opening = new RegExp(`<${tag}(?: [^<>]{0,200})?>`, "g");
  const closing = `</${tag}>`;
  let kept = "";
  let from = 0;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    const end = text.indexOf(closing, open.index);
    // A tag that is never closed is someone speaking of it.
    if (end < 0) break;
    kept += text.slice(from, open.index);
    from = end + closing.length;
    opening.lastIndex = from;
  }
  return kept + text.slice(from);
}

export function spokenText(text: string): string {
  const spoken = text.includes("</") ? INJECTED.reduce(withoutBlocks, text) : text;
  return stripVTControlCharacters(spoken).replace(/\r\n?/g, "\n").trim();
}
