// Tesseract, as WebAssembly. The build copies its core and its languages beside the bundles.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { builtFile } from "../../built-file.js";
import type { Run } from "./pdf/lines.js";

interface Api {
  Init(folder: string, languages: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  /** Reads the file /input, turns it as the Exif orientation says, and then by an angle. */
  SetImageFile(orientation: number, radians: number): number;
  FindLines(): number;
  GetGradient(): number;
  Recognize(monitor: null): number;
  GetTSVText(page: number): string;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Api;
}

const LANGUAGES = ["eng", "spa"];
const NEURAL_ENGINE = 1;
const AUTOMATIC_LAYOUT = "3";
/** Exif's upright, and its three turns. */
const ORIENTATIONS = [1, 6, 8, 3];
/** In radians. */
const LEAST_SKEW = 0.003;
/** Out of 100. A picture with no text gives stray letters, well below these. */
const SURE = 80;
const LEGIBLE = 45;

let started: Promise<{ core: Core; api: Api }> | undefined;

async function start() {
  const create: (options: object) => Promise<Core> = createRequire(import.meta.url)(
    fileURLToPath(builtFile("ocr/tesseract.cjs")),
  );
  const wasmBinary = readFileSync(builtFile("ocr/tesseract.wasm"));
  const core = await create({ wasmBinary, print() {}, printErr() {} });
  for (const language of LANGUAGES) {
    const data = gunzipSync(readFileSync(builtFile(`ocr/${language}.traineddata.gz`)));
    core.FS.writeFile(`/${language}.traineddata`, data);
  }
  const api = new core.TessBaseAPI();
  if (api.Init("/", LANGUAGES.join("+"), NEURAL_ENGINE) !== 0) {
    throw new Error("text recognition did not start");
  }
  api.SetVariable("tessedit_pageseg_mode", AUTOMATIC_LAYOUT);
  return { core, api };
}

interface Word {
  text: string;
  x: number;
  width: number;
  bottom: number;
  height: number;
  confidence: number;
}

function linesAt(api: Api, orientation: number): Word[][] {
  if (api.SetImageFile(orientation, 0) !== 0) throw new Error("its picture cannot be decoded");
  api.FindLines();
  const skew = api.GetGradient();
  if (Math.abs(skew) >= LEAST_SKEW) api.SetImageFile(orientation, skew);
  api.Recognize(null);
  const lines: Word[][] = [];
  for (const row of api.GetTSVText(0).split("\n")) {
    const cells = row.split("\t");
    const [level, , , , , , x = 0, top = 0, width = 0, height = 0, confidence = 0] =
      cells.map(Number);
    const text = cells[11]?.trim();
    if (level === 4) lines.push([]);
    if (level === 5 && text)
      lines.at(-1)?.push({ text, x, width, bottom: top + height, height, confidence });
  }
  return lines.filter((words) => words.length > 0);
}

const isSure = ({ text, confidence }: Word) => confidence >= SURE && /[\p{L}\d]{3}/u.test(text);
const isLegible = (words: Word[]) =>
  words.some(isSure) || words.every(({ confidence }) => confidence >= LEGIBLE);
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

export interface Recognised {
  /** All of one size, since a word's height says little of its font's. */
  runs: Run[];
  size: number;
  /** Set if some lines were seen and could not be read. */
  isPartial: boolean;
}

export const UNREAD: Recognised = {
  runs: [{ text: "A scanned page", x: 0, y: 0, width: 1, size: 1, angle: 0 }],
  size: 1,
  isPartial: false,
};

/** The words in a picture, in any format that Leptonica reads, whichever way up it is. */
export async function recognise(picture: Uint8Array): Promise<Recognised> {
  started ??= start();
  const { core, api } = await started;
  core.FS.writeFile("/input", picture);
  let best = { lines: [] as Word[][], sure: 0 };
  for (const orientation of ORIENTATIONS) {
    const lines = linesAt(api, orientation);
    const words = lines.flat();
    // Tesseract reads a page on its side too, but its words' places are then of no use.
    const sure = words.filter((word) => isSure(word) && word.width > word.height).length;
    if (sure > best.sure) best = { lines, sure };
    if (words.length === 0 || sure >= 0.35 * words.length) break;
  }
  const lines = best.sure < 2 ? [] : best.lines.filter(isLegible);
  const size = 1.25 * median(lines.flat().map(({ height }) => height));
  const runs = lines.flatMap((words) => {
    const y = -median(words.map(({ bottom }) => bottom));
    return words.map(({ text, x, width }) => ({ text: `${text} `, x, y, width, size, angle: 0 }));
  });
  return { runs, size, isPartial: lines.length > 0 && lines.length < best.lines.length };
}
