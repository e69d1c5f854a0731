import { AcervoError } from "../../errors.js";
import { BRAIN_FILE } from "../../storage/layout.js";
import { editMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";
import { agentName } from "../access/actor.js";
import { Fields } from "../formats/front-matter-fields.js";

export const KNOWLEDGE_BASE = "knowledge-base" as const;
export const recallSettings = ["always", "normal", "never"] as const;
export type Recall = (typeof recallSettings)[number];

export interface BrainSettings {
  description: string;
  recall: Recall;
  /** Agents whose memories take effect at once. */
  trusted: string[];
}

/** Members by name. The owner and admins need no naming. */
export type People = "everyone" | string[];

export interface BrainRights {
  writers: People;
  /** `everyone` means every writer. Those who are named may write too. */
  reviewers: People;
}

/** How the file says that no member is named. */
const NOBODY = "admins";

function readPeople(fields: Fields, key: keyof BrainRights): People {
  const word = fields.text(key)?.toLowerCase();
  if (fields.raw(key) === undefined || word === "everyone") return "everyone";
  return word === NOBODY ? [] : fields.list(key);
}

export const defaultBrainSettings: BrainSettings = {
  description: "",
  recall: "normal",
  trusted: [],
};

export const defaultBrainRights: BrainRights = { writers: "everyone", reviewers: "everyone" };

// A YAML file is read and edited as the front matter of an empty page, by the same careful code.
const asPage = (yaml: string) =>
  `---\n${yaml.replace(/^---\n/, "").replace(/([^\n])$/, "$1\n")}---\n`;

/** What only a knowledge base's file says. */
export interface KnowledgeFields {
  kind?: "knowledge-base" | undefined;
  publish?: "manual" | "on-save" | undefined;
}

interface BrainFile {
  knowledge: KnowledgeFields;
  rights: BrainRights;
  /** What holds. A file that cannot be understood hides the brain, as it may have been meant to. */
  settings: BrainSettings;
  /** As much as the file says, which is what an edit builds on. */
  written: BrainSettings;
  problem?: string;
}

/** The page has a line more than the file, and the file is no front matter to its owner. */
const aboutFile = (problem: string, yaml: string) =>
  problem.replace(/The front matter is broken at line (\d+)/, (_all, line) => {
    return `${BRAIN_FILE} is broken at line ${line - (yaml.startsWith("---\n") ? 0 : 1)}`;
  });

/** Other keys are the user's own. A slip in one of these would leave the brain open, unnoticed. */
const CLOSING_KEYS = ["recall", "writers", "reviewers"];

/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
function isOneSlipFrom(typed: string, meant: string): boolean {
  let at = 0;
  while (at < meant.length && typed[at] === meant[at]) at++;
  const [a, b] = [typed.slice(at), meant.slice(at)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a !== b && (isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1));
}

const misspellings = (data: object) =>
  Object.keys(data).flatMap((key) => {
    const meant = CLOSING_KEYS.find((known) => isOneSlipFrom(key.toLowerCase(), known));
    return meant ? `\`${key}\` is not a setting. Write \`${meant}\`.` : [];
  });

export function readBrainFile(yaml: string): BrainFile {
  const { data, problem } = parseMarkdown(asPage(yaml));
  const fields = new Fields(data, problem ? [aboutFile(problem, yaml)] : misspellings(data));
  const agents = fields.list("trusted").filter((agent) => /[\p{L}\p{N}]/u.test(agent));
  const written = {
    description: fields.text("description") ?? "",
    recall: fields.choice("recall", recallSettings) ?? "normal",
    trusted: agents.map((agent) => agentName(agent.slice(0, 200))),
  };
  const knowledge = {
    kind: fields.text("kind")?.toLowerCase() === KNOWLEDGE_BASE ? KNOWLEDGE_BASE : undefined,
    publish: fields.choice("publish", ["manual", "on-save"]),
  };
  const rights = {
    writers: readPeople(fields, "writers"),
    reviewers: readPeople(fields, "reviewers"),
  };
  if (fields.problems.length === 0) return { settings: written, written, knowledge, rights };
  return {
    rights: { writers: [], reviewers: [] },
    knowledge,
    settings: { ...written, recall: "never", trusted: [] },
    written,
    problem: `${fields.problems.join(" ")} The brain is not recalled until that is mended.`,
  };
}

export function editBrainFile(
  yaml: string,
  changes: Partial<BrainSettings & BrainRights> & KnowledgeFields,
): string {
  const { data, problem } = parseMarkdown(asPage(yaml));
  if (problem) {
    const hint = "Mend that line in an editor, then try again.";
    throw new AcervoError("configuration", `The brain's ${aboutFile(problem, yaml)}`, hint);
  }
  const spelling = (key: string) => Object.keys(data).find((own) => own.toLowerCase() === key);
  const respelled = Object.entries(changes).map(([key, value]) => {
    const isNobody = key !== "trusted" && Array.isArray(value) && value.length === 0;
    return [spelling(key) ?? key, isNobody ? NOBODY : value];
  });
  return editMarkdown(asPage(yaml), Object.fromEntries(respelled))
    .replace(/^---\n/, "")
    .replace(/---\n*$/, "");
}
