import { toAcervoError } from "../errors.js";
import type { Migrated, MigrateOptions } from "../migrate/migrate.js";

/** Copies a folder workspace into PostgreSQL or back, and verifies it. The source is unchanged. */
export async function migrate(options: MigrateOptions): Promise<Migrated> {
  try {
    return await (await import("../migrate/migrate.js")).migrateWorkspace(options);
  } catch (error) {
    throw toAcervoError(error);
  }
}
