import { AcervoError } from "../../errors.js";

const DEFAULT_SCHEMA = "acervo";
const SCHEMA_NAME = /^(?!pg_)[a-z_][a-z0-9_]{0,62}$/;
const EXAMPLE = "postgres://USER:PASSWORD@HOST:5432/DATABASE?schema=acervo";

export interface Address {
  /** For the driver alone, since it may hold a password. */
  connectionString: string;
  schema: string;
  /** Safe to show. */
  label: string;
}

/** The driver takes every mode for `verify-full`, and warns. libpq's `require` only encrypts. */
function withLibpqModes(parameters: URLSearchParams): void {
  const inherited = parameters.has("ssl") ? undefined : process.env.PGSSLMODE;
  const mode = parameters.get("sslmode") ?? inherited ?? "";
  if (!["prefer", "require", "verify-ca"].includes(mode)) return;
  // Anyone can get a certificate from a public authority, so there the name must be checked too.
  const trustsPublic = mode === "verify-ca" && !parameters.has("sslrootcert");
  parameters.set("sslmode", trustsPublic ? "verify-full" : mode);
  parameters.set("uselibpqcompat", "true");
}

/** No error repeats any of `text`: in a malformed URL, the password could be anywhere. */
export function parseAddress(text: string): Address {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const isPostgres = url && /^postgres(ql)?:$/.test(url.protocol);
  // A raw / or # in a password ends the host early, and leaves the rest in the path or fragment.
  const isCut = url && (url.pathname.includes("@") || url.hash !== "");
  if (!isPostgres || isCut || (url.username === "" && /^[^=]*@/.test(url.search))) {
    throw new AcervoError(
      "configuration",
      "The database's address (ACERVO_DATABASE_URL) is not a PostgreSQL URL.",
      `Write it as ${EXAMPLE}, with any of @ : / ? # % in the password percent-encoded.`,
    );
  }
  const schema = url.searchParams.get("schema") ?? DEFAULT_SCHEMA;
  if (!SCHEMA_NAME.test(schema)) {
    throw new AcervoError(
      "configuration",
      "The schema in the database's address is not a name that Acervo can use.",
      "Use up to 63 lower-case letters, digits and underscores, starting with neither a digit nor pg_.",
    );
  }
  url.searchParams.delete("schema");
  withLibpqModes(url.searchParams);
  const label = `postgres://${url.host}${url.pathname}?schema=${schema}`;
  return { connectionString: url.href, schema, label };
}
