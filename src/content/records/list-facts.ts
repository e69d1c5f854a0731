import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { factKinds } from "../../core/items/item.js";
import { AcervoError } from "../../errors.js";
import { listItems } from "./list.js";

const input = listItems.input.extend({ type: z.enum(factKinds).optional() });

export type FactListInput = z.input<typeof input>;

/** A fact is added with a `type` that is read back as `kind`, so either name filters. */
export const listFacts = operation({
  input,
  access: { agentsToo: "read" },
  refreshes: true,
  async run(session, { type, kind = type, ...filters }) {
    if (type !== undefined && kind !== type) {
      const message = `\`type\` is ${type} and \`kind\` is ${kind}, but they name the same thing.`;
      throw new AcervoError("invalid_input", message, "Give one of them.");
    }
    return listItems(session, { ...filters, kind, type: "fact" });
  },
});
