import type { Widen } from "../context/sections.js";
import { hasRemotes } from "./lending.js";

/** Without a remote, nothing more is loaded. */
export const withRemotes: Widen = async (session, request, local) =>
  hasRemotes(session)
    ? (await import("./remote-offers.js")).withRemoteOffers(session, request, local)
    : local(session);
