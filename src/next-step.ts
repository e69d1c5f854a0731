/** Each step, as the command line words it. MCP and the web app have their own words. */
const steps = {
  find: (kind: string) => `\`acervo ${kind} list\` shows them all.`,
  "find-or-create": (kind: string) =>
    `\`acervo ${kind} list\` shows them all, and \`acervo ${kind} ${kind === "folders" ? "add" : "create"}\` makes one.`,
  search: () => "Find its ref with `acervo search`.",
  "name-brain": () => "Name one with --brain.",
  "link-brain": () => "Link a brain with `acervo brains link NAME`.",
  "move-brain": () => "Move a brain with `acervo brains push` or `pull`.",
  move: () => "`acervo move` takes a record to another brain.",
  review: () => "`acervo review` lists what waits for a decision.",
  consolidate: () => "Run `acervo consolidate`, which proposes afresh.",
  import: () => "For documents, use `acervo import`.",
  "rename-file": () => "Name another, or give --force.",
  "remove-folder": () => "`acervo folders remove` stops indexing a folder.",
  "index-health": () => "`acervo index health` lists the faults.",
  sync: () => "Run `acervo sync`.",
  doctor: () => "`acervo doctor` checks the workspace and its models.",
  report: () => "Run `acervo doctor`. If it finds nothing, please report this as a bug.",
  set: (key: string) => `Run \`acervo config set ${key} VALUE\`.`,
  settings: (section: string) => `\`acervo config\` shows the ${section} settings.`,
  "set-up-chat": () =>
    "Run `acervo config set chat.model NAME`, then `acervo config set chat.url http://localhost:11434/v1` (Ollama, or any OpenAI-compatible endpoint) or `acervo config set chat.provider anthropic` (with ANTHROPIC_API_KEY set).",
  connect: (client: string) => `Run \`acervo connect ${client}\`.`,
  "add-remote": (remote: string) => `Run \`acervo remote add ${remote}\`.`,
  "agent-settings": () => "Use `acervo agents settings`.",
  "trust-agent": () => "Use `acervo brains trust`.",
  "revoke-token": () => "Revoke one with `acervo tokens revoke`.",
  /** A command that is the only way, so every door shows it. */
  terminal: (command: string) => `Run \`acervo ${command}\`.`,
  /** These two say how to follow the `advice` on the command line. Other doors leave them out. */
  command: (command: string) => `Use \`acervo ${command}\`.`,
  option: (option: string) => `Use ${option}.`,
};

export type StepName = keyof typeof steps;

/** What to do about a failure, for a program to put in its own words. */
export interface NextStep {
  step: StepName;
  /** What the step applies to, such as a setting's key, a kind of thing or a command. */
  subject?: string;
  /** English that holds at every door, to show before the step. */
  advice?: string;
}

/** Text that holds at every door, or else a step. */
export type Hint = string | NextStep;

export const inEnglish = ({ step, subject = "", advice = "" }: NextStep) =>
  `${advice} ${steps[step](subject)}`.trim();

/** A server of a later release may name a step that this one lacks. */
export function isNextStep(given: unknown): given is NextStep {
  const { step = "", subject = "", advice = "" } = Object(given);
  return (
    [step, subject, advice].every((one) => typeof one === "string") && Object.hasOwn(steps, step)
  );
}
