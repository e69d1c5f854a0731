import type { Context, Explained } from "../../../index.js";

const REASONS: Record<Explained["reasons"][number], string> = {
  pinned: "pinned",
  relevant: "relevant to the query",
  confirmed: "a person wrote or confirmed it",
  said: "a person said it",
  repeated: "came up more than once",
  used: "has been used",
  update: "may replace an earlier one",
  earlier: "may be replaced by",
  suggestion: "only a suggestion, from a script, a subagent or outside content",
  holds: "in force",
  repeat: "repeats",
  chatter: "looks like chatter",
  elsewhere: "is about another package",
  loaded: "the client loads it by itself",
  room: "no room",
};

function row({ ref, text, reasons, of }: Explained): string {
  const why = reasons.map((reason) =>
    reason === "earlier" || reason === "repeat" ? `${REASONS[reason]} ${of}` : REASONS[reason],
  );
  return `  ${ref}  ${text.replace(/\s+/g, " ")}\n    ${why.join("; ")}`;
}

export function renderExplained({ tokens, budget, explained = [] }: Context): string {
  const part = (heading: string, rows: Explained[]) =>
    rows.length > 0 ? [`${heading} (${rows.length})`, ...rows.map(row)] : [];
  return [
    ...part(
      "In",
      explained.filter(({ included }) => included),
    ),
    ...part(
      "Out",
      explained.filter(({ included }) => !included),
    ),
    `About ${tokens} of ${budget} tokens.`,
  ].join("\n");
}
