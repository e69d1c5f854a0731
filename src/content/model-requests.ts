import { setMaxListeners } from "node:events";
import type { Workspace } from "../core/workspace/workspace.js";
import { ask, ChatFault, type ChatModel } from "../models/chat-model.js";

const REMINDER =
  "Your last reply was not that JSON object, or was cut off. Reply with the object alone, and keep it short.";

const ATTEMPTS = 3;
const RETRIES = 2;
const TIMEOUT_MS = 300_000;
/** A model that has managed nothing after this many tasks is not worth paying further. */
const HOPELESS_AFTER = 5;

/** One run's calls to the model, and what they used. */
export class Requests {
  readonly usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  readonly failed: { ref: string; reason: string }[] = [];
  readonly chat: ChatModel;
  readonly #workspace: Workspace;
  readonly #concurrency: number;
  #answered = 0;

  constructor(workspace: Workspace, chat: ChatModel, concurrency: number) {
    this.chat = chat;
    this.#workspace = workspace;
    this.#concurrency = concurrency;
    setMaxListeners(0, workspace.closing.signal);
  }

  /** What `read` makes of the reply. A failure of this request alone is noted under `ref`. */
  async answer<T>(
    ref: string,
    question: { system: string; prompt: string },
    read: (reply: string) => T | undefined,
  ): Promise<T | undefined> {
    let reason = "The chat model did not reply with the JSON that was asked for.";
    try {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const answer = read(await this.#ask(question, attempt > 0));
        if (answer === undefined) continue;
        this.#answered++;
        return answer;
      }
    } catch (error) {
      if (!(error instanceof ChatFault && error.ofRequest)) throw error;
      reason = error.message;
    }
    this.failed.push({ ref, reason });
    return undefined;
  }

  /** Works on several jobs at once. After a fault, those under way finish and no more begin. */
  async each<Job>(task: string, jobs: Job[], work: (job: Job) => Promise<void>): Promise<void> {
    const waiting = jobs.values();
    const faults: unknown[] = [];
    let done = 0;
    const worker = async () => {
      for (const job of waiting) {
        const isHopeless = this.#answered === 0 && this.failed.length >= HOPELESS_AFTER;
        if (faults.length > 0 || isHopeless) return;
        await work(job).catch((error: unknown) => faults.push(error));
        this.#workspace.progress({ task, done: ++done, total: jobs.length, unit: "items" });
      }
    };
    await Promise.all(Array.from({ length: this.#concurrency }, worker));
    if (faults.length > 0) throw faults[0];
  }

  async #ask({ system, prompt }: { system: string; prompt: string }, again: boolean) {
    const reply = await ask(this.chat, {
      system,
      prompt: again ? `${prompt}\n${REMINDER}` : prompt,
      timeoutMs: TIMEOUT_MS,
      retries: RETRIES,
      signal: this.#workspace.closing.signal,
    });
    this.usage.requests++;
    this.usage.inputTokens += reply.inputTokens;
    this.usage.outputTokens += reply.outputTokens;
    return reply.text;
  }
}

/** Rewriting a file for every result would take quadratic time, so a large one waits for a twentieth more. */
export const isWorthSaving = (unsaved: number, total: number) => unsaved * 20 >= total;
