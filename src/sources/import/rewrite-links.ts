import { scanLines } from "../../text/markdown-lines.js";

export interface WrittenLink {
  /** As it is written, without angle brackets. Of a wikilink, only the name. */
  target: string;
  isWiki: boolean;
}

const DESTINATION = /<[^<>\n]{1,1000}>|(?:\\[()]|[^\s()[\]]|\([^\s()]{0,200}\)){1,1000}/.source;
const LINK = new RegExp(
  [
    /(?<!`)(?<ticks>`{1,10})[^`\n]{1,1000}\k<ticks>/.source,
    /(?<=(?<!\\)\[\[)(?<wiki>[^[\]\n|#^\\]{1,1000})(?=[^[\]\n]{0,1000}\]\])/.source,
    `(?<=(?<!\\\\)\\]\\( ?|^\\[[^^[\\]\\n][^[\\]\\n]{0,200}\\]: )(?<inline>${DESTINATION})`,
    /(?<=<(?:img|a) [^<>\n]{0,200}(?:src|href)=")(?<html>[^"\n]{1,1000})/.source,
  ].join("|"),
  "g",
);

/** Replaces the target of each link outside code for which `replace` gives another. */
export function rewriteLinks(
  markdown: string,
  replace: (link: WrittenLink) => string | undefined,
): string {
  const parts: string[] = [];
  let from = 0;
  for (const { kind, start, end } of scanLines(markdown)) {
    const line = markdown.slice(start, end);
    if (kind === "code" || !/\[\[|\][(:]|(?:src|href)="/.test(line)) continue;
    for (const match of line.matchAll(LINK)) {
      const { ticks, wiki } = match.groups ?? {};
      const target = match[0].replace(/^<(.*)>$/, "$1");
      const next = ticks ? undefined : replace({ target, isWiki: wiki !== undefined });
      if (next === undefined) continue;
      parts.push(markdown.slice(from, start + match.index), next);
      from = start + match.index + match[0].length;
    }
  }
  return parts.join("") + markdown.slice(from);
}

/** A path as a link's destination. */
export const encodePath = (path: string) =>
  path.replace(/[ ()[\]<>%#?"|]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** Unlike decodeURIComponent, this lets a bare "%" pass. */
export const decodePath = (written: string) =>
  written
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
