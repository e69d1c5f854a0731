import { brainFolder } from "../../storage/layout.js";
import { digest } from "../../text/digest.js";

export const resultsFolder = (brain: string) => `${brainFolder(brain)}/graph`;

export const extractedFolder = (brain: string) => `${resultsFolder(brain)}/extracted`;

export const reportsPath = (brain: string) => `${resultsFolder(brain)}/communities.json`;

export const sourceIdOf = (ref: string) => digest(ref);

/** Undefined for a file that is no extraction. */
export const sourceIdAt = (path: string) => /\/([\da-f]{16})-[\da-f]{16}\.json$/.exec(path)?.[1];

/** The name says which version of which source it is from, so a listing shows what is out of date. */
export const extractionPath = (brain: string, source: { ref: string; fingerprint: string }) =>
  `${extractedFolder(brain)}/${sourceIdOf(source.ref)}-${source.fingerprint}.json`;
