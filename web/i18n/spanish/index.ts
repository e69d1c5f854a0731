import { type Catalogue, translator } from "../translator.js";
import admin from "./admin.json";
import agents from "./agents.json";
import base from "./base.json";
import calls from "./calls.json";
import content from "./content.json";
import core from "./core.json";
import phrases from "./phrases.json";

/** The server's sentences, by the folder of src/ that words them. A test keeps them complete. */
export const sentences = { ...admin, ...agents, ...base, ...calls, ...content, ...core };

/** `terms` are the app's own words for statuses and types. */
export function spanishWith(terms: Catalogue) {
  const inSentence = Object.entries(terms).map(([term, word]) => [term, word.toLowerCase()]);
  return translator({ ...Object.fromEntries(inSentence), ...phrases, ...sentences });
}
