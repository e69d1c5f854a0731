// What a sample says, read without Acervo's converters or their libraries.
import { unzipSync } from "fflate";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const decode = (bytes) => new TextDecoder().decode(bytes);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** The pieces of text between tags. Other named entities end a piece, as a tag does. */
function betweenTags(markup) {
  return markup
    .replace(/<(script|style|head|ac:parameter|ac:task-(?:id|status))\b[\s\S]*?<\/\1>/g, "<>")
    .replace(/<!--[\s\S]*?-->|<!\[CDATA\[/g, "<>")
    .split(/<[^<>]*>|&(?!(?:amp|lt|gt|quot|apos);)[a-z]+;/i)
    .map((text) =>
      text
        .replace(/&#(x?[\da-f]+);/gi, (_, code) => String.fromCodePoint(Number(`0${code}`)))
        .replace(/&(\w+);/g, (_, name) => ENTITIES[name]),
    );
}

/** The content, without what Confluence and Notion put around it. */
function html(text) {
  const start = text.search(/<div id="main-content"|<article/);
  // A formula is there three times: as TeX, which is checked, and twice as drawn symbols.
  const drawn = /<mi\b[^>]*>[^<]*|<span class="mord[^>]*>[^<]*|<mo\b[^>]*>[^<]*/g;
  const content = text.slice(Math.max(0, start)).replace(drawn, "<>");
  return betweenTags(content.split(/<div id="footer"|<div class="pageSection group"/)[0]);
}

/** The bodies of the pages as they are now. The export also holds their earlier versions. */
function confluenceXml(text) {
  const objects = (kinds) =>
    matches(text, new RegExp(`<object class="(?:${kinds})"(.*?)</object>`, "gs"));
  const current = objects("Page|BlogPost")
    .filter((page) => /"contentStatus"><!\[CDATA\[current/.test(page))
    .filter((page) => !page.includes('name="originalVersion"'))
    .map((page) => /<id name="id">(\d+)/.exec(page)[1]);
  return objects("BodyContent")
    .filter((body) => current.includes(/name="content".*?<id name="id">(\d+)/s.exec(body)?.[1]))
    .flatMap((body) =>
      betweenTags(/name="body"><!\[CDATA\[(.*?)\]\]><\/property>/s.exec(body)?.[1] ?? ""),
    );
}

function word(bytes) {
  return Object.entries(unzipSync(bytes))
    .filter(([name]) => /^word\/(document|footnotes|endnotes|comments)\.xml$/.test(name))
    .flatMap(([, xml]) => matches(decode(xml), /<w:t(?: [^>]*)?>([^<]*)/g).flatMap(betweenTags));
}

function memoryStore(text) {
  const entries = text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return entries.flatMap((entry) => [
    entry.name ?? entry.relationType,
    ...(entry.observations ?? []),
  ]);
}

/** Where a link leads may change, so a line is cut at each destination. */
const markdown = (text) => text.split(/\n|\]\((?:[^()]|\([^()]*\))*\)|<!--.*?-->|<\/?aside>/);

const readers = [
  [/\.(md|markdown|txt)$/, (bytes) => markdown(decode(bytes))],
  [/\.html$/, (bytes) => html(decode(bytes))],
  [/\.csv$/, (bytes) => decode(bytes).split(/\([^()]*\.(?:md|csv)\)|[\n,]/)],
  [/\.docx$/, word],
  [/entities\.xml$/, (bytes) => confluenceXml(decode(bytes))],
  [/\.jsonl$/, (bytes) => memoryStore(decode(bytes))],
];

/** Undefined for a kind of file that has no reader here. */
export const phrasesOf = (path, bytes) => readers.find(([name]) => name.test(path))?.[1](bytes);
