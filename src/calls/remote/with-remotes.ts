import type { Widen } from "../../agents/context/sections.js";
import { hasRemotes } from "../../core/access/remote-use.js";

/** Without a remote, nothing more is loaded. */
export const withRemotes: Widen = async (session, request, local) =>
  hasRemotes(session)
    ? (await import("./remote-offers.js")).withRemoteOffers(session, request, local)
    : local(session);
