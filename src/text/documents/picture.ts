import { basename } from "node:path";
import type { OnProgress } from "../../progress.js";
import { atPlace } from "../places.js";
import type { ConvertedDocument, ReadJob } from "./documents.js";
import { PageWriter } from "./pdf/layout.js";
import { recognise, UNREAD } from "./recognise.js";
import { refusal } from "./refusal.js";

/** A TIFF chains its pages, and Leptonica reads the first. Each is made the first in turn. */
function pageOffsets(tiff: Buffer): number[] {
  const isLittle = tiff[0] === 0x49;
  const read = (at: number, size: number) =>
    isLittle ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size);
  const offsets = new Set<number>();
  for (let at = read(4, 4); at > 0 && !offsets.has(at); at = read(at + 2 + 12 * read(at, 2), 4)) {
    offsets.add(at);
  }
  return [...offsets];
}

/** A scan or a photo of text. */
export async function convertPicture(
  { name, bytes, isGlance }: ReadJob,
  progress: OnProgress,
): Promise<ConvertedDocument> {
  const picture = Buffer.from(bytes);
  const isTiff = /^(49492a00|4d4d002a)/.test(picture.toString("hex", 0, 4));
  const offsets = isTiff ? pageOffsets(picture) : [0];
  const total = offsets.length;
  const task = `Recognising text in ${basename(name)}`;
  const writer = new PageWriter();
  const pages: string[] = [];
  const missed: number[] = [];
  for (const [done, offset] of offsets.entries()) {
    progress({ task, done, total, unit: "items" });
    if (isTiff) picture[picture[0] === 0x49 ? "writeUInt32LE" : "writeUInt32BE"](offset, 4);
    const { runs, size, isPartial } = isGlance ? UNREAD : await recognise(picture);
    const place = { ...(total > 1 && { page: done + 1 }), recognised: true } as const;
    if (runs.length > 0) pages.push(atPlace(place, writer.page(runs, size, done + 1)));
    if (isPartial || runs.length === 0) missed.push(done + 1);
  }
  progress({ task, done: total, total, unit: "items" });
  if (pages.length === 0) throw refusal("It is a picture in which no text was recognised.");
  const where = total > 1 ? `, on pages ${missed.join(", ")}` : "";
  const warnings = [
    "Its text was recognised from a picture, and may have wrong letters and digits.",
    ...(missed.length > 0 ? [`Left out: what was not legible${where}.`] : []),
  ];
  return { markdown: `${pages.join("\n\n")}\n`, attachments: [], warnings };
}
