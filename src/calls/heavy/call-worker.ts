// The entry point of the child process in which a server makes its heavy calls.
import { Session } from "../../core/access/session.js";
import type { Listener, Workspace } from "../../core/workspace/workspace.js";
import { failureOf } from "../../errors.js";
import { servedCalls } from "../catalogue/index.js";
import { runHere } from "../invoke.js";
import { mapRows, type Row } from "../row.js";
import { sessionOf } from "../sdk/acervo.js";
import { open } from "../sdk/open.js";
import type { HeavyReply, HeavyRequest } from "./messages.js";

const rows = new Map<string, Row>();
mapRows(servedCalls, (row, name) => rows.set(name, row));

let opened: Promise<Workspace> | undefined;

function send(reply: HeavyReply): void {
  process.send?.(reply, (error: Error | null) => error && process.exit());
}

const listenerFor = (id?: number): Listener => ({
  onProgress: (progress) => send({ id, progress }),
  onWarning: (warning) => send({ id, warning }),
});

async function answer({ id, dir, name, input, caller }: HeavyRequest): Promise<unknown> {
  const row = rows.get(name);
  if (!row) throw new Error(`There is no call named ${name}.`);
  opened ??= open({ dir, create: false, ...listenerFor() }).then(
    (acervo) => sessionOf(acervo).workspace,
  );
  const workspace = await opened.catch((error: unknown) => {
    opened = undefined;
    throw error;
  });
  const own = workspace.reportingTo(caller.actor.person.handle, listenerFor(id));
  return runHere(new Session(own, caller), row, input);
}

// A signal to the whole group is the server's to act on: it first lets calls finish.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.on("message", (request: HeavyRequest) => {
  const { id } = request;
  answer(request)
    .then((result) => send({ id, result }))
    .catch((error: unknown) => send({ id, failure: failureOf(error) }));
});
// The parent may have gone while this module was loading.
if (!process.connected) process.exit();
