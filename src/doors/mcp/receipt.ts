import type { Saved } from "../../index.js";
import { word } from "./frame.js";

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
  if (status === "rejected") {
    return `Not saved: a person rejected this before, as ${place}. Do not propose it again.`;
  }
  const start = duplicate ? `Already there as ${place}, so not saved again` : `Saved ${place}`;
  const state = status === "proposed" ? "proposed, and waits for a person's review" : status;
  return `${start}. It is ${state}.`;
}

/** What an agent is told of something that it has saved. */
export function receipt(saved: Saved): string {
  const { duplicate, noEvidence, redacted, status, supersedes } = saved;
  const external = saved.evidence.filter(({ state }) => state === "external").length;
  const remarks = [
    supersedes && status === "proposed" && `It replaces ${word(supersedes)} only once accepted.`,
    noEvidence && "It is marked as having no evidence.",
    external > 0 && `Evidence kept as external, unchecked: ${external}.`,
    ...(saved.closeNames ?? []).map(
      ({ name, existing }) =>
        `${word(name)} is close to the existing entity ${word(existing)}: use that name if they are one.`,
    ),
  ];
  const secrets =
    redacted && `${redacted} ${redacted === 1 ? "secret was" : "secrets were"} redacted.`;
  return [outcome(saved), ...(duplicate ? [] : remarks), secrets].filter(Boolean).join(" ");
}
