import { call } from "../row.js";

const pack = () => import("../remote/pack.js");
const recall = () => import("../remote/recall.js");
const search = () => import("../../search/search.js");
const unpack = () => import("../remote/unpack.js");

/** What a device asks of a server, behind `brains.push`, `brains.pull`, `search`, `context` and `status`. */
export const exchangeCalls = {
  /** A brain's files as one bundle. */
  pack: call("SDK name", pack, "packBrain", { heavy: true }),
  /** Stores a bundle as a brain, all or nothing. */
  unpack: call("SDK name bundle", unpack, "unpackBrain", { heavy: true }),
  /** A hash of all that a brain holds. */
  digest: call("GET /api/exchange/brains/{name}", pack, "digestBrain", { heavy: true }),
  /** Removes a brain if it still has this digest. */
  release: call("POST /api/exchange/brains/{name}/release digest", pack, "releaseBrain", {
    heavy: true,
  }),
  /** A search, with what a device needs to rank its hits beside others. */
  search: call("POST /api/exchange/search", search, "searchWithBasis"),
  /** The records and hits that a context is made of. */
  recall: call("POST /api/exchange/recall", recall, "recall"),
  /** How much waits for review. */
  waiting: call("GET /api/exchange/waiting", recall, "waiting"),
};
