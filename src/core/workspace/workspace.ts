import { AcervoError, toAcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Embedder } from "../../models/embedder.js";
import { createEmbedder, modelState } from "../../models/embeddings.js";
import type { OnProgress } from "../../progress.js";
import type { Appending, Change, Engine, Look, Transaction } from "../../storage/engine.js";
import { staysOnDevice } from "../../storage/layout.js";
import { SETTINGS_FILE } from "../../storage/manifest.js";
import type { Database } from "../../storage/tables.js";
import { decodeText, encodeLike } from "../../text/decode.js";
import { namesAnothersFile, OWNER_HANDLE } from "../access/brain-owner.js";
import { brainRows } from "../access/brain-rows.js";
import { resultsFolder } from "../formats/extraction-files.js";
import { catchUp, changedAmong, isComplete } from "../indexing/catch-up.js";
import { dropSummaries } from "../indexing/kept-summary.js";
import { revise, reviseChats } from "../indexing/revisions.js";
import { approvedOnly } from "./approvals.js";
import { readSettings, type Settings } from "./settings.js";

/** What the features above do to keep their own data in step with the documents. */
export interface Upkeep {
  /** Reads the indexed folders that the index does not hold yet. */
  indexUnread(workspace: Workspace): Promise<unknown>;
  /** Brings every indexed folder up to date. */
  indexFolders(workspace: Workspace): Promise<unknown>;
  /** The changes that remove what a model extracted from text that is gone. */
  sweepOf(workspace: Workspace, brain: string): Promise<Change[]>;
}

/** Who is told of long work and of warnings. */
export interface Listener {
  onProgress?: OnProgress | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

interface WorkspaceOptions extends Listener {
  upkeep: Upkeep;
  dir: string;
  /** Set if nobody named `dir`, so that its settings may be a stranger's. */
  found?: boolean | undefined;
  engine: Engine;
  /** Holds what stays on this device, if `engine` is shared with other machines. */
  deviceEngine?: Engine | undefined;
  embedder?: Embedder | undefined;
  /** The handle of the person who listens, if it is not the owner. */
  handle?: string;
  lockWaitMs?: number;
}

/** The state of one part, whoever it reports to. */
class Shared {
  /** How many times documents have been saved through it. */
  saves = 0;
  /** Whether it indexes and embeds in the background. */
  isKeptCurrent = false;
  /** Whether it is the one process that embeds for the workspace just now. */
  isEmbedder = false;
  /** Whether it is a server's, so that no call may take long on behalf of another. */
  isServed = false;
  /** How many calls are under way. */
  calls = 0;
  /** How many long writes a server has another process make. Reads do not wait for their lock. */
  longWrites = 0;
  readonly parsed = new Map<string, { stamp: string | undefined; value: unknown }>();
  model: { key: string; embedder: Embedder } | undefined;
  refreshing: Promise<unknown> = Promise.resolve();
  /** Calls share a refresh that has yet to begin, or each would wait for those of all the others. */
  nextRefresh: Promise<number> | undefined;
}

/** An open workspace: its storage, settings and model, and an index that keeps up with the files. */
export class Workspace {
  readonly dir: string;
  readonly found: boolean;
  readonly engine: Engine;
  readonly upkeep: Upkeep;
  /** Where agents' stores and this machine's chat history are. For a folder, it is this one. */
  readonly device: Workspace;
  /** This one, and the device's if that is another. */
  readonly parts: Workspace[];
  readonly progress: OnProgress;
  readonly warn: (message: string) => void;
  /** Aborted on close, to end work in the background. */
  readonly closing: AbortController;
  readonly shared: Shared;
  /** The workspace as it was opened, for work that outlasts a call or serves all callers. */
  readonly background: Workspace;
  /** For the device's part, the workspace whose settings and model it uses. */
  readonly #whole: Workspace | undefined;
  readonly #options: WorkspaceOptions;

  constructor(options: WorkspaceOptions, opened?: Workspace, whole?: Workspace) {
    const { deviceEngine, handle = OWNER_HANDLE, ...both } = options;
    this.dir = options.dir;
    this.found = options.found ?? false;
    this.engine = options.engine;
    this.upkeep = options.upkeep;
    this.progress = options.onProgress ?? (() => {});
    // Indexing is done by whichever call comes first, and may meet another person's files.
    this.warn = (message) => {
      if (!namesAnothersFile(message, handle)) options.onWarning?.(message);
    };
    this.closing = opened?.closing ?? new AbortController();
    this.shared = opened?.shared ?? new Shared();
    this.background = opened ?? this;
    this.#whole = whole;
    this.#options = options;
    this.device = deviceEngine
      ? new Workspace({ ...both, handle, engine: deviceEngine }, opened?.device, this)
      : this;
    this.parts = [...new Set([this, this.device])];
  }

  /** The same open workspace, whose progress and warnings go to one person's listener alone. */
  reportingTo(handle: string, { onProgress, onWarning }: Listener): Workspace {
    return new Workspace({ ...this.#options, handle, onProgress, onWarning }, this.background);
  }

  /** The same open workspace, for a caller that keeps someone waiting: it soon gives up on the lock. */
  waitingAtMost(lockWaitMs: number): Workspace {
    return new Workspace({ ...this.#options, lockWaitMs }, this.background);
  }

  /** A read then takes the index as it is, and leaves edits by hand to the background. */
  get isBusy(): boolean {
    return (this.#whole ?? this).shared.longWrites > 0;
  }

  get lockWaitMs(): number | undefined {
    return this.#options.lockWaitMs;
  }

  /** The part that keeps the document at this path. */
  holding(path: string): Workspace {
    return staysOnDevice(path) ? this.device : (this.#whole ?? this);
  }

  get db(): Database {
    return this.engine.db;
  }

  /** The text of a small file such as the settings, or "" if there is none. */
  async readText(path: string): Promise<string> {
    const document = await this.engine.documents
      .read(path, limits.settingsBytes)
      .catch((error: unknown) => {
        if (!(error instanceof AcervoError) || error.code !== "invalid_input") throw error;
        const message = `${path} cannot be read. ${error.message}`;
        throw new AcervoError(error.code, message, "Shorten it, or restore it from a backup.");
      });
    return document ? decodeText(document.bytes) : "";
  }

  /** The change that gives such a file new text, in the encoding and line ends that it has. */
  async textChange(path: string, text: string): Promise<Change[]> {
    const earlier = await this.engine.documents.read(path, limits.settingsBytes);
    if (decodeText(earlier?.bytes ?? new Uint8Array()) === text) return [];
    return [{ kind: "write", path, content: earlier ? encodeLike(text, earlier.bytes) : text }];
  }

  /** Such a file as `parse` reads it, kept until the file changes. */
  async readParsed<T>(path: string, parse: (text: string) => Promise<T>): Promise<T> {
    const stamp = await this.engine.documents.stamp(path);
    const cached = this.shared.parsed.get(path);
    if (cached && cached.stamp === stamp) return cached.value as T;
    const value = await parse(await this.readText(path));
    this.shared.parsed.set(path, { stamp, value });
    return value;
  }

  settings(): Promise<Settings> {
    if (this.#whole) return this.#whole.settings();
    return this.readParsed(SETTINGS_FILE, async (yaml) => {
      const settings = await readSettings(yaml, this.dir);
      return this.found ? approvedOnly(settings, this.dir, this.warn) : settings;
    });
  }

  /** Undefined when vectors are turned off. The model loads on its first use. */
  async embedder(): Promise<Embedder | undefined> {
    if (this.#whole) return this.#whole.embedder();
    const { embeddings } = await this.settings();
    if (!embeddings) return undefined;
    if (this.#options.embedder) return this.#options.embedder;
    const key = JSON.stringify(embeddings);
    if (this.shared.model?.key !== key) {
      const earlier = this.shared.model?.embedder;
      this.shared.model = { key, embedder: createEmbedder(embeddings, this.background.progress) };
      await earlier?.close?.();
    }
    return this.shared.model?.embedder;
  }

  /** The embedder, unless using it would start a download or call an endpoint. */
  async embedderAtHand(): Promise<Embedder | undefined> {
    const [{ embeddings }, embedder] = [await this.settings(), await this.embedder()];
    if (!embeddings || this.#options.embedder) return embedder;
    return (await modelState(embeddings)).state === "ready" ? embedder : undefined;
  }

  /**
   * Changes documents under the lock, creating the workspace first if need be. It checks nobody's
   * rights, so a call writes through `session.store`.
   */
  async unscopedWrite<T>(
    work: (save: (changes: Change[]) => Promise<void>, db: Database) => Promise<T>,
  ): Promise<T> {
    const existed = this.engine.exists();
    await this.engine.create();
    if (!existed) await this.refresh();
    return this.transact((tx) => work((changes) => this.#save(tx, changes), tx.db));
  }

  async #save(tx: Transaction, changes: Change[]): Promise<void> {
    if (changes.length === 0) return;
    const paths = changes.flatMap((made) =>
      made.kind === "move" ? [made.path, made.to] : made.path,
    );
    const stray = paths.find((path) => this.holding(path) !== this);
    if (stray) throw new Error(`${stray} is kept in the other part of the workspace.`);
    (this.#whole ?? this).shared.saves++;
    await reviseChats(this, tx.db, paths);
    await tx.apply(changes);
    await this.index(
      tx,
      paths,
      changes.filter((change) => change.kind === "append"),
    );
  }

  /** Changes the index alone, under the same lock. */
  async transact<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    let deleted = false;
    const result = await this.#transact((tx) => {
      const scrub = () => {
        deleted = true;
        tx.scrub();
      };
      return work({ ...tx, scrub });
    });
    if (deleted) await this.sweep();
    return result;
  }

  /** Removes what a model extracted from text that has since been deleted. */
  async sweep(): Promise<void> {
    for (const { name } of await brainRows(this.db).select("name").execute()) {
      if (!(await this.engine.documents.stamp(resultsFolder(name)))) continue;
      await this.#transact(async (tx) => {
        // While the index is being rebuilt, a source that it lacks may well exist.
        const changes = (await isComplete(tx.db)) ? await this.upkeep.sweepOf(this, name) : [];
        if (changes.length === 0) return;
        await tx.apply(changes);
        const paths = changes.map(({ path }) => path);
        await this.index(tx, paths);
      }).catch((error: unknown) => {
        const { message } = toAcervoError(error);
        this.warn(`${resultsFolder(name)} may still hold deleted text: ${message}`);
      });
    }
  }

  #transact<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.engine.transact(async (tx) => {
      await this.index(tx, tx.recovered);
      return work(tx);
    }, this.lockWaitMs);
  }

  /** Indexes the documents that changed outside Acervo. Returns how many documents that was. */
  refresh(look: Look = "usual"): Promise<number> {
    const isShared = look === "usual";
    const waiting = isShared ? this.shared.nextRefresh : undefined;
    const result =
      waiting ??
      this.shared.refreshing.then(() => {
        if (isShared) this.shared.nextRefresh = undefined;
        return catchUp(this, look, (work) =>
          this.#transact((tx) => work((paths) => this.index(tx, paths))),
        );
      });
    if (isShared) this.shared.nextRefresh = result;
    if (!waiting) this.shared.refreshing = Promise.allSettled([result]);
    if (this.device === this) return result;
    return result.then(async (count) => count + (await this.device.refresh(look)));
  }

  /** The same below an end user's folder, which nothing watches. */
  async refreshIn(folder: string): Promise<number> {
    const changed = await this.engine.driftIn(folder);
    if (changed.length > 0) await this.transact((tx) => this.index(tx, changed));
    return changed.length;
  }

  /** Indexes any of these documents that changed. Returns whether there was one. */
  async recheck(paths: string[]): Promise<boolean> {
    if (this.isBusy) return false;
    const isOwn = (path: string) => this.holding(path) === this;
    const onDevice = this.device !== this && (await this.device.recheck(paths));
    // In a database, a document and its index change together.
    const changed = this.engine.database ? [] : await changedAmong(this, paths.filter(isOwn));
    if (changed.length > 0) await this.transact((tx) => this.index(tx, changed));
    return changed.length > 0 || onDevice;
  }

  async close(): Promise<void> {
    this.closing.abort();
    if (this.device !== this) await this.device.close();
    await this.shared.model?.embedder.close?.();
    await this.engine.close();
  }

  /** Makes the index match the documents at these paths. Of those that were `appended` to, it reads no more. */
  async index(tx: Transaction, paths: string[], appended: Appending[] = []): Promise<void> {
    if (paths.length === 0) return;
    await dropSummaries(tx.db, paths);
    await revise(tx.db, paths);
    await reviseChats(this, tx.db, paths);
    const { indexAppended, indexDocuments } = await import("../indexing/index-documents.js");
    const { documents } = this.engine;
    for (const change of appended) await indexAppended(tx, documents, change);
    const rest = paths.filter((path) => !appended.some((change) => change.path === path));
    if (rest.length === 0) return;
    for (const warning of await indexDocuments(tx, documents, rest)) this.warn(warning);
  }
}
