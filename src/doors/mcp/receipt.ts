import type { RelatedRecord, Saved } from "../../index.js";
import { framed, oneLine, word } from "./frame.js";

function inOwnStore({ ref, type, status, duplicate }: Saved): string {
  if (status === "retired")
    return `${ref} says the same and is retired. Only a person restores it.`;
  if (!duplicate) return `Saved ${ref} in your own store. You will have it in later chats here.`;
  return `Already in your own store as ${ref}${type === "lesson" ? ", which this strengthens" : ""}.`;
}

function outcome(saved: Saved): string {
  const { ref, brain, status, duplicate } = saved;
  if (brain.startsWith("agent:")) return inOwnStore(saved);
  const place = `${ref} in brain ${word(brain)}`;
  const lead = /^Repeats (\S+)\.$/.exec(saved.decisions.at(-1)?.reason ?? "")?.[1];
  if (status === "rejected" && lead)
    return `Not saved: a person has decided this, as ${word(lead)}.`;
  if (status === "rejected") {
    return `Not saved: a person rejected this before, as ${place}. Do not propose it again.`;
  }
  const start = duplicate ? `Already there as ${place}, so not saved again` : `Saved ${place}`;
  const state = status === "proposed" ? "proposed, and waits for a person's review" : status;
  return `${start}. It is ${state}.`;
}

const MOST_NEAR = 3;
const NEAR_BYTES = 300;
const guesses = { repeats: "seems the same", replaces: "seems outdated by it", near: "near" };

function nearOnes({ type }: Saved, related: RelatedRecord[]): string[] {
  const standing = related.filter(({ status }) =>
    ["proposed", "confirmed", "accepted", "active"].includes(status),
  );
  if (standing.length === 0) return [];
  const shown = standing
    .slice(0, MOST_NEAR)
    .map(
      ({ ref, relation, text }) =>
        `${word(ref)} (${guesses[relation]}) ${framed(oneLine(text, NEAR_BYTES))}`,
    );
  const ask =
    "If it replaces or repeats one, call `remember` again with the same text, and that ref as `supersedes` or `repeats`.";
  return ["Earlier records near it:", ...shown, ...(type === "lesson" ? [] : [ask])];
}

/** What an agent is told of something that it has saved. Its own ref comes before any other. */
export function receipt(saved: Saved, related: RelatedRecord[] = []): string {
  const { duplicate, noEvidence, redacted, status, supersedes } = saved;
  const external = saved.evidence.filter(({ state }) => state === "external").length;
  const remarks = [
    supersedes && status === "proposed" && `It replaces ${word(supersedes)} only once accepted.`,
    supersedes && status !== "proposed" && `It has replaced ${word(supersedes)}.`,
    saved.repeats && `It is folded with ${word(saved.repeats)}.`,
    noEvidence && "It is marked as having no evidence.",
    external > 0 && `Evidence kept as external, unchecked: ${external}.`,
    ...(saved.closeNames ?? []).map(
      ({ name, existing }) =>
        `${word(name)} is close to the existing entity ${word(existing)}: use that name if they are one.`,
    ),
  ];
  const secrets =
    redacted && `${redacted} ${redacted === 1 ? "secret was" : "secrets were"} redacted.`;
  const line = [outcome(saved), ...(duplicate ? [] : remarks), secrets].filter(Boolean).join(" ");
  return [line, ...nearOnes(saved, related)].join("\n");
}
