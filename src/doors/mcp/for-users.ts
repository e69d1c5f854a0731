import type { Tool as Listing } from "@modelcontextprotocol/server";
import type { Acervo } from "../../index.js";
import { instructions } from "./instructions.js";
import { tools } from "./tools/index.js";

// Nobody reviews the memory of an application's user, so the model is told that it acts at once.

const reworded: Record<string, Partial<Listing>> = {
  remember: {
    description:
      "Save one self-contained thing about this user that will matter in a later chat. It takes effect at once. A repeat is not stored twice.",
  },
  forget: {
    description:
      "Remove one of this user's memories, facts, notes or conversations for good, when they ask. To correct one, use remember with supersedes.",
    annotations: {
      readOnlyHint: false,
      destructiveHint: true,
      idempotentHint: false,
      openWorldHint: false,
    },
  },
};

export const listingsFor = ({ userId }: Acervo): Listing[] =>
  tools.map(({ listing }) => ({ ...listing, ...(userId !== undefined && reworded[listing.name]) }));

export const userInstructions = instructions
  .replace(/What you save waits.*/, "What you save takes effect at once, for this user alone.")
  .replace(/`forget` and.*/, "Call `forget` only when the user asks.");
