import type { Context } from "hono";
import type { ServerEvent } from "../api/events.js";
import type { Progress } from "../index.js";
import type { Env } from "./caller.js";
import { eventStream } from "./event-stream.js";

const PROGRESS_PAUSE_MS = 100;
/** A client this far behind is dropped, and catches up when it connects again. */
const MOST_UNREAD = 1000;

/** Tells the connected clients of changes, progress and warnings. */
export class LiveEvents {
  readonly #clients = new Set<{ send(event: ServerEvent): void; end(): void }>();
  readonly #reported = new Map<string, number>();

  progress(progress: Progress): void {
    const { task, done, total } = progress;
    if (done >= total) this.#reported.delete(task);
    else if (Date.now() - (this.#reported.get(task) ?? 0) < PROGRESS_PAUSE_MS) return;
    else this.#reported.set(task, Date.now());
    for (const client of this.#clients) client.send({ type: "progress", ...progress });
  }

  notice(message: string): void {
    for (const client of this.#clients) client.send({ type: "notice", message });
  }

  async respond(c: Context<Env>): Promise<Response> {
    // The reply to HEAD has no body, so nothing would ever end its stream.
    if (c.req.method === "HEAD") return c.body(null);
    return eventStream(c, async (stream) => {
      let unread = 0;
      const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
      const client = {
        async send(event: ServerEvent) {
          if (++unread > MOST_UNREAD) return stream.abort();
          await stream.writeSSE({ data: JSON.stringify(event) });
          unread--;
        },
        end: () => stream.abort(),
      };
      const stop = await c.var.acervo.onChange(() => client.send({ type: "changed" }));
      this.#clients.add(client);
      await client.send({ type: "changed" });
      await ended;
      this.#clients.delete(client);
      stop();
    });
  }

  close(): void {
    for (const client of this.#clients) client.end();
  }
}
