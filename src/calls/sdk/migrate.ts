import type { Migrated, MigrateOptions } from "../../admin/migrate/migrate.js";
import { toAcervoError } from "../../errors.js";

/** Copies a folder workspace into PostgreSQL or back, and verifies it. The source is unchanged. */
export async function migrate(options: MigrateOptions): Promise<Migrated> {
  try {
    return await (await import("../../admin/migrate/migrate.js")).migrateWorkspace(options);
  } catch (error) {
    throw toAcervoError(error);
  }
}
