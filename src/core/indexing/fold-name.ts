import { fold } from "../../text/fold.js";

/** One spelling for all of an entity's that differ only in case, accents or white space. */
export const foldName = (name: string) => fold(name).replace(/\s+/g, " ").trim();
