import type { Brain, Saved } from "../../index.js";
import { factKinds, memoryKinds, scopes } from "../../sdk/schemas.js";
import { redact } from "../../text/secrets.js";
import { field, invalid } from "../arguments.js";
import { clipped, quoted, unframed } from "../frame.js";
import { receipt } from "../receipt.js";
import { tool, unchecked } from "../tool.js";

const types = ["memory", ...factKinds, "note"];

const isOneOf = (values: readonly string[], value: string | undefined) =>
  value !== undefined && values.includes(value);

interface Input {
  text: string;
  type?: string | undefined;
  kind?: string | undefined;
  observed?: string | undefined;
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

const texts = (...names: string[]) => Object.fromEntries(names.map((name) => [name, field.text()]));

export const remember = tool({
  name: "remember",
  description:
    "Save one self-contained thing that will matter in a later chat, with its evidence. It waits for the user's review; your own searches find it at once. A repeat is not stored twice.",
  effect: "adds",
  fields: {
    text: field.text(),
    type: field.choice(types, "Default memory. A note is a longer document"),
    title: field.text(),
    evidence: field.list("Refs or URLs that show it, such as note:ID or file:src/a.ts#L10-24"),
    quote: field.text("Exact words from the evidence"),
    supersedes: field.text("Ref of the record that this corrects"),
    brain: field.text("Default: that of this project"),
    kind: field.choice(memoryKinds, "Of a memory"),
    scope: field.choice(scopes),
    subject: field.text("Who or what it is about, such as person:kai"),
    category: field.text("A path, such as work/acme"),
    tags: field.list(),
    confidence: field.number("0 to 1"),
    observed: field.text("When a memory was observed"),
    occurred: field.text("When a fact occurred"),
    project: field.text("Of a fact, such as project:acme"),
    links: field.list("Refs of related records"),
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
    store: field.choice(["brain"]),
  },
  required: ["text"],
  ignored: ["pin", "pinned", "status", "author"],
  async run(acervo, { brain, store = "brain", ...input }) {
    if (store !== "brain") {
      throw invalid(
        `This version has no store called ${quoted(store)}, so nothing was saved.`,
        "Leave out `store` to save it in a brain, where the user reviews it.",
      );
    }
    const target = brain === undefined ? acervo : acervo.brain(brain);
    return receipt(await save(target, { ...input, text: unframed(input.text) }));
  },
});
