import { callAt, isObject, isStream } from "../api/route.js";
import { AcervoError } from "../errors.js";
import type { BrainInfo } from "../workspace/brain-info.js";
import type { Call } from "./call.js";
import { fileCalls } from "./file-calls.js";
import { relink } from "./links.js";
import { presentBrain, relabel } from "./present.js";
import { findBrain, type RemoteBrain, type Server } from "./servers.js";

/** Calls whose first argument is a brain's name. */
export const namesBrain = (name: string) =>
  /^(brains|kb)\.(show|edit|delete|rename|link|unlink|import|crawl)$/.test(name);

const onDeviceOnly = (name: string) => name.startsWith("folders.") || name === "graph.save";

/** An option that names a brain must name one on the same server, and as that server does. */
function translated(server: Server, argument: unknown): unknown {
  if (!isObject(argument) || typeof argument.brain !== "string") return argument;
  const found = findBrain({ servers: [server], failures: [] }, argument.brain);
  if (found) return { ...argument, brain: found.brain.info.name };
  throw new AcervoError(
    "invalid_input",
    `This is on the remote "${server.name}", and the brain "${argument.brain}" is not.`,
    "Only whole brains move between places, with `acervo brains push` and `pull`.",
  );
}

async function* relabelEach(server: Server, events: AsyncIterable<unknown>) {
  for await (const event of events) yield relabel(server, event);
}

/** Makes a call on a server, in one of its brains if that is given. */
export async function forward(call: Call, server: Server, brain?: RemoteBrain): Promise<unknown> {
  const { session, name } = call;
  if (onDeviceOnly(name)) {
    throw new AcervoError(
      "invalid_input",
      `The brain "${brain?.shown}" is on the remote "${server.name}", and this works on one machine's disk.`,
      "Name a brain on this device, or run this on the server.",
    );
  }
  const connection = server.connect();
  const there = brain?.info.name;
  const args = call.args.map((argument) => translated(server, argument));
  const fileCall = fileCalls[name];
  if (fileCall) return relabel(server, await fileCall(session, connection, there ?? "", args));
  if (namesBrain(name)) args[0] = there;
  const isWhole = there === undefined || /^(brains|kb)\./.test(name);
  if (/trust$/.test(name)) args[1] = { brain: there };
  const reply = await callAt(
    isWhole ? connection.api : connection.api.brain(there),
    name,
  )?.(...args);
  if (isStream(reply)) return relabelEach(server, reply);
  if (!brain || !isWhole || !isObject(reply) || !("recall" in reply)) return relabel(server, reply);

  const info = reply as unknown as BrainInfo;
  const fullName = `${server.name}/${info.name}`;
  if (name === "brains.rename") await relink(session, brain.fullName, [fullName]);
  if (reply.removed) await relink(session, brain.fullName, []);
  const shown = fullName === brain.fullName ? brain.shown : fullName;
  return presentBrain(session, server, { ...brain, info, fullName, shown });
}
