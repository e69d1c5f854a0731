import type { RecallInput } from "../remote/recall.js";
import type { UnpackOptions } from "../remote/unpack.js";
import type { Acervo } from "./acervo.js";
import { sessionOf } from "./session-of.js";

/** What a device asks of a server, behind `brains.push`, `brains.pull`, `context` and `status`. */
export function exchangeOf(caller: Acervo) {
  const session = sessionOf(caller);
  const pack = () => import("../remote/pack.js");
  const recall = () => import("../remote/recall.js");
  return {
    /** A brain's files as one bundle. */
    pack: async (name: string) => (await pack()).packBrain(session, { name }),
    /** Stores a bundle as a brain, all or nothing. */
    unpack: async (name: string, bundle: Uint8Array, options: UnpackOptions = {}) =>
      (await import("../remote/unpack.js")).unpackBrain(session, { ...options, name, bundle }),
    /** A hash of all that a brain holds. */
    digest: async (name: string, options: { toRemove?: boolean | undefined } = {}) =>
      (await pack()).digestBrain(session, { ...options, name }),
    /** Removes a brain if it still has this digest. */
    release: async (name: string, digest: string) =>
      (await pack()).releaseBrain(session, { name, digest }),
    /** The records and hits that a context is made of. */
    recall: async (input: RecallInput) => (await recall()).recall(session, input),
    /** How much waits for review. */
    waiting: async () => (await recall()).waiting(session, {}),
  };
}

/** The calls that a server answers: the public ones, and these. */
export type Served = Acervo & { exchange: ReturnType<typeof exchangeOf> };

export const withExchange = (caller: Acervo): Served => ({
  ...caller,
  exchange: exchangeOf(caller),
});
