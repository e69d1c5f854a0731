import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { shortName } from "../../core/access/brain-owner.js";
import type { Session } from "../../core/access/session.js";
import { systemCode } from "../../errors.js";
import { BRAIN_FILE } from "../../storage/layout.js";
import { digest } from "../../text/digest.js";
import type { BrainFiles } from "./bundle.js";
import { movesFolder } from "./remote-file.js";

/** Their digests travel in an address, which must stay short. */
const COPIES_NOTED = 50;

const stored = z.object({
  source: z.string(),
  name: z.string(),
  files: z.int(),
  redacted: z.array(z.object({ path: z.string(), line: z.int() })),
});

const entry = z.object({
  /** The digest of each copy that may have arrived. */
  copies: z.array(z.string()),
  /** A hash of each file that the source held, and its mark. */
  contents: z.array(z.string()),
  mark: z.string().optional(),
  /** Set once the copy has been checked, and the source may be gone. */
  stored: stored.optional(),
});

export type Stored = z.output<typeof stored>;
type Entry = z.output<typeof entry>;

const contentsOf = (files: BrainFiles) =>
  [...files].flatMap(([path, bytes]) => (path === BRAIN_FILE ? [] : digest(path + digest(bytes))));

/** Without its entry a move only stops at a conflict, so a damaged one counts as none. */
function read(file: string): Entry | undefined {
  try {
    return entry.safeParse(JSON.parse(readFileSync(file, "utf8"))).data;
  } catch (error) {
    if (error instanceof SyntaxError || systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** What this device has done towards one move, written before each step that may go unanswered. */
export class MoveJournal {
  readonly #file: string;
  #entry: Entry;

  constructor(session: Session, remote: string, way: "push" | "pull", brain: string) {
    const key = digest(shortName(brain).normalize("NFC").toLowerCase());
    this.#file = join(movesFolder(session, remote), `${way}-${key}.json`);
    this.#entry = read(this.#file) ?? { copies: [], contents: [] };
  }

  get copies(): string[] {
    return this.#entry.copies;
  }

  get stored(): Stored | undefined {
    return this.#entry.stored;
  }

  /** Another brain that has since taken the name must not replace what may be the only copy. */
  resume(files: BrainFiles, mark: string | undefined): void {
    const known = new Set(this.#entry.contents);
    const isSame =
      (mark !== undefined && mark === this.#entry.mark) ||
      contentsOf(files).some((content) => known.has(content));
    this.#entry = { copies: isSame ? this.copies : [], contents: [], mark };
  }

  sending(files: BrainFiles, copy: string): void {
    const copies = [...new Set([...this.copies, copy])].slice(-COPIES_NOTED);
    this.#save({ copies, contents: contentsOf(files), mark: this.#entry.mark });
  }

  releasing(moved: Stored): void {
    this.#save({ ...this.#entry, stored: moved });
  }

  clear(): void {
    rmSync(this.#file, { force: true });
  }

  #save(next: Entry): void {
    const staged = join(dirname(this.#file), `.${randomUUID()}`);
    mkdirSync(dirname(staged), { recursive: true });
    writeFileSync(staged, JSON.stringify(next), { flush: true });
    renameSync(staged, this.#file);
    this.#entry = next;
  }
}
