import type { RelationRow } from "../../storage/tables.js";
import { likeness } from "../records/likeness.js";
import { overlap, type Statement } from "./pair-features.js";

export type Judgement = Omit<RelationRow, "newer" | "older">;

const relations = { duplicate: "repeats", conflict: "replaces" } as const;

/** How a statement stands to each of its nearest earlier ones. */
export function judge(newer: Statement, neighbours: Statement[], _model?: string): Judgement[] {
  return neighbours.map((older) => {
    const like = likeness(newer.text, older.text);
    return { relation: like ? relations[like] : null, chance: overlap(newer, older), sure: 0 };
  });
}
