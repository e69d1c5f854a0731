import type { Tool as Listing } from "@modelcontextprotocol/server";
import { AcervoError, type ErrorCode } from "../../errors.js";
import type { Acervo } from "../../index.js";
import { type Arguments, type Fields, readArguments } from "./arguments.js";

/** A failure whose message is the tool's whole reply. */
export class WordedFailure extends AcervoError {
  constructor(code: ErrorCode, reply: string) {
    super(code, reply, "");
  }
}

interface Definition<F extends Fields, Needed extends keyof F & string> {
  name: string;
  description: string;
  /** No tool does more than add: whatever would change or remove something is a proposal. */
  effect: "reads" | "adds";
  fields: F;
  required?: Needed[];
  /** Arguments that only a person may give. They are left out, and the reply says so. */
  ignored?: string[];
  run(acervo: Acervo, input: Arguments<F, Needed>): Promise<string>;
}

export interface Tool {
  listing: Listing;
  call(acervo: Acervo, given: Record<string, unknown>): Promise<string>;
}

export function tool<F extends Fields, Needed extends keyof F & string = never>(
  definition: Definition<F, Needed>,
): Tool {
  const { name, description, effect, fields, required, ignored = [] } = definition;
  return {
    listing: {
      name,
      description,
      inputSchema: { type: "object", properties: fields, ...(required && { required }) },
      annotations: {
        readOnlyHint: effect === "reads",
        destructiveHint: false,
        idempotentHint: effect === "reads",
        openWorldHint: false,
      },
    },
    async call(acervo, given) {
      const allowed = Object.entries(given).filter(([key]) => !ignored.includes(key));
      const input = readArguments(fields, required ?? [], Object.fromEntries(allowed));
      const reply = await definition.run(acervo, input);
      const leftOut = ignored.filter((key) => given[key]);
      if (leftOut.length === 0) return reply;
      return `${reply}\nIgnored, as not yours to set: ${leftOut.join(", ")}.`;
    },
  };
}

/** Hands arguments to an SDK call, whose own schema refuses whatever does not fit its type. */
export const unchecked = <Input>(values: object) => values as Input;
