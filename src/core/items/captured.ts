import { DEFAULT_BRAIN } from "../access/reach.js";
import { type ProjectLinks, projectNamed } from "../workspace/project.js";
import type { StoredItem } from "./item.js";

/** Who writes a chat's prompts when no person does: a script, or another agent. */
export const prompters = ["headless", "subagent"] as const;

export type Prompter = (typeof prompters)[number];

/** Whose words a captured proposal rests on: the `person`'s, what the `agent` found out, or a prompter's. */
export const origins = ["person", "agent", ...prompters] as const;

export type Origin = (typeof origins)[number];

/** It is in an agent's store, `proposed` or `rejected`. Once confirmed it is a brain's like any other. */
export type Captured = StoredItem & { captured: Origin };

export const isCaptured = (item: StoredItem): item is Captured => "captured" in item;

export const wasSaid = (item: StoredItem) => isCaptured(item) && item.captured === "person";

/** Whether someone other than the person and their agent may have written it. It is then never briefed as a rule. */
export const isOnlySuggestion = (item: StoredItem) =>
  item.outside === true ||
  (isCaptured(item) && (item.captured === "headless" || item.captured === "subagent"));

/** The brain that a yes puts a captured proposal in. Undefined if its repository has none yet. */
export function brainAwaiting({ forBrain, project }: StoredItem, links: ProjectLinks) {
  if (forBrain || !project) return forBrain ?? DEFAULT_BRAIN;
  const { brains, isRepository } = projectNamed(project, links);
  return brains?.[0] ?? (isRepository ? undefined : DEFAULT_BRAIN);
}

/** Undefined for a chat in the history that a person held. */
export const prompterOf = (chat: StoredItem) =>
  prompters.find((one) => "promptedBy" in chat && chat.promptedBy === one);
