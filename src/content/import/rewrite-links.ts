import { replaceLinks, replaceProse } from "../../text/replace-links.js";

export interface WrittenLink {
  /** A destination without angle brackets or backslash escapes, or a wikilink's name. */
  target: string;
  isWiki: boolean;
}

const IN_A_TAG = /`[^`\n]{1,1000}`|(<(?:img|a) [^<>\n]{0,200}?(?:src|href)=")([^"\n]{1,1000})/g;

/** Replaces the target of each link, in markdown or in a tag, for which `replace` gives another. */
export function rewriteLinks(
  markdown: string,
  replace: (link: WrittenLink) => string | undefined,
): string {
  const destination = (target: string) => replace({ target, isWiki: false });
  const wikilink = (target: string) => replace({ target, isWiki: true });
  return replaceProse(replaceLinks(markdown, { destination, wikilink }), (line) =>
    line.replace(IN_A_TAG, (all, opening?: string, target?: string) =>
      target === undefined ? all : opening + (destination(target) ?? target),
    ),
  );
}
