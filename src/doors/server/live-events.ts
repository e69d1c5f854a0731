import type { Context } from "hono";
import type { ServerEvent } from "../../calls/http/events.js";
import { sessionOf } from "../../calls/sdk/acervo.js";
import { type Actor, hears, isAmongOthers, visibleChangesOf } from "../../calls/sdk/callers.js";
import type { Progress } from "../../index.js";
import type { Env } from "./caller.js";
import { eventStream } from "./event-stream.js";

const PROGRESS_PAUSE_MS = 100;
/** A client this far behind is dropped, and catches up when it connects again. */
const MOST_UNREAD = 1000;

/** These count the whole workspace, hidden brains included. */
const WHOLE_TASKS = ["Indexing files", "Embedding passages"];

interface Client {
  actor: Actor;
  inTeam: boolean;
  send(event: ServerEvent): void;
  end(): void;
}

/** Tells the connected clients of changes, and each of the progress and warnings of its own calls. */
export class LiveEvents {
  readonly #clients = new Set<Client>();
  readonly #reported = new Map<string, number>();
  readonly #log: (message: string) => void;

  constructor(log: (message: string) => void) {
    this.#log = log;
  }

  /** Where the progress and warnings of this actor's calls go. */
  listenerFor(caller: Actor) {
    return {
      onProgress: (progress: Progress) => this.#progress(caller, progress),
      onWarning: (message: string) => this.#notice(caller, message),
    };
  }

  #progress(caller: Actor, progress: Progress): void {
    const { task, done, total } = progress;
    if (done >= total) this.#reported.delete(task);
    else if (Date.now() - (this.#reported.get(task) ?? 0) < PROGRESS_PAUSE_MS) return;
    else this.#reported.set(task, Date.now());
    for (const client of this.#clients) {
      if (!hears(client.actor, caller) || (client.inTeam && WHOLE_TASKS.includes(task))) continue;
      client.send({ type: "progress", ...progress });
    }
  }

  #notice(caller: Actor, message: string): void {
    // The server's log is the owner's to read.
    if (caller.person.role === "owner") this.#log(message);
    for (const client of this.#clients) {
      if (hears(client.actor, caller)) client.send({ type: "notice", message });
    }
  }

  async respond(c: Context<Env>): Promise<Response> {
    // The reply to HEAD has no body, so nothing would ever end its stream.
    if (c.req.method === "HEAD") return c.body(null);
    const { acervo } = c.var;
    const { actor } = sessionOf(acervo);
    const inTeam = () => isAmongOthers(acervo);
    const startsInTeam = await inTeam();
    return eventStream(c, async (stream) => {
      let unread = 0;
      const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
      const client = {
        actor,
        inTeam: startsInTeam,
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
