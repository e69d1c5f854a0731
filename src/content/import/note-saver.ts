import type { Writer } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { importDestination } from "../../core/workspace/destination.js";
import { AcervoError, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { pathKey } from "../notes/attachment-links.js";
import { folderFor } from "../records/item-edits.js";
import { loadAttachments } from "./attachments.js";
import { EarlierNotes, readEarlier } from "./earlier-notes.js";
import { type Choices, keepsOriginal, shown } from "./import-options.js";
import { planNote, planReplacement, type Step, type Target } from "./import-plan.js";
import { emptyReport, type ImportReport } from "./import-report.js";
import type { ConvertedNote, Skipped } from "./importer.js";
import { type Draft, draftOf } from "./note-draft.js";

export type { ImportReport };

/** A batch holds the workspace's lock, so it is kept short enough for others to get a turn. */
const BATCH_NOTES = 100;
const BATCH_CHARACTERS = 2_000_000;
/** Attachments are only copied, so this many of their bytes weigh as one character. */
const BYTES_A_CHARACTER = 20;
/** Failures that one note's path can cause. Others, such as a full disk, end the import. */
const PATH_FAULTS = ["ENAMETOOLONG", "ENOTDIR", "EEXIST", "EISDIR"];

interface SaverOptions extends Choices {
  /** A folder below notes/ or articles/, or "". */
  into: string;
  /** Set if the caller named that folder. */
  isPlaced: boolean;
  /** The name of the imported folder or archive, or "". */
  tree: string;
  type: "note" | "article";
  /** What the one note replaces. */
  versionOf?: StoredItem | undefined;
  /** What else to store, in the same write, with each file that is new or updated. */
  alongside?(written: { path: string; content: string }): Change[] | Promise<Change[]>;
}

/** Stores the notes of any importer, in batches, and keeps the count. */
export class NoteSaver {
  readonly report = emptyReport("");
  /** How many notes could be read, whatever became of them. */
  read = 0;
  readonly #session: Session;
  readonly #options: SaverOptions;
  #used = new Set<string>();
  #earlier: EarlierNotes | undefined;
  #taken: Set<string> | undefined;
  #batch: Draft[] = [];
  #characters = 0;

  constructor(session: Session, options: SaverOptions) {
    this.#session = session;
    this.#options = options;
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
    const draft = draftOf({ ...note, markdown }, loaded, keepsOriginal(this.#options, note.path));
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
    try {
      const save = (writer: Writer) => this.#save(drafts, writer);
      const steps = await this.#session.store.write(save, this.#options.dryRun);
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

  async #plan(target: Target, drafts: Draft[]): Promise<Map<Draft, Step>> {
    const session = this.#session;
    const { versionOf, tree, isPlaced } = this.#options;
    const steps = new Map<Draft, Step>();
    const named = versionOf && (await requireItem(session, versionOf.ref, [target.type]));
    const replaced = named && (await readEarlier(session, named));
    if (replaced) {
      for (const draft of drafts) steps.set(draft, await planReplacement(target, draft, replaced));
      return steps;
    }
    const { brain, type, folder, used } = target;
    this.#earlier ??= await EarlierNotes.of({ session, brain, type, folder, tree, isPlaced });
    const matches = await this.#earlier.match(drafts, target.replace);
    for (const { earlier, isCertain } of matches.values()) {
      if (isCertain) used.add(earlier.item.path);
    }
    for (const draft of drafts) {
      const step = await planNote(target, draft, matches.get(draft));
      used.add(step.similar?.earlier.item.path ?? step.path);
      steps.set(draft, step);
    }
    return steps;
  }

  async #save(drafts: Draft[], { save }: Writer): Promise<Map<Draft, Step>> {
    const { documents } = this.#session.workspace.engine;
    const { brain, setUp } = await importDestination(this.#session);
    const { into, type, alongside } = this.#options;
    this.report.brain = brain.name;
    this.#taken ??= new Set((await documents.list(folderFor(brain.name, type))).map(pathKey));
    const target = {
      ...this.#options,
      documents,
      brain: brain.name,
      folder: folderFor(brain.name, type, into),
      author: await this.#session.author(),
      taken: this.#taken,
      attached: new Map<string, string>(),
      used: new Set(this.#used),
    };
    const steps = await this.#plan(target, drafts);
    const changes: Change[] = [];
    for (const { outcome, path, content, versions = [], attachments } of steps.values()) {
      changes.push(...versions, ...(attachments?.changes ?? []));
      if (content === undefined) continue;
      changes.push({ kind: "write", path, content });
      if (outcome !== "unchanged") changes.push(...((await alongside?.({ path, content })) ?? []));
    }
    if (changes.length > 0) await save([...setUp, ...changes]);
    this.#used = target.used;
    return steps;
  }

  #warn({ path }: Draft, problems: string[]): void {
    for (const problem of problems) this.report.warnings.push(shown(`${path}: ${problem}`));
  }

  #list(draft: Draft, { outcome, similar, isOriginal }: Step): void {
    const { report } = this;
    if (similar) {
      const { ref, title, author, brain, category } = similar.earlier.item;
      const place = [brain, category].filter(Boolean).join("/");
      const note = { ref, title, author, place, edited: similar.earlier.isEdited };
      report.similar ??= [];
      report.similar.push({ path: shown(draft.path), ...note, outcome: similar.outcome });
    }
    if (outcome === "edited" || outcome === "waiting" || isOriginal) return;
    for (const guess of draft.guesses) {
      report.guesses ??= [];
      report.guesses.push(guess);
    }
  }

  #count(draft: Draft, step: Step): void {
    const { outcome, path, attachments } = step;
    const { report } = this;
    const { type } = this.#options;
    report.attachments += attachments?.changes.length ?? 0;
    this.#warn(draft, attachments?.problems ?? []);
    this.#list(draft, step);
    if (outcome === "edited") {
      const reason = `Its ${type}, ${path}, was edited since it was imported, and is kept as it is.`;
      this.skip({ path: draft.path, reason });
    } else if (outcome === "unchanged") {
      report.unchanged++;
    } else if (outcome !== "waiting") {
      report.imported++;
      if (outcome === "updated") report.updated++;
      report.redacted += draft.wanted.redacted;
      this.#warn(draft, draft.warnings);
      if (!path.startsWith(`${folderFor(report.brain, type)}/`)) {
        this.#warn(draft, [`It updates ${path}, which was moved to another brain.`]);
      }
    }
  }
}
