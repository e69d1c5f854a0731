import type { BrainInfo } from "../../admin/brains/brain-info.js";
import { AcervoError } from "../../errors.js";
import { isContentCall } from "../catalogue/local.js";
import { request } from "../http/client-for.js";
import { isObject, isStream } from "../row.js";
import type { Call } from "./call.js";
import { fileCalls } from "./file-calls.js";
import { relink } from "./links.js";
import { presentBrain, relabel } from "./present.js";
import { findBrain, type RemoteBrain, type Server } from "./servers.js";

/** An option that names a brain must name one on the same server, and as that server does. */
function translated(server: Server, input: Call["input"]): Call["input"] {
  if (typeof input.brain !== "string") return input;
  const found = findBrain({ servers: [server], failures: [] }, input.brain);
  if (found) return { ...input, brain: found.brain.info.name };
  throw new AcervoError(
    "invalid_input",
    `This is on the remote "${server.name}", and the brain "${input.brain}" is not.`,
    { step: "move-brain", advice: "Only whole brains move between places." },
  );
}

async function* relabelEach(server: Server, events: AsyncIterable<unknown>) {
  for await (const event of events) yield relabel(server, event);
}

/** Makes a call on a server, in one of its brains if that is given. */
export async function forward(call: Call, server: Server, brain?: RemoteBrain): Promise<unknown> {
  const { session, name, row } = call;
  const { place, disk } = row.traits;
  if (disk === "only") {
    throw new AcervoError(
      "invalid_input",
      `The brain "${brain?.shown}" is on the remote "${server.name}", and this works on one machine's disk.`,
      "Name a brain on this device, or run this on the server.",
    );
  }
  const connection = server.connect();
  const there = brain?.info.name;
  const input = {
    ...translated(server, call.input),
    ...(place === "named" && { name: there }),
    ...(place === "trust" && { brain: there }),
  };
  if (disk) return relabel(server, await fileCalls[disk](session, connection, there ?? "", input));
  const isWhole = !isContentCall(name);
  const reply = await request(connection.options, row, input, isWhole ? undefined : there);
  if (isStream(reply)) return relabelEach(server, reply);
  if (!brain || !isWhole || !isObject(reply) || !("recall" in reply)) return relabel(server, reply);

  const info = reply as unknown as BrainInfo;
  const fullName = `${server.name}/${info.name}`;
  if (fullName !== brain.fullName) await relink(session, brain.fullName, [fullName]);
  if (reply.removed) await relink(session, brain.fullName, []);
  const shown = fullName === brain.fullName ? brain.shown : fullName;
  return presentBrain(session, server, { ...brain, info, fullName, shown });
}
