// A converted document says in comments where each of its parts comes from:
// <!-- page 3 -->, <!-- slide 2 -->, <!-- sheet: Rates -->, <!-- page 1, recognised text -->.
import { scanLines } from "./markdown-lines.js";

export interface Place {
  page?: number;
  slide?: number;
  sheet?: string;
  /** The attachment of a mail that the text is from. */
  attachment?: string;
  /** Read from a picture, so it may have wrong letters and digits. */
  recognised?: true;
}

const MARK =
  /^<!-- (?=[psar])(?:(page|slide) (\d{1,9})|(sheet|attachment): (.{1,300}?))?((?:, )?recognised text)? -->$/;
const MARKS = new RegExp(`${MARK.source}\\n*`, "gm");

export function placeMark({ page, slide, sheet, attachment, recognised }: Place): string {
  const named = (name: string) => name.slice(0, 200).replace(/\s+/g, " ").replaceAll("->", "-›");
  const parts = [
    page && `page ${page}`,
    slide && `slide ${slide}`,
    sheet && `sheet: ${named(sheet)}`,
    attachment && `attachment: ${named(attachment)}`,
    recognised && "recognised text",
  ];
  return `<!-- ${parts.filter(Boolean).join(", ")} -->`;
}

export const atPlace = (place: Place, markdown: string) => `${placeMark(place)}\n\n${markdown}`;

/** What the marks among these lines say. */
export function placeIn(text: string): Place {
  const place: Place = {};
  for (const [, unit, number, kind, name = "", recognised] of text.matchAll(MARKS)) {
    if (unit === "page" || unit === "slide") place[unit] = Number(number);
    if (kind === "sheet" || kind === "attachment") place[kind] = name;
    if (recognised) place.recognised = true;
  }
  return place;
}

export const withoutMarks = (text: string) =>
  text.includes("<!-- ") ? text.replace(MARKS, "") : text;

/** As people say it: "page 3, recognised text". */
export const placeName = ({ page, slide, sheet, attachment, recognised }: Place) =>
  [
    attachment && `attachment ${attachment}`,
    page && `page ${page}`,
    slide && `slide ${slide}`,
    sheet && `sheet ${sheet}`,
    recognised && "recognised text",
  ]
    .filter(Boolean)
    .join(", ");

/** Cuts a text at its marks. A part's `marks` are the lines that hold for it, each with its end. */
export function placedParts(text: string): { start: number; end: number; marks: string }[] {
  const parts = [{ start: 0, end: text.length, marks: "" }];
  if (!text.includes("<!-- ")) return parts;
  let attachment = "";
  for (const { start, end, kind } of scanLines(text)) {
    const line = text.slice(start, end);
    const last = parts.at(-1);
    if (!last || kind === "code" || !MARK.test(line)) continue;
    const isAttachment = line.startsWith("<!-- attachment");
    if (isAttachment) attachment = `${line}\n`;
    last.end = start;
    parts.push({
      start: end,
      end: text.length,
      marks: attachment + (isAttachment ? "" : `${line}\n`),
    });
  }
  return parts;
}
