import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Acervo } from "../../calls/sdk/acervo.js";
import { sharedSecret } from "../../calls/sdk/shared-secret.js";
import { AcervoError, systemCode } from "../../errors.js";

/** Beside the index, which git, exports and agents all leave alone. */
const TOKEN_FILE = ".index/server-token";
const WELL_FORMED = /^[\w.~+/=-]{24,500}$/;

function checked(token: string, place: string, hint: string): string {
  if (WELL_FORMED.test(token)) return token;
  const message = `${place} must hold a token of 24 to 500 letters and digits.`;
  throw new AcervoError("configuration", message, hint);
}

/** The owner's token: that of the environment, or else one kept for this workspace. */
export async function ownerToken(acervo: Acervo): Promise<string> {
  const given = process.env.ACERVO_SERVER_TOKEN;
  if (given) return checked(given, "ACERVO_SERVER_TOKEN", "Use a long random one, or unset it.");
  const fresh = randomBytes(32).toString("hex");
  const shared = await sharedSecret(acervo, TOKEN_FILE, fresh);
  if (shared) return shared;
  const file = join(acervo.dir, TOKEN_FILE);
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(file, fresh, { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
  return checked((await readFile(file, "utf8")).trim(), file, "Delete it to get a new token.");
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export const sameSecret = (a: string, b: string) => timingSafeEqual(digest(a), digest(b));

/** A value that only the holder of `token` can make, and that does not give it away. */
export const derived = (token: string, purpose: string) =>
  createHmac("sha256", token).update(purpose).digest("hex");
