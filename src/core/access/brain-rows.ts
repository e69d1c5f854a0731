import type { ExpressionBuilder } from "kysely";
import { USER_BRAINS } from "../../storage/layout.js";
import type { Database, Tables } from "../../storage/tables.js";

/** As two ranges, so that an index steps over the end users. */
export const notOfUsers = (eb: ExpressionBuilder<Tables, "items">) =>
  eb("items.brain", "<", USER_BRAINS.from).or("items.brain", ">=", USER_BRAINS.before);

/** The brains, without those of end users. */
export const brainRows = (db: Pick<Database, "selectFrom">) =>
  db
    .selectFrom("brains")
    .where((eb) => eb("name", "<", USER_BRAINS.from).or("name", ">=", USER_BRAINS.before));
