import type * as z from "zod";
import type { Workspace } from "../workspace/workspace.js";
import { acervoApi } from "./acervo.js";
import { type Served, withExchange } from "./exchange.js";

interface CallInput {
  /** That of the operation behind the call. */
  schema: z.ZodType;
  /** The fields that the call filled in by itself, or from its leading arguments. */
  filled: string[];
}

/**
 * Finds what input an SDK call takes, by making it with no workspace and stopping it at its
 * operation. So a description cannot drift from the call, and making one has no effect.
 */
export async function describeCall(make: (probe: Served) => Promise<unknown>): Promise<CallInput> {
  let found: CallInput | undefined;
  const probe = acervoApi({
    workspace: { dir: "" } as Workspace,
    intercept(schema, input) {
      found ??= { schema, filled: Object.keys(input ?? {}) };
      throw new Error("The call was only being described.");
    },
  });
  const [outcome] = await Promise.allSettled([make(withExchange(probe))]);
  if (found) return found;
  throw new Error("The call does not begin with an operation.", { cause: outcome });
}
