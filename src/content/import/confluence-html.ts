import { posix } from "node:path";
import type { Element, ElementContent } from "hast";
import { parseStoredDate } from "../../text/dates/dates.js";
import { htmlToMarkdown } from "../../text/documents/html.js";
import { attribute, element, elementsOf, textOf } from "../../text/documents/html-tree.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { codeBlock, hasClass, htmlOfFile, lineOf, replaceElements } from "./export-html.js";
import { attached, type Export, fileFinder, type Page, skippedFor } from "./export-pages.js";
import { CONFLUENCE_PAGE } from "./export-signs.js";
import type { SourceFile } from "./importer.js";

/** What Confluence puts beside the pages. The group is the folder that they are in. */
const EXPORTS_OWN = /^(?:(.*)\/)?(?:index\.html$|styles\/|images\/icons\/)/;

const withId = (all: Element[], id: string) => all.find((node) => attribute(node, "id") === id);
const linksIn = (parent?: Element) =>
  parent ? elementsOf(parent).filter(({ tagName }) => tagName === "a") : [];

function simplify(node: Element): ElementContent[] | undefined {
  if (hasClass(node, "toc-macro", "aui-icon", "expand-control-icon")) return [];
  if (hasClass(node, "confluence-information-macro")) return [element("blockquote", node.children)];
  if (node.tagName === "img" && attribute(node, "src").startsWith("images/icons/")) return [];
  if (node.tagName !== "pre") return undefined;
  const settings = attribute(node, "dataSyntaxhighlighterParams");
  return [codeBlock(textOf(node), /brush: (\w+)/.exec(settings)?.[1])];
}

/** The line ends with the date, in the spelling of the site's locale. */
function dateIn(byline: string): number | undefined {
  const written = /(?:\p{L}{3,9}\.? \d\d?, |\d\d?[ ./][\p{L}\d]{1,9}[ ./])\d{4}$|[\d-]{10}$/u;
  return parseStoredDate(written.exec(byline)?.[0]);
}

async function outline(file: SourceFile) {
  const all = elementsOf(await htmlOfFile(file));
  const content = withId(all, "main-content");
  const heading = lineOf(withId(all, "title-text"));
  if (!content || !heading) return undefined;
  const crumbs = linksIn(withId(all, "breadcrumbs"));
  const space = lineOf(crumbs[0]);
  const parent = crumbs.slice(1).at(-1);
  const sections = all.filter(
    (node) =>
      hasClass(node, "pageSection") &&
      ["attachments", "comments"].some((id) => withId(elementsOf(node), id)),
  );
  return {
    space,
    title: heading.startsWith(`${space} : `) ? heading.slice(space.length + 3) : heading,
    parent: parent && attribute(parent, "href"),
    date: dateIn(lineOf(all.find((node) => hasClass(node, "page-metadata")))),
    body: element("div", [content, ...sections]),
  };
}

async function markdownOf(file: SourceFile, title: string): Promise<string> {
  const body = (await outline(file))?.body ?? element("div", []);
  replaceElements(body, simplify);
  return renderMarkdown({ title }, htmlToMarkdown(body).markdown);
}

/** Pages are parsed twice, first for the tree, so that only one is in memory at a time. */
export async function readConfluenceHtml(files: SourceFile[]): Promise<Export> {
  const found: Export = { pages: [], skipped: [], used: new Set() };
  const find = fileFinder(files);
  const pages = new Map<SourceFile | undefined, Page>();
  const parents = new Map<Page, SourceFile | undefined>();
  const roots = new Set<string>();
  for (const file of files.filter(({ extension }) => extension === ".html")) {
    const id = CONFLUENCE_PAGE.exec(file.path)?.[1];
    if (!id) continue;
    try {
      const head = await outline(file);
      if (!head) continue;
      const { title, space, date, parent } = head;
      const page: Page = {
        path: file.path,
        from: `confluence:${space}/${id}`,
        title,
        within: file.place.slice(0, -1),
        created: date ?? file.created,
        markdown: () => markdownOf(file, title),
        follow(destination) {
          const target = find(file, destination);
          return (
            pages.get(target) ?? (target?.extension === ".html" ? undefined : attached(target))
          );
        },
      };
      pages.set(file, page);
      parents.set(page, parent ? find(file, parent) : undefined);
      roots.add(posix.dirname(file.path));
    } catch (error) {
      found.skipped.push(skippedFor(file.path, error));
    }
    found.used.add(file);
  }
  for (const [page, parent] of parents) page.within = pages.get(parent) ?? page.within;
  for (const file of files) {
    const own = EXPORTS_OWN.exec(file.path);
    if (own && roots.has(own[1] ?? ".")) found.used.add(file);
  }
  return { ...found, pages: [...pages.values()] };
}
