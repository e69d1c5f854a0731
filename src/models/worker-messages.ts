import type { Failure } from "../errors.js";
import type { Progress } from "../progress.js";
import type { ModelSource } from "./model-source.js";

export type Role = "query" | "passage";

export type WorkerRequest =
  | { type: "prepare"; source: ModelSource }
  | { type: "embed"; source: ModelSource; texts: string[]; role: Role };

/** Requests end in the order they were sent, each with one reply that is not `progress`. */
export type WorkerReply =
  | { type: "progress"; progress: Progress }
  | { type: "done"; vectors: Float32Array[] }
  | { type: "unprepared"; detail: string }
  | ({ type: "failed" } & Failure);
