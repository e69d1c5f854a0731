import { zipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { limits } from "../../../limits.js";
import { decodeText } from "../../decode.js";
import { refuseManyTags, refuseOver } from "../refusal.js";
import { expandedSize, readZip } from "../zip.js";

export type XmlDocument = ReturnType<typeof parseDocument>;
export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

const MARKUP = /\.(xml|rels|x?html?)$/i;

export const parseXml = (xml: string) => parseDocument(xml, { xmlMode: true });

export const all = (name: string, root: XmlDocument | XmlElement | undefined) =>
  root ? DomUtils.getElementsByTagName(name, root.children, true) : [];

export const childrenOf = (parent: XmlElement | undefined) =>
  parent?.children.filter(DomUtils.isTag) ?? [];

export const child = (parent: XmlElement | undefined, name: string) =>
  childrenOf(parent).find((one) => one.name === name);

export const { textContent, removeElement: remove } = DomUtils;

export const escapeXml = (text: string) =>
  text.replace(/[<&"]/g, (one) => `&#${one.charCodeAt(0)};`);

export function insertFirst(parent: XmlElement, xml: string): void {
  for (const node of parseXml(xml).children.toReversed()) DomUtils.prependChild(parent, node);
}

export function insertBefore(element: XmlElement, xml: string): void {
  for (const node of [...parseXml(xml).children]) DomUtils.prepend(element, node);
}

export function replace(element: XmlElement, xml: string): void {
  insertBefore(element, xml);
  remove(element);
}

/** Counts only opening tags, since Word writes many times more elements than HTML needs. */
function elementsIn(xml: Buffer): number {
  const [OPEN, SLASH] = [0x3c, 0x2f];
  let count = 0;
  for (let at = xml.indexOf(OPEN); at >= 0; at = xml.indexOf(OPEN, at + 1)) {
    if (xml[at + 1] !== SLASH) count++;
  }
  return count;
}

/** The files inside a zipped document, to be mended before they are converted. */
export class Parts {
  readonly #files: Map<string, Uint8Array>;

  private constructor(files: Map<string, Uint8Array>) {
    this.#files = files;
  }

  static async open(bytes: Uint8Array): Promise<Parts> {
    const entries = await readZip(bytes);
    const markup = entries.filter(({ name }) => MARKUP.test(name));
    refuseOver(limits.markupBytes, expandedSize(markup), "has text that expands to");
    refuseOver(limits.expandedDocumentBytes, expandedSize(entries), "expands to");
    const files = new Map<string, Uint8Array>();
    let tags = 0;
    for (const entry of entries) {
      const content = await entry.read();
      if (MARKUP.test(entry.name)) tags += elementsIn(content);
      files.set(entry.name, content);
    }
    refuseManyTags(tags);
    return new Parts(files);
  }

  named(pattern: RegExp): string[] {
    return [...this.#files.keys()].filter((name) => pattern.test(name));
  }

  /** Empty for a part that is not there. */
  text(name: string): string {
    return decodeText(this.#files.get(name) ?? new Uint8Array());
  }

  xml(name: string): XmlDocument {
    return parseXml(this.text(name));
  }

  write(name: string, xml: string): void {
    this.#files.set(name, Buffer.from(xml.replace(/^<\?xml[^>]*>/, "")));
  }

  edit(name: string, change: (root: XmlDocument) => void): void {
    if (!this.#files.has(name)) return;
    const root = this.xml(name);
    change(root);
    this.write(name, DomUtils.getOuterHTML(root, { xmlMode: true }));
  }

  zipped(): Uint8Array {
    return zipSync(Object.fromEntries(this.#files), { level: 0 });
  }
}
