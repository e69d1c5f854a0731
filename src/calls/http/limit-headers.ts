import { AcervoError } from "../../errors.js";

/** The limits that a request asks for in its headers, beyond those of its token. */
export interface RequestLimits {
  agent?: string | undefined;
  /** The only brains that the agent may reach. */
  brains?: string[] | undefined;
  /** The brain that the agent was opened on, which is the only one that it may change. */
  home?: string | undefined;
}

const DEVICE = "acervo-device";
const AGENT = "acervo-agent";
const BRAINS = "acervo-brains";
const HOME = "acervo-home";

export function limitHeaders({ agent, brains, home }: RequestLimits): Record<string, string> {
  if (agent === undefined) return { [DEVICE]: "1" };
  // A proxy may drop an empty header, which would widen the reach, so no brain is a lone comma.
  const reach = brains && { [BRAINS]: brains.map(encodeURIComponent).join(",") || "," };
  const opened = home && { [HOME]: encodeURIComponent(home) };
  return { [DEVICE]: "1", [AGENT]: encodeURIComponent(agent), ...reach, ...opened };
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text.trim());
  } catch (cause) {
    const message = "An Acervo-Agent, -Brains, -Home or -User header is not percent-encoded text.";
    throw new AcervoError("invalid_input", message, "Encode each name as in a URL.", { cause });
  }
}

/** Undefined for a request that has none of these headers. */
export function readLimits(header: (name: string) => string | undefined) {
  const [device, agent, brains, home] = [DEVICE, AGENT, BRAINS, HOME].map((name) => header(name));
  if ((device ?? agent ?? brains ?? home) === undefined) return undefined;
  return {
    agent: agent === undefined ? undefined : decoded(agent),
    brains: brains?.split(",").map(decoded).filter(Boolean),
    home: home === undefined ? undefined : decoded(home),
  };
}
