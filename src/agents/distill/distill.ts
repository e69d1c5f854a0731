import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { dateField } from "../../core/workspace/input.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import { requirePeriod } from "../../text/dates/dates.js";
import { estimateTokens } from "../../text/tokens.js";
import { archivedChats } from "./chats.js";
import { alone } from "./lease.js";
import { planReadings, type Reading } from "./plan.js";
import { DISTILL, pieceText, REPLY_TOKENS } from "./prompt.js";
import { dropEndings, endings, endingsOf } from "./queue.js";
import { nothingRead, type Outcome, readAll } from "./read.js";
import { hasConsent, readerOf } from "./reader.js";
import { dailyCap, noReader } from "./settings.js";
import { writeState } from "./state.js";

const access = { onlyPeople: "writeStores", to: "have a model read chats" } as const;

const input = z.strictObject({
  /** Only chats that have a message from this date on. */
  since: dateField.optional(),
  /** Gives the estimate, and calls no model. */
  dryRun: z.boolean().default(false),
});

export type DistillInput = z.input<typeof input>;

export interface DistillResult extends Outcome {
  dryRun: boolean;
  /** Who gets the chats. Absent if there is no model. */
  provider?: string;
  /** What there was to read, before any request. The tokens err high. */
  estimate: { chats: number; requests: number; inputTokens: number; outputTokens: number };
  /** Chats that were read before, that go to no model, and that have text left. */
  unchanged: number;
  withheld: number;
  remaining: number;
  dailyTokens: number;
  usedToday: number;
}

function estimateOf(readings: Reading[]): DistillResult["estimate"] {
  const parts = readings.flatMap((reading) => reading.parts);
  const read = parts.flat().reduce((sum, piece) => sum + estimateTokens(pieceText(piece)), 0);
  return {
    chats: readings.length,
    requests: parts.length,
    inputTokens: read + parts.length * estimateTokens(DISTILL),
    outputTokens: parts.length * REPLY_TOKENS,
  };
}

export const distill = operation({
  input,
  access,
  async run(session, { since, dryRun }): Promise<DistillResult> {
    const { workspace, timeZone } = session;
    if (session.brain !== undefined) {
      const message = "Chats are kept by project, so distilling cannot be held to one brain.";
      throw new AcervoError("invalid_input", message, "Name no brain.");
    }
    const from = since && requirePeriod(since, Date.now(), "since", timeZone).start;
    const reader = await readerOf(workspace);
    if (!reader && !dryRun) throw await noReader(workspace);

    async function work(renew?: () => void): Promise<DistillResult> {
      const all = await archivedChats(session);
      const chats = all.filter(({ item }) => !from || Date.parse(item.updated) >= from);
      const { readings, ...left } = await planReadings(session, chats, reader);
      const estimate = estimateOf(readings);
      const mayGoOn = async () => {
        renew?.();
        return true;
      };
      const outcome =
        reader && renew ? await readAll(session, readings, reader, mayGoOn) : nothingRead();
      return {
        dryRun,
        ...(reader && { provider: reader.provider }),
        estimate,
        ...outcome,
        ...left,
        remaining: readings.length - outcome.read,
        ...dailyCap(workspace),
      };
    }
    if (dryRun || !workspace.engine.exists()) return work();
    const result = await alone(workspace, work);
    if (!result) {
      throw new AcervoError("conflict", "Chats are being read already.", "Try again in a while.");
    }
    if (result.read > 0) writeState(workspace, "outcome", {});
    return result;
  },
});

/** Reads the chats of these endings. Those that the cap or a fault leaves unread stay in the queue. */
async function readEnded(session: Session, queued: string[], renew: () => void) {
  const { workspace } = session;
  const reader = await readerOf(workspace);
  if (!reader) throw await noReader(workspace);
  await workspace.refresh();
  const all = await archivedChats(session);
  const chats = all.filter(({ item }) => endingsOf(item.ref, queued).length > 0);
  const { readings } = await planReadings(session, chats, reader);
  const outcome = await readAll(session, readings, reader, async () => {
    renew();
    const isSame = (await readerOf(workspace))?.recipient === reader.recipient;
    return isSame && hasConsent(workspace);
  });
  // A chat that the model cannot manage would otherwise use up every day's cap.
  const kept = readings
    .filter(
      ({ chat, parts }) =>
        parts.length > 0 && !outcome.failed.some(({ ref }) => ref === chat.item.ref),
    )
    .flatMap(({ chat }) => endingsOf(chat.item.ref, queued));
  dropEndings(
    workspace,
    queued.filter((ending) => !kept.includes(ending)),
  );
  writeState(workspace, "outcome", { problem: outcome.failed[0]?.reason });
  return outcome;
}

/** What a hook starts when a chat ends. Nobody waits for it, so `status` tells of a failure. */
export const distillEnded = operation({
  input: z.strictObject({}),
  access,
  async run(session): Promise<{ read: number }> {
    const { workspace } = session;
    const tried = new Set<string>();
    let read = 0;
    // A chat that ends meanwhile finds the lease taken, and is left to this process.
    while (await hasConsent(workspace)) {
      const queued = endings(workspace).filter((ending) => !tried.has(ending));
      if (queued.length === 0) break;
      for (const ending of queued) tried.add(ending);
      const outcome = await alone(workspace, (renew) => readEnded(session, queued, renew)).catch(
        (error: unknown) => {
          const { message, hint } = toAcervoError(error);
          writeState(workspace, "outcome", { problem: `${message} ${hint}` });
          throw error;
        },
      );
      if (!outcome) break;
      read += outcome.read;
    }
    return { read };
  },
});
