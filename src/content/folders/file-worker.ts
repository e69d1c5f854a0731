import { parentPort } from "node:worker_threads";
import { termsOf } from "../../storage/passage-terms.js";
import { entriesOf, type Job } from "./file-entry.js";

// A failure ends the thread, and reaches its parent as an error event.
parentPort?.on("message", async (job: Job) => {
  const entries = await entriesOf(job, (progress) => parentPort?.postMessage(progress));
  for (const passage of entries.flatMap(({ content }) => content?.passages ?? [])) {
    passage.terms = termsOf(passage);
  }
  parentPort?.postMessage(entries);
});
