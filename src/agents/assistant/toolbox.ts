import { jsonSchema, type ToolSet, tool } from "ai";
import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { asData } from "../../models/chat-data.js";
import type { Lookup } from "./events.js";
import { clipped, type Finding, lookupEvent } from "./findings.js";
import { MOST_LOOKUPS } from "./prompt.js";
import type { Scope } from "./scope.js";
import { type AssistantTool, changeTools, lookupTools } from "./tools.js";

const MOST_CHANGES = 10;
/** The model can mend these by calling differently. Any other fault is the user's to see. */
const MENDABLE = ["invalid_input", "not_found", "not_permitted", "conflict"];

const isLookup = (name: string): name is Lookup["tool"] => Object.hasOwn(lookupTools, name);

/** Each tool checks its own input, and is more forgiving than the AI SDK would be. */
const unchecked = (input: z.ZodType) =>
  jsonSchema(z.toJSONSchema(input, { target: "draft-7", io: "input" }) as object);

function askedFor(input: unknown): string {
  const { query, ref } = Object(input);
  return clipped(String(query ?? ref ?? ""), 200);
}

/** The tools of one reply, and the count of their use. */
export class Toolbox {
  /** The results so far, for a last call to the model that has no tools. */
  readonly findings: string[] = [];
  /** The model went on calling for look-ups after its last one. */
  overran = false;
  readonly #scope: Scope;
  #lookups = 0;
  #changes = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  #available(): Map<string, AssistantTool> {
    const { brains, home } = this.#scope;
    return new Map(
      Object.entries({
        ...(brains.length > 0 && this.#lookups < MOST_LOOKUPS && lookupTools),
        ...(home !== undefined && this.#changes < MOST_CHANGES && changeTools),
      }),
    );
  }

  /** They have no `execute`: the AI SDK would run calls side by side, and they must be in order. */
  offered(): ToolSet | undefined {
    const tools = [...this.#available()].map(([name, { description, input }]) => [
      name,
      tool({ description, inputSchema: unchecked(input) }),
    ]);
    return tools.length > 0 ? Object.fromEntries(tools) : undefined;
  }

  async call(name: string, input: unknown): Promise<Finding> {
    const available = this.#available();
    const chosen = available.get(name);
    if (!chosen) {
      this.overran ||= this.#lookups >= MOST_LOOKUPS;
      const left = [...available.keys()].join(", ") || "none";
      return { text: `That was not done. The tools that you have now: ${left}.`, events: [] };
    }
    if (isLookup(name)) this.#lookups++;
    else this.#changes++;
    const finding = await chosen.run(this.#scope, input).catch((error: unknown) => {
      if (!(error instanceof AcervoError && MENDABLE.includes(error.code))) throw error;
      const events = isLookup(name) ? [lookupEvent(name, askedFor(input), [])] : [];
      return { text: `That failed.\n${asData(error.message)}`, events };
    });
    this.findings.push(`Result of ${name}: ${finding.text}`);
    return finding;
  }
}
