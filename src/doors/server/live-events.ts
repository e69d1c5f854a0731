import type { Context } from "hono";
import type { ServerEvent } from "../../calls/http/events.js";
import { isCallOf, visibleChangesOf } from "../../calls/sdk/callers.js";
import type { Acervo, Progress } from "../../index.js";
import type { Env } from "./caller.js";
import { eventStream } from "./event-stream.js";

const PROGRESS_PAUSE_MS = 100;
/** A client this far behind is dropped, and catches up when it connects again. */
const MOST_UNREAD = 1000;

/** These count the whole workspace, hidden brains included. */
const WHOLE_TASKS = ["Indexing files", "Embedding passages"];

interface Client {
  me: Awaited<ReturnType<Acervo["me"]>>;
  inTeam: boolean;
  send(event: ServerEvent): void;
  end(): void;
}

/** Tells the connected clients of changes, and each of the progress and warnings of its own calls. */
export class LiveEvents {
  readonly #clients = new Set<Client>();
  readonly #reported = new Map<string, number>();

  progress(progress: Progress): void {
    const { task, done, total } = progress;
    if (done >= total) this.#reported.delete(task);
    else if (Date.now() - (this.#reported.get(task) ?? 0) < PROGRESS_PAUSE_MS) return;
    else this.#reported.set(task, Date.now());
    for (const client of this.#clients) {
      if (!isCallOf(client.me) || (client.inTeam && WHOLE_TASKS.includes(task))) continue;
      client.send({ type: "progress", ...progress });
    }
  }

  notice(message: string): void {
    for (const client of this.#clients) {
      if (isCallOf(client.me)) client.send({ type: "notice", message });
    }
  }

  async respond(c: Context<Env>): Promise<Response> {
    // The reply to HEAD has no body, so nothing would ever end its stream.
    if (c.req.method === "HEAD") return c.body(null);
    const { acervo } = c.var;
    const me = await acervo.me();
    const inTeam = async () => me.agent !== undefined || (await acervo.members.list()).total > 1;
    return eventStream(c, async (stream) => {
      let unread = 0;
      const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
      const client = {
        me,
        inTeam: await inTeam(),
        async send(event: ServerEvent) {
          if (++unread > MOST_UNREAD) return stream.abort();
          await stream.writeSSE({ data: JSON.stringify(event) });
          unread--;
        },
        end: () => stream.abort(),
      };
      const hasChanged = await visibleChangesOf(acervo);
      const stop = await acervo.onChange(async () => {
        // When in doubt it is a team, which only costs a progress bar.
        client.inTeam ||= await inTeam().catch(() => true);
        // After a failure the client reads again, and is told of it then.
        const isNews = !client.inTeam || (await hasChanged().catch(() => true));
        if (isNews) await client.send({ type: "changed" });
      });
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
