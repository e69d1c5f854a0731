import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { parseStoredDate } from "../dates/dates.js";
import type { ConvertedDocument } from "./documents.js";
import { bodySize, joinPages, pageMarkdown, type Run, withoutPageNumber } from "./pdf-layout.js";
import { ligatureMender, RIGHT_TO_LEFT } from "./pdf-ligatures.js";
import { escapeText } from "./plain-markdown.js";
import { refusal } from "./refusal.js";

// The types of its ES module do not resolve under Node's rules. Those of its CommonJS twin do.
type Unpdf = typeof import("unpdf", { with: { "resolution-mode": "require" }});
type Pdf = Awaited<ReturnType<Unpdf["getDocumentProxy"]>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

/** What programs write when the author gave no title. */
const NO_TITLE = /^(untitled|unknown|microsoft word - |document\d*$)|\.\w{3,4}$/i;

/** Larger images are not decoded. Their drawing operators still show that a page is not blank. */
const MOST_PIXELS = 100_000;

/** Ligatures and the joined forms of Arabic letters become the letters that people type. */
const plain = (text: string) =>
  text
    .replace(/[\ufb00-\ufdff\ufe70-\ufefc]/g, (form) => form.normalize("NFKC"))
    .replace(/\p{Cc}/gu, " ");

// PDF.js needs this to list a page's glyphs, and Node 20 lacks it.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this).subarray(0, length));
      return copy.buffer;
    },
  });
}

async function glyphsOf(page: Page): Promise<string[][]> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  return argsArray
    .filter((_, step) => fnArray[step] === OPS.showText)
    .map(([glyphs]: [{ unicode?: string }[]]) => glyphs.map((glyph) => glyph.unicode ?? ""));
}

async function runsOf(page: Page): Promise<Run[]> {
  const { items } = await page.getTextContent();
  const isRightToLeft = items.some((item) => "str" in item && RIGHT_TO_LEFT.test(item.str));
  const mend = ligatureMender(isRightToLeft ? await glyphsOf(page) : []);
  return items.flatMap((item) => {
    if (!("str" in item)) return [];
    const [a = 1, b = 0, c = 0, d = 1, across = 0, up = 0]: number[] = item.transform;
    // Measured along the text's own direction, so that a turned page reads like any other.
    const angle = Math.atan2(b, a);
    const x = across * Math.cos(angle) + up * Math.sin(angle);
    const y = up * Math.cos(angle) - across * Math.sin(angle);
    const size = Math.round(Math.hypot(c, d) * 10) / 10 || 1;
    return { text: plain(mend(item.str)), x, y, width: item.width, size };
  });
}

/** What was typed into a form, or noted in the margin, is not among the page's text. */
async function entriesOf(page: Page): Promise<string> {
  const entries = new Set<string>();
  for (const note of await page.getAnnotations()) {
    const isField = note.subtype === "Widget";
    const value = [isField ? note.fieldValue : note.contentsObj?.str].flat().join(", ").trim();
    if (value === "" || note.password || note.subtype === "Link") continue;
    const isUnticked = value === "Off" && (note.checkBox || note.radioButton);
    const label = isField ? note.alternativeText || note.fieldName : "Comment";
    if (!isUnticked) entries.add(`- ${escapeText(plain(`${label}: ${value}`))}`);
  }
  return [...entries].join("\n");
}

async function propertiesOf(pdf: Pdf) {
  const info: Record<string, unknown> = { ...(await pdf.getMetadata()).info };
  const title = typeof info.Title === "string" ? plain(info.Title).trim() : "";
  const day = /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(String(info.CreationDate));
  const created = parseStoredDate(day?.slice(1).join("-"));
  return { ...(title && !NO_TITLE.test(title) && { title }), ...(created && { created }) };
}

async function isBlank(page: Page): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray } = await page.getOperatorList();
  page.cleanup();
  return fnArray.every((step) => step === OPS.save || step === OPS.restore);
}

async function scannedPages(pdf: Pdf, read: { runs: Run[] }[]): Promise<string[]> {
  const numbers: number[] = [];
  for (const [index, { runs }] of read.entries()) {
    if (runs.length === 0 && !(await isBlank(await pdf.getPage(index + 1))))
      numbers.push(index + 1);
  }
  if (numbers.length === 0) return [];
  return [`Pages that hold only images were left out: ${numbers.join(", ")}.`];
}

async function whyNoText(pdf: Pdf): Promise<Error> {
  if (await isBlank(await pdf.getPage(1))) return refusal("It holds no text.");
  const hint = "Run it through text recognition (OCR) first.";
  return refusal("It is a scan or holds only images, with no text to read.", hint);
}

/** Takes over the buffer of `bytes`. Nothing here bounds memory: call it through `readPdf`. */
export async function convertPdf(bytes: Uint8Array): Promise<ConvertedDocument> {
  const pdf: Pdf = await getDocumentProxy(bytes, { verbosity: 0, maxImageSize: MOST_PIXELS }).catch(
    (error: unknown) => {
      if (!(error instanceof Error) || error.name !== "PasswordException") throw error;
      throw refusal("It is protected by a password.", "Save a copy without the password.");
    },
  );
  try {
    const read: { runs: Run[]; entries: string }[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      read.push({ runs: await runsOf(page), entries: await entriesOf(page) });
      page.cleanup();
    }
    const body = bodySize(read.flatMap(({ runs }) => runs));
    const pages = read.map(({ runs, entries }, index) =>
      `${withoutPageNumber(pageMarkdown(runs, body), index + 1)}\n\n${entries}`.trim(),
    );
    const markdown = joinPages(pages);
    if (markdown === "") throw await whyNoText(pdf);
    const warnings = await scannedPages(pdf, read);
    const properties = await propertiesOf(pdf);
    return { ...properties, markdown: `${markdown}\n`, pages, attachments: [], warnings };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
