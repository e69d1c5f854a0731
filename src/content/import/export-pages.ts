import { posix } from "node:path";
import { readText } from "../../text/documents/documents.js";
import { refuseOver } from "../../text/documents/refusal.js";
import { safeName } from "../../text/file-names.js";
import { asDestination, relativeTarget } from "../../text/replace-links.js";
import { pathKey } from "../notes/attachment-links.js";
import { redactName } from "../notes/note-names.js";
import type { Attachment, ConvertedNote, Skipped, SourceFile } from "./importer.js";
import { rewriteLinks } from "./rewrite-links.js";
import { unreadable } from "./source-files.js";

const MAX_DEPTH = 30;

/** One page of an application's export, which is read only when its turn comes. */
export interface Page {
  path: string;
  /** The application's own id where it has one, so that a later export updates the same note. */
  from: string;
  title: string;
  /** The page that it is below, or else the folders that it is in. */
  within: Page | string[];
  created: number;
  markdown(): Promise<string>;
  /** What a link's destination in that markdown leads to. */
  follow(destination: string): Page | { file: SourceFile; name: string } | undefined;
}

export interface Export {
  pages: Page[];
  skipped: Skipped[];
  /** The files that are accounted for. Those that pages link to are added as they are met. */
  used: Set<SourceFile>;
}

export const skippedFor = (path: string, error: unknown): Skipped => ({
  path,
  reason: unreadable(error),
});

export async function textOfFile(file: SourceFile, maxBytes: number): Promise<string> {
  refuseOver(maxBytes, file.size);
  return readText(await file.read(), file.encoding).text;
}

/** Finds the file that a relative link in another one leads to. */
export function fileFinder(files: SourceFile[]) {
  const exact = new Map(files.map((file) => [file.path, file]));
  const inAnyCase = new Map(files.map((file) => [pathKey(file.path), file]));
  return (from: SourceFile, destination: string): SourceFile | undefined => {
    const target = relativeTarget(destination);
    if (!target) return undefined;
    const path = posix.join(posix.dirname(from.path), target.path);
    return exact.get(path) ?? inAnyCase.get(pathKey(path));
  };
}

export const attached = (file?: SourceFile) => file && { file, name: posix.basename(file.path) };

const fileName = (name: string) => safeName(redactName(name).text);

/** Namesakes in one folder are numbered here, so that links can tell them apart. */
function placesOf(pages: Page[]): Map<Page, string[]> {
  const places = new Map<Page, string[]>();
  const counts = new Map<string, number>();
  function placeOf(page: Page, depth: number): string[] {
    const { within } = page;
    const known = places.get(page);
    if (known || depth > MAX_DEPTH) return known ?? [];
    const folders = Array.isArray(within) ? within.map(fileName) : placeOf(within, depth + 1);
    const name = fileName(page.title);
    const key = [...folders, name].join("/").toLowerCase();
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    const place = [...folders, count === 1 ? name : `${name} (${count})`];
    places.set(page, place);
    return place;
  }
  for (const page of pages) placeOf(page, 0);
  return places;
}

async function noteOf(page: Page, places: Map<Page, string[]>, used: Set<SourceFile>) {
  const place = places.get(page) ?? [];
  const folder = `/${place.slice(0, -1).join("/")}`;
  const attachments = new Map<SourceFile, Attachment>();
  const markdown = rewriteLinks(await page.markdown(), ({ target: written, isWiki }) => {
    const target = isWiki ? undefined : page.follow(written);
    if (!target) return undefined;
    if (!("file" in target)) {
      return asDestination(posix.relative(folder, `/${places.get(target)?.join("/")}.md`));
    }
    const { file, name } = target;
    const link = attachments.get(file)?.link ?? asDestination(`${attachments.size}/${name}`);
    attachments.set(file, { link, name, size: file.size, read: () => file.read() });
    used.add(file);
    return link;
  });
  const { path, from, created } = page;
  return { path, from, place, created, markdown, attachments: [...attachments.values()] };
}

/** The pages as notes, with their links leading to one another and to their attachments. */
export async function* notesOf(found: Export): AsyncGenerator<ConvertedNote | Skipped> {
  const places = placesOf(found.pages);
  const seen = new Map<string, string>();
  yield* found.skipped;
  for (const page of found.pages) {
    const first = seen.get(page.from);
    seen.set(page.from, first ?? page.path);
    yield first === undefined
      ? await noteOf(page, places, found.used).catch((error) => skippedFor(page.path, error))
      : { path: page.path, reason: `It is another copy of ${first}.` };
  }
}
