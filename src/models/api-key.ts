import { AcervoError } from "../errors.js";

const USERS = { chat: "the chat model", embeddings: "the embedding endpoint" };

/** The key in the variable that a section of the settings names. */
export function apiKeyIn(variable: string, section: keyof typeof USERS): string {
  const key = process.env[variable]?.trim();
  if (key && /^[ -~]+$/.test(key)) return key;
  const setting = `${section}.apiKeyEnv`;
  // People paste the key itself where its variable's name belongs.
  const name = /^[A-Z_][A-Z0-9_]*$/.test(variable) ? variable : `that ${setting} names`;
  throw new AcervoError(
    "configuration",
    `The environment variable ${name} holds no usable key for ${USERS[section]}.`,
    { step: "set", subject: `${setting}`, advice: "Set it to the key, or name another." },
  );
}

/** What an endpoint said, as one short line that does not give the key away. */
export const withoutKey = (said: string, key: string | undefined) =>
  (key ? said.replaceAll(key, "[key]") : said).slice(0, 200).replace(/[\p{Cc}\s]+/gu, " ");
