import { posix } from "node:path";
import { limits } from "../../limits.js";
import { parsePeriod, storedTime } from "../../text/dates/dates.js";
import type { TimeZone } from "../../text/dates/time-zone.js";
import { csvToMarkdown } from "../../text/documents/csv.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import { htmlOfFile } from "./export-html.js";
import { attached, type Export, fileFinder, type Page, textOfFile } from "./export-pages.js";
import { NOTION_EXPORT, NOTION_PAGE } from "./export-signs.js";
import type { SourceFile, SourceTree } from "./importer.js";
import { type NotionContent, readNotionHtml } from "./notion-html.js";

const PAGE_LINK = /\[([^[\]\n]{0,300})\]\([^\s:[\]]{0,1500}%20([\da-f]{32})\.(?:md|html|csv)\)/g;
const TAGS = /^(?:tags?|labels?|etiquetas?)$/i;
const DATES = [/^created(?: time| at| on)?$/i, /^(?:date|fecha)$/i, /\bdate\b/i];

const withoutId = (name: string) => name.replace(/ ?[\da-f]{32}$/i, "").trim() || "Untitled";

/** A database row's properties are the `Name: value` lines under its title. */
function readMarkdown(text: string, isRow: boolean): NotionContent {
  const [heading = "", title] = /^\s*# (.*)\n*/.exec(text) ?? [];
  const body = text.slice(heading.length).replace(/^[ \t]*<\/?aside>$/gm, "");
  const lines = isRow ? (body.split("\n\n", 1)[0]?.split("\n") ?? []) : [];
  const pairs = lines.map((line) => /^([^:]{1,100}): (.*)/.exec(line)).filter((pair) => !!pair);
  const properties = pairs.map(([, name = "", value = ""]): [string, string] => [name, value]);
  return { title: title?.trim(), properties, body };
}

async function contentOf(file: SourceFile, isRow: boolean): Promise<NotionContent> {
  if (file.extension === ".html") return readNotionHtml(await htmlOfFile(file));
  const text = await textOfFile(file, limits.noteBytes);
  if (file.extension === ".md") return readMarkdown(text, isRow);
  // A relation is written as the row's name, and then its file in brackets.
  const named = text.replace(/ \((?:[^\s()]{0,1000})[\da-f]{32}\.(?:md|csv)\)/g, "");
  return { properties: [], body: csvToMarkdown(named) };
}

function render({ title, properties, body }: NotionContent, name: string, zone: TimeZone): string {
  const values = (key: RegExp) => properties.filter(([own]) => key.test(own)).map(([, v]) => v);
  const tags = values(TAGS).flatMap((list) => list.split(",").map((tag) => tag.trim()));
  const period = DATES.flatMap(values)
    // Notion writes the times of whoever exported, with no offset.
    .map((value) => parsePeriod(value.replace(/^@| → .*/g, "").trim(), Number.NaN, zone))
    .find((found) => found !== undefined);
  const date = period && new Date(storedTime(period)).toISOString();
  return renderMarkdown({ title: title || name, date, tags: tags.filter(Boolean) }, body);
}

/** A database comes as its view and as `_all.csv`, and beside them may be a page of its own. */
function rank({ path, extension }: SourceFile): number {
  return extension !== ".csv" ? 0 : /_all\.csv$/i.test(path) ? 1 : 2;
}

export async function readNotion({ files, timeZone }: SourceTree): Promise<Export> {
  const used = new Set<SourceFile>();
  const find = fileFinder(files);
  const byId = new Map<string, SourceFile[]>();
  for (const file of files) {
    const id = NOTION_PAGE.exec(file.path)?.[1]?.toLowerCase();
    if (id) byId.set(id, [...(byId.get(id) ?? []), file]);
  }
  const pages = new Map<string, Page>();
  const byFolder = new Map<string, Page>();
  const databases = new Set<Page>();
  const folders = new Map<Page, string[]>();
  const roots = new Set<string>();

  function follow(from: SourceFile, destination: string) {
    const isOutside = /^[a-z]+:/i.test(destination);
    if (isOutside && !/^https:\/\/(?:[\w-]+\.)?notion\.(?:so|site|com)\//.test(destination)) return;
    const id = /([\da-f]{32})(?:_all)?(?:\.(?:md|html|csv))?(?:[?#]|$)/i.exec(destination)?.[1];
    return pages.get(id?.toLowerCase() ?? "") ?? attached(find(from, destination));
  }

  for (const [id, versions] of byId) {
    const [file] = versions.sort((a, b) => rank(a) - rank(b));
    if (!file) continue;
    const table = versions.find(({ extension }) => extension === ".csv");
    const stem = posix.basename(file.path).replace(/(?:_all)?\.\w+$/, "");
    const page: Page = {
      path: file.path,
      from: `notion:${id}`,
      title: withoutId(stem),
      within: [],
      created: file.created,
      follow: (destination) => follow(file, destination),
      async markdown() {
        const isRow = !Array.isArray(page.within) && databases.has(page.within);
        const content = await contentOf(file, isRow);
        if (table && file.extension === ".md") {
          content.body += `\n\n${(await contentOf(table, false)).body}`;
        }
        // Notion links to pages and views that it leaves out of the export.
        const body = content.body.replace(PAGE_LINK, (link, label: string, id: string) =>
          pages.has(id) ? link : label,
        );
        return render({ ...content, body }, page.title, timeZone);
      },
    };
    const above = file.place.slice(0, -1).filter((name) => !NOTION_EXPORT.test(name));
    pages.set(id, page);
    folders.set(page, above);
    // Newer exports leave the id out of a page's folder.
    for (const name of [page.title, stem]) byFolder.set([...above, name].join("/"), page);
    if (table) databases.add(page);
    for (const version of versions) used.add(version);
    roots.add(posix.dirname(file.path));
  }
  for (const [page, above] of folders) {
    page.within = byFolder.get(above.join("/")) ?? above.map(withoutId);
  }
  for (const file of files) {
    const isSiteMap = posix.basename(file.path) === "index.html";
    if (isSiteMap && roots.has(posix.dirname(file.path))) used.add(file);
  }
  return { pages: [...pages.values()], skipped: [], used };
}
