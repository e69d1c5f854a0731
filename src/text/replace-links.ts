import { scanLines } from "./markdown-lines.js";
import { wikilinkName } from "./wikilink.js";

const CODE_SPAN = /`[^`\n]{1,1000}`/.source;
const WIKILINK = /(?<!\\)\[\[([^[\]\n]{1,2000})(?=\]\])/.source;
const OPENING = /(\]\( ?|^ {0,3}\[[^^[\]\n]{1,200}\]: *)/.source;
const DESTINATION = /(<[^<>\n]{1,2000}>|(?:\\[()]|[^\s()]|\([^\s()]{0,200}\)){1,2000})/.source;
const LINK = new RegExp(`${CODE_SPAN}|${WIKILINK}|${OPENING}${DESTINATION}`, "g");

/** Each gives the new target or label, or undefined to leave the link as it is. */
interface Replacers {
  label?(name: string, label: string): string | undefined;
  destination?(written: string): string | undefined;
  wikilink?(name: string, hasMore: boolean): string | undefined;
}

/** Changes the lines that are not code. */
export function replaceProse(markdown: string, change: (line: string) => string): string {
  let result = "";
  let from = 0;
  for (const { start, end, kind } of scanLines(markdown)) {
    if (kind === "code") continue;
    result += markdown.slice(from, start) + change(markdown.slice(start, end));
    from = end;
  }
  return result + markdown.slice(from);
}

/** Changes links, and nothing else. Code is left alone. */
export function replaceLinks(markdown: string, replacers: Replacers): string {
  return replaceProse(markdown, (line) =>
    line.replace(LINK, (all, inside?: string, opening = "", written?: string) => {
      if (inside !== undefined) {
        const name = wikilinkName(inside);
        const rest = inside.slice(name.length);
        const target = name ? replacers.wikilink?.(name.trim(), rest !== "") : undefined;
        const relabelled = rest.replace(
          /(?<=\|)[^|]*$/,
          (label) => replacers.label?.(name.trim(), label) ?? label,
        );
        // In a table's row, a bare pipe would start another cell.
        const fitted = /^[\s>]*\|/.test(line) ? target?.replaceAll("|", "\\|") : target;
        return `[[${fitted ?? name}${relabelled}`;
      }
      const bare = written?.replace(/^<(.*)>$/, "$1").replace(/\\([^\w\s])/g, "$1");
      const target = bare === undefined ? undefined : replacers.destination?.(bare);
      return target === undefined ? all : opening + target;
    }),
  );
}

/** The path and `#fragment` of a relative destination. Undefined for an address or a bare fragment. */
export function relativeTarget(written: string): { path: string; fragment: string } | undefined {
  if (/^(?:[a-z][a-z\d+.-]*:|[/#])/i.test(written)) return undefined;
  const [path = ""] = written.split(/[#?]/, 1);
  // Unlike decodeURIComponent, this lets the bare "%" of "100%.md" pass.
  const decoded = path.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
  );
  return { path: decoded, fragment: /#.*/.exec(written)?.[0] ?? "" };
}

/** A path as a link's destination. Letters of any script stay readable. */
export const asDestination = (path: string) =>
  path.replace(/[\s%#?()<>[\]|"&\\`:]/g, (mark) =>
    Buffer.from(mark).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
