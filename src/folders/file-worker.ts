import { parentPort } from "node:worker_threads";
import { entriesOf, type Job } from "./file-entry.js";

// A failure ends the thread, and reaches its parent as an error event.
parentPort?.on("message", async (job: Job) => parentPort?.postMessage(await entriesOf(job)));
