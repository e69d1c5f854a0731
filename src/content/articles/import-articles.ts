import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { publishedPath } from "../../core/formats/article-file.js";
import { formatAt } from "../../core/formats/formats.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { redact } from "../../text/secrets/secrets.js";
import { importChatExport } from "../import/chat-exports.js";
import { convertPath } from "../import/convert-path.js";
import {
  importNotes,
  namedFolder,
  onlyNoteOf,
  placement,
  requireReplaceable,
} from "../import/import-notes.js";
import type { ConvertedNote, Skipped } from "../import/importer.js";
import { type ImportReport, NoteSaver } from "../import/note-saver.js";
import { stoppable, untilStopped } from "../import/stopping.js";
import { importStore, type Unit } from "../import/store-importers.js";
import { Crawl } from "./crawl/crawl.js";
import { siteOf, webUrl } from "./crawl/urls.js";
import { destinationBase, namesBase } from "./find-base.js";

const REASONS_SHOWN = 3;

/** `draft` leaves what is new or updated unpublished. */
const importInput = importNotes.input.extend({ draft: z.boolean().default(false) });

const crawlInput = importInput.omit({ path: true, origin: true, versionOf: true }).extend({
  url: lineField(limits.refLength),
  maxPages: z.int().min(1).max(limits.crawlPages).default(200),
  /** How many links away from the first page. */
  maxDepth: z.int().min(0).max(limits.crawlDepth).default(5),
  /** Of one page. */
  maxBytes: z.int().min(1).max(limits.markupBytes).default(5_000_000),
  /** The most requests in a second. */
  rate: z.number().min(0.01).max(1000).default(4),
  /** Only pages at or below this path, such as /docs. */
  within: z.string().max(limits.refLength).default(""),
  /** Refuses private addresses, unless the setting `crawl.allowPrivate` allows them. */
  publicOnly: z.boolean().default(false),
});

export type ArticleImportOptions = Omit<z.input<typeof importInput>, "path">;
export type CrawlOptions = Omit<z.input<typeof crawlInput>, "url">;
type Report = ImportReport & { format: string; unit?: Unit };

interface Source {
  /** What errors call it. */
  label: string;
  /** The folder that its articles go into by default. */
  name: string;
  notes: AsyncIterable<ConvertedNote | Skipped> | (ConvertedNote | Skipped)[];
  versionOf?: StoredItem | undefined;
  signal: AbortSignal;
  onEach?(): void;
}

function publishedCopy({ path, content }: { path: string; content: string }): Change[] {
  const document = { bytes: Buffer.from(content), stamp: "", modified: 0 };
  const article = formatAt(path)?.parse(document).item;
  return article ? [{ kind: "write", path: publishedPath(article), content }] : [];
}

async function saveArticles(
  session: Session,
  { into, draft, ...choices }: Omit<z.output<typeof importInput>, "path" | "origin" | "versionOf">,
  { label, name, notes, onEach, versionOf, signal }: Source,
): Promise<ImportReport> {
  const { name: brain } = await destinationBase(session);
  const saver = new NoteSaver(session.with({ brain }), {
    ...choices,
    ...placement(name, namedFolder(session, into), versionOf),
    type: "article",
    // To name an article is to edit it, and an edit is a draft.
    alongside: (written) => (draft || versionOf ? [] : publishedCopy(written)),
  });
  for await (const result of untilStopped(notes, signal)) {
    if ("reason" in result) saver.skip(result);
    else await saver.add(result);
    onEach?.();
  }
  await saver.flush();
  if (saver.read > 0 || signal.aborted) return saver.report;
  const { skipped } = saver.report;
  const reasons = skipped.slice(0, REASONS_SHOWN).map(({ path, reason }) => `${path}: ${reason}`);
  throw new AcervoError(
    "invalid_input",
    `Nothing in ${redact(label).text} could be imported. ${reasons.join(" ") || "It is empty."}`,
    "Mend that, or name another source. Nothing was changed.",
  );
}

export const importArticles = operation({
  input: importInput,
  access: { onlyPeople: "import", to: "import articles" },
  run: (session, { path, origin, encoding, versionOf: ref, ...options }) =>
    stoppable(session, async (signal): Promise<Report> => {
      const { workspace } = session;
      const { name: brain } = await destinationBase(session);
      const versionOf =
        ref === undefined ? undefined : await requireItem(session, ref, ["article"]);
      const conversion = await convertPath(session, path, { origin, encoding, signal });
      const { format, name, total, files } = conversion;
      const work = {
        ...options,
        name,
        files,
        origin,
        signal,
        into: namedFolder(session, options.into),
      };
      const store = !versionOf && (await importStore(session.with({ brain }), work));
      if (store) return store;
      const progress = (done: number) =>
        workspace.progress({ task: "Importing articles", done, total, unit: "items" });
      let done = 0;
      const onEach = () => ++done < total && progress(done);
      const notes = versionOf ? await onlyNoteOf(conversion) : conversion.notes;
      const source = { label: path, name, notes, onEach, versionOf, signal };
      const report = await saveArticles(session, options, source);
      progress(total);
      return { ...report, format, unit: "article" };
    }),
});

/** Documents become articles in a knowledge base that the caller names, and notes elsewhere. Chats go to neither. */
export const importPath = operation({
  input: importNotes.input,
  access: { onlyPeople: "import", to: "import files" },
  async run(session, input): Promise<Report> {
    if (input.versionOf === undefined) {
      const chats = await importChatExport(session, input.path, input.dryRun);
      if (chats) return chats;
      return ((await namesBase(session)) ? importArticles : importNotes)(session, input);
    }
    const { type, brain } = await requireReplaceable(session, input.versionOf);
    return (type === "article" ? importArticles : importNotes)(session.with({ brain }), input);
  },
});

export const crawlSite = operation({
  input: crawlInput,
  access: { onlyPeople: "write", to: "crawl a website" },
  run: (session, input) =>
    stoppable(session, async (signal): Promise<Report> => {
      const { workspace } = session;
      const start = webUrl(input.url);
      if (!start) {
        throw new AcervoError(
          "invalid_input",
          "The address to crawl must start with http:// or https://, and hold no name or password.",
          "For example: https://example.com/docs/",
        );
      }
      const warnings: string[] = [];
      const within = new URL(start);
      within.pathname = `${input.within.replace(/\/$/, "")}/`;
      const crawl = new Crawl({
        ...input,
        start,
        within: within.pathname,
        publicOnly: input.publicOnly && !(await workspace.settings()).crawl.allowPrivate,
        signal: AbortSignal.any([workspace.closing.signal, signal]),
        progress: workspace.progress,
        warn: (message) => warnings.push(redact(message).text),
      });
      const source = { label: start.href, name: siteOf(start), notes: crawl.pages(), signal };
      const report = await saveArticles(session, input, source);
      warnings.push(...report.warnings);
      return { ...report, warnings, format: "Website", unit: "article" };
    }),
});
