import * as z from "zod";

const ids = z.array(z.string()).default([]);

export const secretChoices = z.strictObject({
  /** The answer for each secret that the lists do not name. A known key is never kept. */
  secrets: z.enum(["keep", "redact"]).optional(),
  /** Ids from `transfers.secrets`. */
  keepSecrets: ids,
  redactSecrets: ids,
});

export type SecretChoices = z.input<typeof secretChoices>;

export const exportOptions = secretChoices.extend({
  /** Replaces the file if it exists. */
  force: z.boolean().default(false),
});

export interface SecretPlace {
  /** The file, relative to the workspace. A name that holds the secret is redacted too. */
  path: string;
  line: number;
}

/** A value that an export or a push would carry off. One answer holds wherever it stands. */
export interface FoundSecret {
  id: string;
  value: string;
  /** False for a key of a known shape, which cannot be kept. */
  guess: boolean;
  /** The words around it, where it first stands. */
  context: string;
  places: SecretPlace[];
}

/** Undefined if the person has not said, or has said to keep what cannot be kept. */
export function answerFor({ id, guess }: Pick<FoundSecret, "id" | "guess">, given: SecretChoices) {
  if (given.redactSecrets?.includes(id)) return "redact";
  const answer = given.keepSecrets?.includes(id) ? "keep" : given.secrets;
  return guess || answer === "redact" ? answer : undefined;
}

const PLACES_SHOWN = 5;

/** Says where secrets are, and not what they are. */
export function whereAre(places: SecretPlace[]): string {
  const shown = places.slice(0, PLACES_SHOWN).map(({ path, line }) => `${path}:${line}`);
  const more = places.length - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Where secrets are taken out of a copy. It warns if that is for want of an answer. */
export function redactedOf(
  found: FoundSecret[],
  given: SecretChoices,
  warn: (message: string) => void,
) {
  const going = found.filter((secret) => answerFor(secret, given) !== "keep");
  const places = going.flatMap((secret) => secret.places);
  if (going.some((secret) => answerFor(secret, given) === undefined)) {
    const advice = going.some(({ guess }) => guess)
      ? " To keep guesses, set `secrets` to keep."
      : "";
    warn(
      `What seems to be a secret is redacted in the copy, and stays in the original: ${whereAre(places)}.${advice}`,
    );
  }
  return places;
}
