import { servedCalls } from "../catalogue/index.js";
import { clientFor } from "./client-for.js";
import type { ClientOptions } from "./transport.js";

export type { ServerEvent } from "./events.js";
export { ApiError } from "./transport.js";

/** Every call that a server answers. */
export const createClient = (options: ClientOptions) => clientFor(options, servedCalls);
