import * as z from "zod";
import { operation } from "../../../core/access/operation.js";
import type { Session } from "../../../core/access/session.js";
import { destinationOf } from "../../../core/workspace/destination.js";
import { listField } from "../../../core/workspace/input.js";
import { AcervoError } from "../../../errors.js";
import { ChatFault, chatModel } from "../../../models/chat-model.js";
import { type ChatState, chatState } from "../../../models/chat-settings.js";
import { estimateTokens } from "../../../text/tokens.js";
import { Requests } from "../../model-requests.js";
import { EXTRACT, REPORT } from "./prompts.js";
import { planReadings, readSources, textOf } from "./read-sources.js";
import { sourceTypes } from "./sources.js";
import { planReports, writeReports } from "./write-reports.js";

const REPORT_TOKENS = 300;

const input = z.strictObject({
  types: listField(z.enum(sourceTypes)).optional(),
  force: z.boolean().default(false),
  concurrency: z.int().min(1).max(32).default(4),
});

export type ExtractInput = z.input<typeof input>;

export interface ExtractEstimate {
  brain: string;
  chat: ChatState;
  /** Sources that have text to be read, and those that have none. */
  sources: number;
  unchanged: number;
  /** Reports that are due already. New text will add to them. */
  reports: number;
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

export interface ExtractResult {
  brain: string;
  model: string;
  /** Sources that were read to the end, that needed no reading, and that have text left. */
  extracted: number;
  unchanged: number;
  remaining: number;
  /** Entities and relationships that were malformed, or whose names the text does not hold. */
  discarded: number;
  communities: number;
  /** Reports written in this run. */
  reports: number;
  /** The requests that were answered, and their tokens as the endpoint counted them. */
  usage: { requests: number; inputTokens: number; outputTokens: number };
  /** Sources and communities that the next run tries again. */
  failed: { ref: string; reason: string }[];
}

async function plan(session: Session, { types, force }: z.output<typeof input>) {
  const { workspace } = session;
  await workspace.refresh("thorough");
  const brain = (await destinationOf(session)).brain.name;
  const wanted = { types: types?.length ? types : sourceTypes, force };
  return { brain, ...(await planReadings(workspace, brain, wanted)) };
}

const tokensOf = (texts: string[]) => texts.reduce((sum, text) => sum + estimateTokens(text), 0);

export const estimateExtraction = operation({
  input,
  access: { onlyPeople: "read", to: "extract a graph" },
  refreshes: true,
  async run(session, given): Promise<ExtractEstimate> {
    const { brain, readings, unchanged } = await plan(session, given);
    const { due } = await planReports(session.workspace, brain, given.force);
    const texts = readings.flatMap(({ source, unread }) =>
      [...unread].map((passages) => textOf(source, passages)),
    );
    const read = tokensOf(texts);
    // What is found is taken to be half as long as the text, and to make one report a request.
    const found = Math.ceil(read / 2);
    const reports = due.length + texts.length;
    const instructions = texts.length * estimateTokens(EXTRACT) + reports * estimateTokens(REPORT);
    return {
      brain,
      chat: chatState((await session.workspace.settings()).chat),
      sources: readings.length,
      unchanged,
      reports: due.length,
      requests: texts.length + reports,
      inputTokens: instructions + read + found + tokensOf(due.map(({ prompt }) => prompt)),
      outputTokens: found + reports * REPORT_TOKENS,
    };
  },
});

export const extractGraph = operation({
  input,
  access: { onlyPeople: "write", to: "extract a graph" },
  refreshes: true,
  async run(session, given): Promise<ExtractResult> {
    const { workspace } = session;
    const chat = await chatModel((await workspace.settings()).chat);
    const { brain, readings, unchanged } = await plan(session, given);
    await workspace.sweep();
    const requests = new Requests(workspace, chat, given.concurrency);
    try {
      const discarded = await readSources(session, brain, readings, requests);
      const reportPlan = await planReports(workspace, brain, given.force);
      const reports = await writeReports(session, brain, reportPlan, requests);
      const remaining = readings.filter(({ unread }) => unread.size > 0).length;
      return {
        brain,
        model: chat.name,
        extracted: readings.length - remaining,
        unchanged,
        remaining,
        discarded,
        communities: reportPlan.briefs.length,
        reports,
        usage: requests.usage,
        failed: [...new Map(requests.failed.map((one) => [one.ref, one])).values()],
      };
    } catch (error) {
      if (!(error instanceof ChatFault)) throw error;
      const kept = "What was done is kept, and the next extraction goes on from there.";
      throw new AcervoError(error.code, `${error.message} ${kept}`, error.next ?? error.hint);
    }
  },
});
