import { join } from "node:path";
import { Requests } from "../../content/model-requests.js";
import type { Session } from "../../core/access/session.js";
import { idOf } from "../../core/items/refs.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { ChatFault, chatModel } from "../../models/chat-model.js";
import { clientModel } from "../../models/client-model.js";
import { saveCaptured } from "../capture/save-captured.js";
import { CapReached, capped } from "./cap.js";
import { type ArchivedChat, isWithheld } from "./chats.js";
import type { Reading } from "./plan.js";
import { DISTILL, type Point, promptFor, readPoints } from "./prompt.js";
import { markRead } from "./read-marks.js";
import type { Reader } from "./reader.js";
import { stateOf } from "./state.js";

export interface Outcome {
  /** Chats that were read to the end. */
  read: number;
  proposed: { ref: string; text: string }[];
  /** Points that were waiting, in force or rejected already. */
  known: number;
  /** Points that were malformed, or whose quote is not in the chat. */
  dropped: number;
  /** The requests that were answered, and their tokens as the provider counted them. */
  usage: { requests: number; inputTokens: number; outputTokens: number };
  /** Whether the daily cap ended the reading. */
  capped: boolean;
  /** Chats that the next run tries again. */
  failed: { ref: string; reason: string }[];
}

export const nothingRead = (): Outcome => ({
  read: 0,
  proposed: [],
  known: 0,
  dropped: 0,
  usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
  capped: false,
  failed: [],
});

const modelOf = async (workspace: Workspace, { client }: Reader) =>
  client
    ? clientModel(client, join(stateOf(workspace), client))
    : chatModel((await workspace.settings()).chat);

function propose(session: Session, { item, agent, run, forBrain }: ArchivedChat, point: Point) {
  const { text, quote, message, isLesson } = point;
  return saveCaptured(session.as({ limits: { openedOn: forBrain } }), {
    agent,
    text,
    quote,
    message: `msg:${idOf(item.ref)}/${message.id}`,
    origin: "agent",
    outside: run?.outside,
    run: run?.ref,
    tags: isLesson ? ["lesson"] : undefined,
  });
}

/**
 * Has the model read each part, and marks it once its points are saved. `mayGoOn` is asked before
 * each request. A part that has been read leaves its reading.
 */
export async function readAll(
  session: Session,
  readings: Reading[],
  reader: Reader,
  mayGoOn: () => Promise<boolean>,
): Promise<Outcome> {
  const { workspace } = session;
  // One at a time, so that each request knows what is left of the cap.
  const requests = new Requests(workspace, capped(workspace, await modelOf(workspace, reader)), 1);
  const outcome = nothingRead();
  const jobs = readings.flatMap((reading) => reading.parts.map((part) => ({ reading, part })));
  try {
    await requests.each("Reading chats", jobs, async ({ reading, part }) => {
      const { chat } = reading;
      await workspace.refresh("quick");
      const isThere = await workspace.device.engine.documents.stamp(chat.item.path);
      if (!isThere || !(await mayGoOn()) || (await isWithheld(session, chat))) return;
      const question = { system: DISTILL, prompt: promptFor(part) };
      const found = await requests.answer(chat.item.ref, question, (reply) =>
        readPoints(reply, part),
      );
      if (!found) return;
      outcome.dropped += found.dropped;
      for (const point of found.points) {
        const saved = await propose(session, chat, point);
        if (saved.outcome === "proposed")
          outcome.proposed.push({ ref: saved.ref, text: point.text });
        else outcome[["known", "repeated"].includes(saved.outcome) ? "known" : "dropped"]++;
      }
      await markRead(
        session,
        chat.item.brain,
        part.map(({ key }) => key),
      );
      reading.parts = reading.parts.filter((other) => other !== part);
      if (reading.parts.length === 0) outcome.read++;
    });
  } catch (error) {
    if (!(error instanceof ChatFault)) throw error;
    const kept = "What was read is kept, and the next run goes on from there.";
    if (error instanceof CapReached) outcome.capped = true;
    else throw new AcervoError(error.code, `${error.message} ${kept}`, error.next ?? error.hint);
  }
  const failed = [...new Map(requests.failed.map((one) => [one.ref, one])).values()];
  return { ...outcome, usage: requests.usage, failed };
}
