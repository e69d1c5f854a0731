import { api } from "../../../api.js";

/** Notes and articles are written in the same way. */
export const kinds = { note: "notes", article: "articles" } as const;
export type Kind = keyof typeof kinds;

export const callsFor = (kind: Kind, brain?: string) =>
  (brain === undefined ? api : api.brain(brain))[kinds[kind]];
