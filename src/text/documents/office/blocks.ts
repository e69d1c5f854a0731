import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc";
import type { ElementContent } from "hast";
import { atPlace } from "../../places.js";
import type { ConvertedDocument } from "../documents.js";
import { htmlToMarkdown } from "../html.js";
import { element, text } from "../html-tree.js";
import { COMMENT_SIGN, type Mending, SLIDE_SIGN } from "./mending.js";

const STYLES = [
  ["code", "code"],
  ["italic", "em"],
  ["bold", "strong"],
  ["strike", "del"],
] as const;
const ROMAN = [
  "m1000",
  "cm900",
  "d500",
  "cd400",
  "c100",
  "xc90",
  "l50",
  "xl40",
  "x10",
  "ix9",
  "v5",
  "iv4",
  "i1",
];

function roman(number: number): string {
  let rest = Math.min(number, 3999);
  return ROMAN.map((entry) => {
    const [letters = "", value] = entry.split(/(?<=\D)(?=\d)/);
    const times = Math.floor(rest / Number(value));
    rest -= times * Number(value);
    return letters.repeat(times);
  }).join("");
}

function labelOf(marker: string, number: number): string {
  const letter = String.fromCharCode(97 + ((number - 1) % 26)).repeat(
    Math.min(9, Math.ceil(number / 26)),
  );
  const label = /Roman/.test(marker) ? roman(number) : /Alpha/.test(marker) ? letter : number;
  return marker.startsWith("upper") ? `${label}.`.toUpperCase() : `${label}.`;
}

/** Turns the converter's blocks into HTML's tree, so that one writer makes all markdown. */
class Tree {
  readonly attachments = new Map<number, ConvertedDocument["attachments"][number]>();
  readonly #document: Document;
  readonly #mending: Mending;
  #notes: ElementContent[] = [];
  #numbers = new Map<string, number>();

  constructor(document: Document, mending: Mending) {
    this.#document = document;
    this.#mending = mending;
  }

  /** With the footnotes that these blocks are the first to refer to. */
  markdown(blocks: Block[]): string {
    this.#notes = [];
    const children = [...this.#blocks(blocks), ...this.#notes];
    return htmlToMarkdown({ type: "root", children }).markdown;
  }

  #footnote(key: string, content: () => ElementContent[]): ElementContent {
    const isKnown = this.#numbers.has(key);
    if (!isKnown) this.#numbers.set(key, this.#numbers.size + 1);
    const id = String(this.#numbers.get(key));
    if (!isKnown) this.#notes.push(element("footnote-text", content(), { id }));
    return element("footnote-mark", [], { id });
  }

  #text({ text: value = "", style }: Inline): ElementContent[] {
    return value.split(COMMENT_SIGN).map((part, at) => {
      if (at % 2 === 1) {
        const comment = this.#mending.comments[Number(part) - 1] ?? "";
        return this.#footnote(`comment ${part}`, () => [text(comment)]);
      }
      const marks = STYLES.filter(([name]) => style?.[name]);
      return marks.reduce((inner, [, tag]) => element(tag, [inner]), text(part));
    });
  }

  #image({ alt = "", source }: Inline): ElementContent {
    const asset = this.#document.assets[source?.assetId ?? -1];
    const extension = asset && /^image\/(?:x-)?(\w+)/.exec(asset.mediaType)?.[1];
    if (!asset || !extension) return element("img", [], { alt, src: source?.url });
    const name = `image-${this.attachments.size + 1}.${extension}`;
    if (!this.attachments.has(asset.id))
      this.attachments.set(asset.id, { name, bytes: asset.data });
    return element("img", [], { alt, src: this.attachments.get(asset.id)?.name });
  }

  #inlines(inlines: Inline[] = []): ElementContent[] {
    return inlines.flatMap((inline): ElementContent | ElementContent[] => {
      const { content, target, noteId } = inline;
      switch (String(inline.kind)) {
        case "text":
          return this.#text(inline);
        case "image":
          return this.#image(inline);
        case "lineBreak":
          return element("br", []);
        case "link":
          if (String(target?.kind) === "anchor") return this.#inlines(content);
          return element("a", this.#inlines(content), { href: target?.value });
        case "noteRef":
          return this.#footnote(`note ${noteId}`, () =>
            this.#blocks(this.#document.notes.find(({ id }) => id === noteId)?.blocks),
          );
        default:
          return [];
      }
    });
  }

  /** Markdown counts only 1, 2, 3, so any other number is written out after a bullet. */
  #list({ marker, start, items }: List): ElementContent {
    const kind = String(marker);
    const isCounted = kind === "decimal" && items.every((item) => !item.markerLabel);
    const children = items.map(({ blocks, markerLabel, checked }, at) => {
      const content = this.#blocks(blocks);
      const isPlain = isCounted || kind === "bullet";
      const label = markerLabel ?? (isPlain ? undefined : labelOf(kind, start + at));
      const [first] = content;
      const opening = first?.type === "element" && first.tagName === "p" ? first.children : content;
      if (label) opening.unshift(text(`${label} `));
      if (checked !== undefined)
        opening.unshift(element("input", [], { type: "checkbox", checked }));
      return element("li", opening === content ? content : [...opening, ...content.slice(1)]);
    });
    return isCounted ? element("ol", children, { start }) : element("ul", children);
  }

  /** A cell that spans rows is repeated in each. */
  #table({ grid }: Table): ElementContent {
    const rows = grid.map((row) =>
      row.map(({ cell, originRow = -1, originCol = -1 }, column) => {
        const above = originCol === column ? grid[originRow]?.[originCol]?.cell : undefined;
        const content = this.#blocks((cell ?? above)?.blocks);
        // A heading would make the table one that is only there for layout.
        for (const node of content) {
          if (node.type === "element" && /^h\d$/.test(node.tagName) && grid.length > 1)
            node.tagName = "p";
        }
        return element("td", content);
      }),
    );
    return element(
      "table",
      rows.map((cells) => element("tr", cells)),
    );
  }

  #blocks(blocks: Block[] = []): ElementContent[] {
    return blocks.map(({ kind, level, content, list, table, blocks: inner, text: code = "" }) => {
      if (list) return this.#list(list);
      if (table) return this.#table(table);
      if (inner) return element("blockquote", this.#blocks(inner));
      if (content) return element(level ? `h${level}` : "p", this.#inlines(content));
      return String(kind) === "rule" ? element("hr", []) : element("pre", [text(code)]);
    });
  }
}

function slideNumber({ content, list }: Block): number | undefined {
  const inlines = content ?? list?.items[0]?.blocks[0]?.content;
  return Number(SLIDE_SIGN.exec(inlines?.[0]?.text ?? "")?.[1]) || undefined;
}

/** In a presentation, the converter gives the speaker's notes as a quotation. */
const withNotesNamed = (markdown: string) => markdown.replace(/^> /m, "> Notes: ");

export function documentMarkdown(document: Document, mending: Mending) {
  const tree = new Tree(document, mending);
  const parts: { slide?: number; blocks: Block[] }[] = [{ blocks: [] }];
  for (const block of document.blocks) {
    const slide = slideNumber(block);
    if (slide) parts.push({ slide, blocks: [] });
    else parts.at(-1)?.blocks.push(block);
  }
  const written = parts.flatMap(({ slide, blocks }) => {
    const markdown = tree.markdown(blocks);
    if (markdown.trim() === "") return [];
    return slide ? atPlace({ slide }, withNotesNamed(markdown)) : markdown;
  });
  const closing = mending.closing.map((paragraph) => `${paragraph}\n`);
  return {
    markdown: [...written, ...closing].join("\n"),
    attachments: [...tree.attachments.values()],
  };
}
