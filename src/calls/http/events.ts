import type { Progress } from "../../progress.js";

/** What `GET /api/events` sends. It opens with `changed`, for whatever a client missed. */
export type ServerEvent =
  { type: "changed" } | ({ type: "progress" } & Progress) | { type: "notice"; message: string };

/** Reads server-sent events as this API writes them: one line of JSON each. */
export async function* readEvents(
  body: ReadableStream<Uint8Array>,
): AsyncGenerator<{ failed: boolean; data: unknown }> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  let failed = false;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = decoder.decode(read.value, { stream: true }).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        if (line === "event: error") failed = true;
        if (line.startsWith("data: ")) yield { failed, data: JSON.parse(line.slice(6)) };
      }
    }
  } finally {
    // Cancelling a broken stream repeats the failure that is already on its way up.
    await Promise.allSettled([reader.cancel()]);
  }
}
