import type { Message } from "../items/item.js";

// A message is the heading "## speaker · time · id" and the text below it. Whatever would not
// read back the same is written as a character reference, which markdown shows as the character.

const HEADING = /^##[ \t]([^·]+)·([^·]+)·([^·]+)$/;
const UNSAFE_IN_TEXT = /&(?=#\d{1,5};)|[\r\0\p{Cs}]|^\s|\s$|(?<=^|\n)#(?=#[ \t][^\n·]*·)/gu;
const UNSAFE_IN_HEADING = /&(?=#\d{1,5};)|[·\p{Cc}\p{Cs}\u2028\u2029]|^\s|\s$/gu;

const reference = (character: string) => `&#${character.charCodeAt(0)};`;

function unescaped(written: string): string {
  return written.trim().replace(/&#(\d{1,5});/g, (_, code) => String.fromCodePoint(Number(code)));
}

export function renderMessages(messages: Message[]): string {
  const blocks = messages.map(({ speaker, at, id, text }) => {
    const parts = [speaker, at, id].map((part) => part.replace(UNSAFE_IN_HEADING, reference));
    const heading = `## ${parts.join(" · ")}\n`;
    return text === "" ? heading : `${heading}\n${text.replace(UNSAFE_IN_TEXT, reference)}\n`;
  });
  return blocks.join("\n");
}

/** The messages, with their times as written, and any text that stands before the first. */
export function splitMessages(body: string): { preamble: string; messages: Message[] } {
  const sections: { heading: string[]; lines: string[] }[] = [];
  const preamble: string[] = [];
  for (const line of body.split("\n")) {
    const heading = HEADING.exec(line)?.slice(1);
    if (heading) sections.push({ heading, lines: [] });
    else (sections.at(-1)?.lines ?? preamble).push(line);
  }
  const messages = sections.map(({ heading, lines }) => {
    const [speaker = "", at = "", id = ""] = heading.map(unescaped);
    return { id, speaker, at, text: unescaped(lines.join("\n")) };
  });
  return { preamble: preamble.join("\n").trim(), messages };
}
