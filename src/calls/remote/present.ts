import type { BrainInfo } from "../../admin/brains/brain-info.js";
import type { Session } from "../../core/access/session.js";
import { foldersLinked } from "../../core/workspace/project.js";
import { isObject } from "../row.js";
import { type RemoteBrain, type Server, sameName } from "./servers.js";

/** A server's reply, with its brains called as they are here, and marked as remote. */
export function relabel<T>(server: Server, reply: T): T {
  const names = new Map(server.brains.map(({ info, shown }) => [info.name, shown]));
  function visit(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(visit);
    if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
    // A payload is the user's own data.
    const fields = Object.entries(value).map(([key, one]) => [
      key,
      key === "payload" ? one : visit(one),
    ]);
    const { brain } = value;
    if (typeof brain !== "string") return Object.fromEntries(fields);
    const shown = names.get(brain) ?? `${server.name}/${brain}`;
    return { ...Object.fromEntries(fields), brain: shown, remote: server.name };
  }
  return visit(reply) as T;
}

/** Its projects are folders on this device, and not those of the server. */
export async function presentBrain(
  session: Session,
  server: Server,
  { info, shown, fullName }: RemoteBrain,
): Promise<BrainInfo> {
  const projects = await foldersLinked(session, (name) => sameName(name, fullName));
  return { ...info, name: shown, remote: server.name, projects };
}
