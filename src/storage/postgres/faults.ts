import { AcervoError, systemCode } from "../../errors.js";
import type { Address } from "./address.js";

const REACH =
  "Check that PostgreSQL is running and that ACERVO_DATABASE_URL is right, then try again.";

/** By SQLSTATE, or by its class. */
const faults: [states: RegExp, cause: string, hint: string][] = [
  [/^28/, "refused the sign-in", "Check the user and password in ACERVO_DATABASE_URL."],
  [/^3D/, "has no such database", "Create it, or correct its name in ACERVO_DATABASE_URL."],
  [
    /^42501/,
    "denied permission",
    "Let this user own the schema, or grant it CREATE on the database.",
  ],
  [/^25006/, "is read-only", "Point ACERVO_DATABASE_URL at the primary server, not a replica."],
  [/^53100/, "has a full disk", "Free some space there and try again."],
  [/^53300/, "has no connection free", "Raise its max_connections, or run fewer servers."],
  [/^57014/, "took too long to answer", "Check the database's load, and try again."],
  [/^(08|57P|25P03)/, "is not available", REACH],
];

/** The SQLSTATE, if it was the server that refused. Any other failure is of the connection. */
function stateOf(error: unknown): string | undefined {
  return error instanceof Error && "severity" in error ? systemCode(error) : undefined;
}

/** Whether the connection that gave this error is of no more use. */
export const isLost = (error: unknown) => /^(08|57P|25P03)/.test(stateOf(error) ?? "08");

export const busy = () =>
  new AcervoError(
    "conflict",
    "Other writers kept the workspace busy for too long.",
    "Nothing was changed. Try again.",
  );

/** Turns a failure of the driver into one that names the cause. A fault in a query stays as it is. */
export function explain(error: unknown, { label }: Address): unknown {
  if (error instanceof AcervoError) return error;
  const state = stateOf(error);
  if (state === "55P03") return busy();
  const [, cause, hint] = state
    ? (faults.find(([states]) => states.test(state)) ?? [])
    : [undefined, "cannot be reached", REACH];
  if (!cause || !hint) return error;
  const detail = (error instanceof Error && error.message) || systemCode(error) || String(error);
  return new AcervoError("configuration", `PostgreSQL at ${label} ${cause} (${detail}).`, hint, {
    cause: error,
  });
}
