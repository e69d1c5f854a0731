import { statSync } from "node:fs";
import { spokenText } from "../../content/history/spoken-text.js";
import type { Chat } from "../../content/history/transcript.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { inProjectNamed } from "../../core/workspace/project.js";
import { ownerOf, storeOf } from "../../storage/layout.js";
import { activeAgent, chatRun, noteReading } from "../store/chat-runs.js";

// A chat's run notes how far its transcript was read. Each turn is read as it ends, and what a
// killed chat left unread is read when the next one starts, or by `sync`.

/** A new chat waits for these, so it looks no further back. */
const LATEST_RUNS = 5;

const sizeOf = (transcript: string) => statSync(transcript, { throwIfNoEntry: false })?.size;

/** A client may write a message again under the same id. */
function promptsOf({ messages }: Chat): string[] {
  const typed = messages.filter(({ speaker }) => speaker === "user");
  return [...new Map(typed.map(({ id, text }, at) => [id ?? at, text])).values()];
}

async function chatIn(transcript: string) {
  const { readChats } = await import("../../content/history/read-chats.js");
  for await (const chat of readChats(transcript)) return chat;
  return undefined;
}

/** Proposes what the person has stated in the caller's chat since it was last read. */
export async function captureChat(
  session: Session,
  chatId: string,
  transcript: string,
  prompter?: Chat["promptedBy"],
) {
  const { agent, workspace } = session;
  const bytes = sizeOf(transcript);
  if (agent === undefined || bytes === undefined || !session.mayUseDevice) return;
  const run = await chatRun(session, agent, chatId);
  const before = run?.reading?.transcript === transcript ? run.reading : undefined;
  const isOn = (await activeAgent(session)) !== undefined;
  if (before?.bytes === bytes || !(isOn || before)) return;
  const chat = await chatIn(transcript);
  const prompts = chat ? promptsOf(chat) : [];
  const reading = { transcript, bytes, prompts: prompts.length };
  // What is said while memory is off is passed over for good.
  const unread = isOn ? prompts.slice(before?.prompts).map(spokenText) : [];
  const statements =
    unread.length > 0
      ? await (await import("./statements.js")).statementsIn(workspace, unread)
      : [];
  // Evidence must be in the archive. Most turns state nothing, and are spared that write.
  if (!chat || statements.length === 0) return noteReading(session, chatId, reading);
  const { archiveChat } = await import("../../content/history/archive.js");
  const { propose } = await import("./propose.js");
  const conversation = await archiveChat(session, chat, prompter);
  const count = conversation && (await propose(session, { agent, conversation, run }, statements));
  await noteReading(session, chatId, reading);
  if (count) await (await import("../../search/relate-at-once.js")).relateAtOnce(session);
}

const isUnread = ({ reading }: StoredItem) =>
  reading !== undefined && (sizeOf(reading.transcript) ?? reading.bytes) !== reading.bytes;

/** Reads on as the hook would have: as the run's agent, and in its project. */
export async function captureRun(session: Session, run: StoredItem): Promise<void> {
  const { chat, reading, project, forBrain } = run;
  if (!chat || !reading) return;
  const actor = { agent: ownerOf(run.brain), limits: { openedOn: forBrain } };
  const there = await inProjectNamed(session.as(actor).with({ brain: forBrain }), project);
  await captureChat(there, chat, reading.transcript);
}

/** The runs whose transcripts have grown, oldest first: an agent's latest here, or else everyone's. */
export async function unreadRuns({ device, agent }: Session): Promise<StoredItem[]> {
  const runs = (await device.items(agent && storeOf(agent)))
    .where("type", "=", "run")
    .orderBy("created", "desc");
  const read = await readItems(agent === undefined ? runs : runs.limit(LATEST_RUNS));
  return read.filter(isUnread).reverse();
}
