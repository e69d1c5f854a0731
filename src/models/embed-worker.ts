// The entry point of the child processes that prepare a model and embed in bulk.
import { lowerPriority } from "../child-priority.js";
import { failureOf } from "../errors.js";
import { type Encoder, openEncoder } from "./encoder.js";
import { UnpreparedModel } from "./prepared-model.js";
import type { WorkerReply, WorkerRequest } from "./worker-messages.js";

const [threads, isGentle] = process.argv.slice(2);
if (isGentle === "true") lowerPriority();

let encoder: Encoder | undefined;
let turn = Promise.resolve();

function send(reply: WorkerReply): void {
  process.send?.(reply, (error: Error | null) => error && process.exit());
}

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  try {
    if (request.type === "prepare") {
      const { prepareModel } = await import("./prepare-model.js");
      await prepareModel(request.source, (progress) => send({ type: "progress", progress }));
      return { type: "done", vectors: [] };
    }
    encoder ??= await openEncoder(request.source, Number(threads));
    return { type: "done", vectors: await encoder.embed(request.texts, request.role) };
  } catch (error) {
    if (error instanceof UnpreparedModel) return { type: "unprepared", detail: error.detail };
    return { type: "failed", ...failureOf(error) };
  }
}

process.on("disconnect", () => process.exit());
process.on("message", (request: WorkerRequest) => {
  turn = turn.then(async () => send(await answer(request)));
});
// The parent may have gone while this module was loading.
if (!process.connected) process.exit();
