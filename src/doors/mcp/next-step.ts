import { inEnglish, type NextStep, type StepName } from "../../next-step.js";

const SEARCH = "Find it with the `search` tool.";
const find = (kind?: string) => (kind === "brains" ? "The `list_brains` tool shows them." : SEARCH);

const withTools: Partial<Record<StepName, (subject?: string) => string>> = {
  find,
  "find-or-create": find,
  search: () => SEARCH,
  "name-brain": () => "Name one of those that the `list_brains` tool shows.",
  command: () => "",
  option: () => "",
};

/** A step that no tool takes is the user's to take. */
export function forAgents({ step, subject, advice = "" }: NextStep): string {
  const way = withTools[step]?.(subject) ?? `For the user: ${inEnglish({ step, subject })}`;
  return `${advice} ${way}`.trim();
}
