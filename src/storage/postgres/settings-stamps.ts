import { LINKS_FILE } from "../layout.js";
import { SETTINGS_FILE } from "../manifest.js";
import type { Query } from "./connection.js";

const PATHS = [SETTINGS_FILE, LINKS_FILE];
/** Longer than most calls. Work that outlasts it asks again each time. */
const GOOD_FOR_MS = 1000;

/** The stamps of the files that a call consults many times, read once as it starts. */
export class SettingsStamps {
  #known: { until: number; rows: Promise<{ path: string; stamp: string }[]> } | undefined;

  renew(query: Query): void {
    const read = query<{ path: string; stamp: string }>(
      "SELECT path, stamp FROM stored WHERE path = any($1)",
      [PATHS],
    );
    const known = { until: performance.now() + GOOD_FOR_MS, rows: read.then(({ rows }) => rows) };
    // Whoever waits for a stamp is told of a failure.
    known.rows.catch(() => this.#known === known && this.forget());
    this.#known = known;
  }

  forget(): void {
    this.#known = undefined;
  }

  /** Undefined if it must be read. */
  stampOf(path: string): Promise<string | undefined> | undefined {
    if (!PATHS.includes(path) || !this.#known || performance.now() > this.#known.until)
      return undefined;
    return this.#known.rows.then((rows) => rows.find((row) => row.path === path)?.stamp);
  }
}
