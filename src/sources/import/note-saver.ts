import { AcervoError, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import { folderFor } from "../../records/item-edits.js";
import type { Change } from "../../storage/engine.js";
import { destinationOf } from "../../workspace/destination.js";
import { authorOf, type Session } from "../../workspace/session.js";
import type { Writer } from "../../workspace/workspace.js";
import { redactName } from "../note-names.js";
import { loadAttachments } from "./attachments.js";
import { pathKey, planNotes, type Step } from "./import-plan.js";
import type { ConvertedNote, Skipped } from "./importer.js";
import { type Draft, draftOf } from "./note-draft.js";

/** A batch holds the workspace's lock, so it is kept short enough for others to get a turn. */
const BATCH_NOTES = 100;
const BATCH_CHARACTERS = 2_000_000;
/** Attachments are only copied, so this many of their bytes weigh as one character. */
const BYTES_A_CHARACTER = 20;
/** Failures that one note's path can cause. Others, such as a full disk, end the import. */
const PATH_FAULTS = ["ENAMETOOLONG", "ENOTDIR", "EEXIST", "EISDIR"];

export interface ImportReport {
  /** Notes that are new or were updated. */
  imported: number;
  updated: number;
  unchanged: number;
  /** Files that were stored beside the notes. */
  attachments: number;
  /** Secrets that were kept out of the imported notes. */
  redacted: number;
  skipped: Skipped[];
  warnings: string[];
  brain: string;
}

export interface SaverOptions {
  brain: string;
  /** A folder below notes/ or articles/, or "". */
  into: string;
  dryRun: boolean;
  type?: "note" | "article";
  /** What else to store, in the same write, with each file that is new or updated. */
  alongside?(written: { path: string; content: string }): Change[] | Promise<Change[]>;
}

const shown = (path: string) =>
  path
    .split("/")
    .map((name) => redactName(name).text)
    .join("/");

/** Stores the notes of any importer, in batches, and keeps the count. */
export class NoteSaver {
  readonly report: ImportReport;
  /** How many notes could be read, whatever became of them. */
  read = 0;
  readonly #session: Session;
  readonly #options: SaverOptions;
  readonly #formerRoots = new Set<string>();
  #taken: Map<string, string> | undefined;
  #batch: Draft[] = [];
  #characters = 0;

  constructor(session: Session, options: SaverOptions) {
    const { brain } = options;
    this.#session = { ...session, brain };
    this.#options = options;
    const counts = { imported: 0, updated: 0, unchanged: 0, attachments: 0, redacted: 0 };
    this.report = { ...counts, skipped: [], warnings: [], brain };
  }

  skip({ path, reason }: Skipped): void {
    this.report.skipped.push({ path: shown(path), reason: shown(reason) });
  }

  async add(note: ConvertedNote): Promise<void> {
    if (Buffer.byteLength(note.markdown) > limits.noteBytes) {
      const reason = `Its text is over the limit of ${limits.noteBytes / 1e6} MB for a note.`;
      return this.skip({ path: note.path, reason });
    }
    this.read++;
    const { markdown, loaded, problems, size } = await loadAttachments(note);
    const draft = draftOf({ ...note, markdown }, loaded);
    this.#warn(draft, problems);
    this.#batch.push(draft);
    this.#characters += markdown.length + size / BYTES_A_CHARACTER;
    if (this.#batch.length >= BATCH_NOTES || this.#characters >= BATCH_CHARACTERS) {
      await this.flush();
    }
  }

  async flush(): Promise<void> {
    const drafts = this.#batch;
    this.#batch = [];
    this.#characters = 0;
    if (drafts.length > 0) await this.#saveOrSplit(drafts);
  }

  async #saveOrSplit(drafts: Draft[]): Promise<void> {
    const { workspace } = this.#session;
    try {
      const steps = await (this.#options.dryRun
        ? this.#save(drafts, { db: workspace.db, save: async () => {} })
        : workspace.write(this.#session, (writer) => this.#save(drafts, writer)));
      for (const [draft, step] of steps) this.#count(draft, step);
    } catch (error) {
      const code = systemCode(error instanceof AcervoError ? error.cause : error) ?? "";
      if (!PATH_FAULTS.includes(code)) throw error;
      this.#taken = undefined;
      const reason = `No file can be made at its path in the workspace (${code}).`;
      for (const draft of drafts) {
        if (drafts.length === 1) this.skip({ path: draft.path, reason });
        else await this.#saveOrSplit([draft]);
      }
    }
  }

  async #save(drafts: Draft[], { db, save }: Writer): Promise<Map<Draft, Step>> {
    const { documents } = this.#session.workspace.engine;
    const { brain, setUp } = await destinationOf(this.#session);
    const { into, type = "note", alongside } = this.#options;
    const notes = folderFor(brain.name, type);
    this.#taken ??= new Map((await documents.list(notes)).map((path) => [pathKey(path), path]));
    const target = {
      db,
      documents,
      brain: brain.name,
      folder: folderFor(brain.name, type, into),
      author: await authorOf(this.#session),
      taken: this.#taken,
      formerRoots: this.#formerRoots,
      attached: new Set<string>(),
      type,
    };
    const steps = await planNotes(target, drafts);
    const changes: Change[] = [];
    for (const { outcome, change, attachments } of steps.values()) {
      changes.push(...(attachments?.changes ?? []), ...(change ? [change] : []));
      if (outcome === "unchanged" || change?.kind !== "write") continue;
      const written = { path: change.path, content: String(change.content) };
      changes.push(...((await alongside?.(written)) ?? []));
    }
    if (changes.length > 0) await save([...setUp, ...changes]);
    return steps;
  }

  #warn({ path }: Draft, problems: string[]): void {
    for (const problem of problems) this.report.warnings.push(shown(`${path}: ${problem}`));
  }

  #count(draft: Draft, { outcome, path, attachments }: Step): void {
    const { report } = this;
    report.attachments += attachments?.changes.length ?? 0;
    this.#warn(draft, attachments?.problems ?? []);
    if (outcome === "edited") {
      const reason = `Its ${this.#options.type ?? "note"}, ${path}, was edited since it was imported, and is kept as it is.`;
      this.skip({ path: draft.path, reason });
    } else if (outcome === "unchanged") {
      report.unchanged++;
    } else {
      report.imported++;
      if (outcome === "updated") report.updated++;
      report.redacted += draft.redacted;
      this.#warn(draft, draft.warnings);
      if (!path.startsWith(`${folderFor(report.brain, this.#options.type ?? "note")}/`)) {
        this.#warn(draft, [`It updates ${path}, which was moved to another brain.`]);
      }
    }
  }
}
