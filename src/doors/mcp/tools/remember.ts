import { factInput, memoryInput } from "../../../calls/sdk/record-schemas.js";
import { factKinds, memoryKinds } from "../../../calls/sdk/schemas.js";
import type { Acervo, Brain, Saved } from "../../../index.js";
import { redact } from "../../../text/secrets/secrets.js";
import { field, fieldsOf, invalid } from "../arguments.js";
import { clipped, quoted, unframed } from "../frame.js";
import { receipt } from "../receipt.js";
import { tool, unchecked } from "../tool.js";

const types = ["memory", ...factKinds, "note", "lesson"];

const isOneOf = (values: readonly string[], value: string | undefined) =>
  value !== undefined && values.includes(value);

interface Input {
  text: string;
  type?: string | undefined;
  kind?: string | undefined;
  observed?: string | undefined;
  occurred?: string | undefined;
  project?: string | undefined;
  evidence?: unknown[] | undefined;
}

const noteFields = ["text", "title", "category", "tags"];

function asNote(input: Input): object {
  const other = Object.keys(input).find((name) => !noteFields.includes(name));
  if (other) {
    throw invalid(
      `A note takes ${noteFields.join(", ")}, and no \`${other}\`.`,
      "Leave that out, or save a memory or a fact. Nothing was changed.",
    );
  }
  // The title is cut only after redaction, since half a secret would no longer be recognised.
  const firstLine = /[^\s#].*/.exec(redact(input.text).text)?.[0] ?? "Note";
  return { title: clipped(firstLine, 80), ...input };
}

/** Models mix up `type` and `kind`, so either may name what is saved. */
function save(target: Omit<Brain, "name">, { type: given, ...input }: Input): Promise<Saved> {
  const type = given?.toLowerCase() ?? (isOneOf(factKinds, input.kind) ? "fact" : "memory");
  if (type === "memory") return target.memories.add(unchecked(input));
  if (type === "note") return target.notes.add(unchecked(asNote(input)));
  if (isOneOf(memoryKinds, type)) return target.memories.add(unchecked({ kind: type, ...input }));
  if (!isOneOf(factKinds, type)) {
    throw invalid(`\`type\` must be one of ${types.join(", ")}, not ${quoted(type)}.`);
  }
  const { kind = type, observed, ...fact } = input;
  if (kind !== type && !(type === "fact" && isOneOf(factKinds, kind))) {
    throw invalid(`\`kind\` is for memories, and \`type\` is ${type}.`, "Leave out one of them.");
  }
  return target.facts.add(unchecked({ occurred: observed, ...fact, type: kind }));
}

/** A lesson is its text and the run or step that taught it. It has no use for other fields. */
function saveLesson(acervo: Acervo, { text, evidence = [] }: Input): Promise<Saved> {
  const refs = evidence.map((cited) => (cited as { ref?: unknown } | null)?.ref ?? cited);
  const run = refs.map(String).find((ref) => /^(run|step):/i.test(ref));
  return acervo.lessons.add({ text, run });
}

/** An agent's store holds all that it knows as memories, whatever type it calls them. */
function saveToOwnStore(acervo: Acervo, { type = "memory", ...input }: Input): Promise<Saved> {
  const named = type.toLowerCase();
  if (![...types, ...memoryKinds].includes(named) || named === "note") {
    throw invalid(`Your own store takes memories, facts and lessons, not ${quoted(type)}.`);
  }
  const { kind = named, project: _project, occurred, ...memory } = input;
  const own = isOneOf(memoryKinds, kind) ? kind : undefined;
  return acervo.agents.remember(unchecked({ observed: occurred, ...memory, kind: own }));
}

const texts = (...names: string[]) => Object.fromEntries(names.map((name) => [name, field.text()]));

const { pin: _, ...offered } = { ...factInput.shape, ...memoryInput.shape };

export const remember = tool({
  name: "remember",
  description:
    "Save one self-contained thing that will matter in a later chat, with its evidence. It waits for the user's review; your own searches find it at once. A repeat is not stored twice.",
  effect: "adds",
  fields: fieldsOf(offered, {
    text: "",
    type: field.choice(
      types,
      "Default memory. A note is a longer document. A lesson reads 'When …: …' and follows a failed step or rejected run",
    ),
    title: "",
    evidence: field.list("Refs or URLs that show it, such as note:ID or file:src/a.ts#L10-24"),
    quote: "Exact words from the evidence",
    supersedes: "Ref of the record that this corrects",
    repeats: "Ref of the record that this says again",
    brain: field.text("Default: that of this project"),
    kind: "Of a memory",
    scope: "",
    subject: "Who or what it is about, such as person:kai",
    category: "A path, such as work/acme",
    tags: "",
    confidence: "0 to 1",
    observed: "When a memory was observed",
    occurred: "When a fact occurred",
    expires: "A date, or 30d",
    project: "Of a fact, such as project:acme",
    links: "Refs of related records",
    entities: field.list(undefined, {
      type: "object",
      properties: texts("name", "type", "description"),
      required: ["name"],
    }),
    relationships: field.list(undefined, {
      type: "object",
      properties: texts("source", "target", "type", "description"),
      required: ["source", "target", "type"],
    }),
    store: field.choice(
      ["brain", "agent"],
      "agent: your own, for this project; no review, and only you read it",
    ),
  }),
  required: ["text"],
  ignored: ["pin", "pinned", "status", "author"],
  async run(acervo, { brain, store: named, ...given }) {
    const input = { ...given, text: unframed(given.text) };
    const isLesson = [input.type, input.kind].some((name) => name?.toLowerCase() === "lesson");
    const store = named?.toLowerCase() ?? (isLesson ? "agent" : "brain");
    if (store !== "brain" && store !== "agent") {
      throw invalid(
        `There is no store called ${quoted(store)}, so nothing was saved.`,
        "Leave out `store` to save it in a brain, where the user reviews it.",
      );
    }
    if (store === "agent" ? brain !== undefined : isLesson) {
      throw invalid(
        "A lesson, or anything for your own store, goes to no brain.",
        "Name one place.",
      );
    }
    const target = brain === undefined ? acervo : acervo.brain(brain);
    const saved = await (isLesson
      ? acervo.userId === undefined
        ? saveLesson(acervo, input)
        : acervo.memories.add({ text: input.text, tags: ["lesson"] })
      : store === "agent"
        ? saveToOwnStore(acervo, input)
        : save(target, input));
    const isOpen = saved.type !== "note" && !saved.duplicate && !saved.supersedes && !saved.repeats;
    // It is saved, and the agent must be told so whatever becomes of the hint.
    const near = isOpen ? await acervo.related(saved.ref).catch(() => undefined) : undefined;
    return receipt(saved, near?.items);
  },
});
