import { basename } from "node:path";
import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import type { OnProgress } from "../../../progress.js";
import { parseStoredDate } from "../../dates/dates.js";
import { atPlace } from "../../places.js";
import type { ConvertedDocument, ReadJob } from "../documents.js";
import { escapeText } from "../plain-markdown.js";
import { type Recognised, recognise, UNREAD } from "../recognise.js";
import { lockedFile, refusal } from "../refusal.js";
import { bodySize, PageWriter, withWholeSentences } from "./layout.js";
import { ligatureMender, RIGHT_TO_LEFT } from "./ligatures.js";
import type { Run } from "./lines.js";
import { PagePictures } from "./page-pictures.js";

// The types of its ES module do not resolve under Node's rules. Those of its CommonJS twin do.
type Unpdf = typeof import("unpdf", { with: { "resolution-mode": "require" }});
type Pdf = Awaited<ReturnType<Unpdf["getDocumentProxy"]>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

/** What programs write when the author gave no title. */
const NO_TITLE =
  /^(untitled|unknown|\(anonymous\)|about:blank|microsoft word - |document\d*$)|\.\w{3,4}$/i;

/** PDF.js is asked only for text, so it need decode no larger picture. */
const MOST_PIXELS = 100_000;
/** A scan may have this many characters of real text, such as a stamp or a page's number. */
const MOST_STAMPED = 120;
/** Shorter documents are read with no word of progress. */
const QUIET_PAGES = 50;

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
    const degrees = Math.round((angle * 18) / Math.PI) * 10 || 0;
    return { text: plain(mend(item.str)), x, y, width: item.width, size, angle: degrees };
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

interface ReadPage {
  number: number;
  runs: Run[];
  entries: string;
  /** What it draws. */
  kinds: Set<string>;
  /** The size of its words, if they were recognised. */
  recognisedSize?: number;
  isPartial?: boolean;
}

const lettersIn = (runs: Run[]) => runs.reduce((sum, { text }) => sum + text.trim().length, 0);

function mayBeScan({ runs, kinds }: ReadPage): boolean {
  const letters = lettersIn(runs);
  if (letters === 0) return [...kinds].some((kind) => kind !== "text");
  return letters <= MOST_STAMPED && (kinds.has("image") || kinds.has("form"));
}

async function recogniseScans(
  read: ReadPage[],
  readPage: (number: number) => Promise<Recognised>,
  step: Step,
) {
  const scans = read.filter(mayBeScan);
  for (const [done, page] of scans.entries()) {
    step("Recognising text in", done, scans.length);
    const { runs, size, isPartial } = await readPage(page.number);
    // The page's own text is drawn too, so only more than that shows text in its pictures.
    if (lettersIn(runs) > 1.5 * lettersIn(page.runs)) {
      Object.assign(page, { runs, recognisedSize: size, isPartial });
    }
  }
  if (scans.length > 0) step("Recognising text in", scans.length, scans.length);
}

function warningsOf(read: ReadPage[]): string[] {
  function about(applies: (page: ReadPage) => unknown, say: (pages: string) => string): string[] {
    const numbers = read.filter(applies).map(({ number }) => number);
    const more = numbers.length > 20 ? ` and ${numbers.length - 20} more` : "";
    const pages = `page${numbers.length > 1 ? "s" : ""} ${numbers.slice(0, 20).join(", ")}${more}`;
    return numbers.length > 0 ? [say(pages)] : [];
  }
  const hasPictures = (page: ReadPage) =>
    page.kinds.has("image") || (page.runs.length === 0 && mayBeScan(page));
  return [
    ...about(
      (page) => page.recognisedSize,
      (pages) =>
        `The text of ${pages} was recognised from pictures, and may have wrong letters and digits.`,
    ),
    ...about(
      (page) => page.isPartial,
      (pages) => `Left out: what was not legible on ${pages}.`,
    ),
    ...about(
      (page) => !page.recognisedSize && hasPictures(page),
      (pages) => `Left out: the pictures on ${pages}.`,
    ),
  ];
}

function documentOf(read: ReadPage[]): Pick<ConvertedDocument, "markdown" | "pages"> {
  const body = bodySize(read.flatMap(({ runs, recognisedSize }) => (recognisedSize ? [] : runs)));
  const writer = new PageWriter();
  const pages = read.map(({ runs, entries, number, recognisedSize }) =>
    `${writer.page(runs, recognisedSize ?? body, number)}\n\n${entries}`.trim(),
  );
  const marked = (text: string, at: number) =>
    text && atPlace({ page: at + 1, ...(read[at]?.recognisedSize && { recognised: true }) }, text);
  const whole = withWholeSentences(pages);
  const needsMarks = whole.slice(1).some(Boolean) || read[0]?.recognisedSize;
  const markdown = (needsMarks ? whole.map(marked) : whole).filter(Boolean).join("\n\n");
  return { markdown: `${markdown}\n`, pages: pages.map(marked) };
}

type Step = (doing: string, done: number, total: number) => void;

export async function convertPdf(
  { name, bytes, isGlance }: ReadJob,
  progress: OnProgress,
): Promise<ConvertedDocument> {
  const step: Step = (doing, done, total) =>
    progress({ task: `${doing} ${basename(name)}`, done, total, unit: "items" });
  // PDF.js takes over the buffer that it is given.
  const options = { verbosity: 0, maxImageSize: MOST_PIXELS };
  const pdf: Pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch(
    (error: unknown) => {
      throw error instanceof Error && error.name === "PasswordException" ? lockedFile() : error;
    },
  );
  const pictures = await PagePictures.open(bytes);
  try {
    const read: ReadPage[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const [runs, entries] = [await runsOf(page), await entriesOf(page)];
      read.push({ number, runs, entries, kinds: pictures?.kindsOn(number) ?? new Set() });
      page.cleanup();
      if (pdf.numPages > QUIET_PAGES) step("Reading", number, pdf.numPages);
    }
    const readPage = async (number: number) =>
      isGlance || !pictures ? UNREAD : recognise(await pictures.draw(number));
    await recogniseScans(read, readPage, step);
    const document = documentOf(read);
    if (document.markdown.trim() === "" && read.some(mayBeScan)) {
      throw refusal("It is a scan or holds only pictures, and no text was recognised in them.");
    }
    return {
      ...(await propertiesOf(pdf)),
      ...document,
      attachments: [],
      warnings: warningsOf(read),
    };
  } finally {
    pictures?.close();
    await pdf.loadingTask.destroy();
  }
}
