import { Fields } from "../records/front-matter-fields.js";
import { editMarkdown, parseMarkdown } from "../text/front-matter.js";

export const recallSettings = ["always", "normal", "never"] as const;
export type Recall = (typeof recallSettings)[number];

export interface BrainSettings {
  description: string;
  recall: Recall;
  /** Agents whose memories take effect at once. */
  trusted: string[];
}

export const defaultBrainSettings: BrainSettings = {
  description: "",
  recall: "normal",
  trusted: [],
};

// A YAML file is read and edited as the front matter of an empty page, by the same careful code.
const asPage = (yaml: string) =>
  `---\n${yaml.replace(/^---\n/, "").replace(/([^\n])$/, "$1\n")}---\n`;

/** A file that cannot be understood hides the brain, since it may have been meant to. */
export function readBrainFile(yaml: string): { settings: BrainSettings; problem?: string } {
  const { data, problem } = parseMarkdown(asPage(yaml));
  const fields = new Fields(data, problem ? [problem] : []);
  const description = fields.text("description") ?? "";
  const recall = fields.choice("recall", recallSettings) ?? "normal";
  if (fields.problems.length === 0) {
    const trusted = fields.list("trusted").map((agent) => agent.toLowerCase());
    return { settings: { description, recall, trusted } };
  }
  return {
    settings: { description, recall: "never", trusted: [] },
    problem: `${fields.problems.join(" ")} The brain is not recalled until that is mended.`,
  };
}

export function editBrainFile(yaml: string, changes: Partial<BrainSettings>): string {
  return editMarkdown(asPage(yaml), changes)
    .replace(/^---\n/, "")
    .replace(/---\n*$/, "");
}
