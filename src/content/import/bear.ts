import { posix } from "node:path";
import * as z from "zod";
import { limits } from "../../limits.js";
import { parseStoredDate } from "../../text/dates/dates.js";
import { refusal } from "../../text/documents/refusal.js";
import { replaceProse } from "../../text/replace-links.js";
import { parseMarkdown, renderMarkdown } from "../../text/yaml/front-matter.js";
import {
  attached,
  type Export,
  fileFinder,
  type Page,
  skippedFor,
  textOfFile,
} from "./export-pages.js";
import { BUNDLE_TEXT } from "./export-signs.js";
import type { SourceFile, SourceTree } from "./importer.js";
import { rewriteLinks } from "./rewrite-links.js";

const flag = z.coerce.boolean().optional();
const bundleInfo = z.object({
  "net.shinyfrog.bear": z
    .object({
      uniqueIdentifier: z.string().nullish(),
      creationDate: z.string().nullish(),
      archived: flag,
      trashed: flag,
      encrypted: flag,
    })
    .default({}),
});

/** Bear closes a tag that holds spaces with a second hash. */
const SPACED_TAG = /(?<!\S)#([^\s#`][^#`]{0,100}[^\s#`])#(?!\S)/g;
const BACKUP = /^Bear Notes |\.bear2bk$/i;

async function readInfo(file?: SourceFile) {
  const text = file ? await textOfFile(file, limits.noteBytes) : "{}";
  try {
    return bundleInfo.parse(JSON.parse(text))["net.shinyfrog.bear"];
  } catch {
    throw refusal("Its info.json is damaged.");
  }
}

/** Drops the sizes that Bear notes beside images, and writes its tags as others do. */
function withPlainMarks(text: string): string {
  return replaceProse(text, (line) =>
    line
      .replace(/<!-- \{[^{}]{0,200}\} -->/g, "")
      .replace(SPACED_TAG, (_, tag: string) => `#${tag.replace(/\s+/g, "-")}`),
  );
}

function render(text: string, name: string, titles: Set<string>): string {
  // Bear links to a heading as [[Note/Heading]].
  const linked = rewriteLinks(withPlainMarks(text.replace(/^# *\n/, "")), ({ target, isWiki }) => {
    const [note = ""] = target.split("/", 1);
    return isWiki && titles.has(note) ? target.replace("/", "#") : undefined;
  });
  if (parseMarkdown(linked).body !== linked) return linked;
  return renderMarkdown({ title: /^# +(\S.*)/.exec(linked)?.[1]?.trim() ?? name }, linked);
}

/** Bear's backups, and the textbundles and textpacks of any editor. */
export async function readBundles(tree: SourceTree): Promise<Export> {
  const { files } = tree;
  const found: Export = { pages: [], skipped: [], used: new Set() };
  const find = fileFinder(files);
  const titles = new Set<string>();
  const byId = new Map<string, Page>();
  for (const file of files.filter(({ path }) => BUNDLE_TEXT.test(path))) {
    const info = find(file, "info.json");
    const bundle = file.place.at(-2) ?? tree.name;
    if (!info && !/\.textbundle$/i.test(bundle)) continue;
    const listings = ["../tags.json", "../backup.json"].map((name) => find(file, name));
    for (const own of [file, info, ...listings]) if (own) found.used.add(own);
    const path = file.place.length > 1 ? posix.dirname(file.path) : file.path;
    try {
      const bear = await readInfo(info);
      if (bear.trashed) throw refusal("It is in Bear's trash.");
      if (bear.encrypted) throw refusal("It is encrypted with a password. Unlock it in Bear.");
      const title = bundle.replace(/\.textbundle$/i, "");
      const folders = file.place.slice(0, -2).filter((name) => !BACKUP.test(name));
      const id = bear.uniqueIdentifier;
      const page: Page = {
        path,
        from: id ? `bear:${id}` : file.from,
        title,
        within: bear.archived ? [...folders, "Archive"] : folders,
        created: parseStoredDate(bear.creationDate) ?? file.created,
        markdown: async () => render(await textOfFile(file, limits.noteBytes), title, titles),
        follow: (destination) =>
          byId.get(/^bear:.*[?&]id=([\w-]+)/.exec(destination)?.[1] ?? "") ??
          attached(find(file, destination)),
      };
      titles.add(title);
      if (id) byId.set(id, page);
      found.pages.push(page);
    } catch (error) {
      found.skipped.push(skippedFor(path, error));
    }
  }
  return found;
}
