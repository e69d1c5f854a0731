import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Saved, SearchResult } from "../../src/index.js";
import type { Answer, Server } from "./servers.js";

/** One request in this many is a write. */
const WRITE_EVERY = 5;
const RETRY_MS = 200;

export interface Workload {
  clients: number;
  questions: string[];
  statements: string[];
}

export interface Sample {
  kind: "search" | "write";
  status: Answer<unknown>["status"];
  /** Why it failed, or what a search that was answered lacks. */
  fault: string | undefined;
  started: number;
  ms: number;
}

export interface Acknowledged {
  ref: string;
  text: string;
}

type Failure = { error?: { message: string } };

function searchFault(result: Partial<SearchResult> | undefined): string | undefined {
  if (!result?.hits?.length) return "no hits";
  return result.mode === "hybrid" ? undefined : `fell back to ${result.mode} search`;
}

/** Clients that each send their next request as soon as the last is answered, until `work` ends. */
export async function underLoad(
  servers: [Server, Server],
  { clients, questions, statements }: Workload,
  work: (samples: readonly Sample[]) => Promise<void>,
) {
  const samples: Sample[] = [];
  const acknowledged: Acknowledged[] = [];
  let sent = 0;
  let running = true;

  async function search(server: Server) {
    const query = questions[sent++ % questions.length];
    const { body, ...answer } = await server.ask<SearchResult & Failure>("/api/search", { query });
    return { ...answer, fault: answer.status === 200 ? searchFault(body) : body?.error?.message };
  }

  async function write(server: Server) {
    const text = `${statements[sent++ % statements.length]} (${randomUUID()})`;
    const { body, ...answer } = await server.ask<Saved & Failure>("/api/memories", { text });
    if (answer.status === 200 && body) acknowledged.push({ ref: body.ref, text: body.text });
    return { ...answer, fault: body?.error?.message };
  }

  async function client(number: number): Promise<void> {
    let [server, other] = number % 2 === 0 ? servers : [servers[1], servers[0]];
    for (let turn = number; running; turn++) {
      const kind = turn % WRITE_EVERY === 0 ? "write" : "search";
      const started = performance.now();
      const outcome = await { write, search }[kind](server);
      samples.push({ kind, started, ...outcome });
      // As a load balancer would.
      if (outcome.status === "unreachable") [server, other] = [other, server];
      if (outcome.status !== 200) await sleep(RETRY_MS);
    }
  }

  const start = performance.now();
  const all = Promise.all(Array.from({ length: clients }, (_, number) => client(number)));
  try {
    await work(samples);
  } finally {
    running = false;
    await all;
  }
  return { samples, acknowledged, seconds: (performance.now() - start) / 1000 };
}

export type Load = Awaited<ReturnType<typeof underLoad>>;

/** The writes that `server` cannot read back as they were acknowledged. */
export async function lostWrites(server: Server, writes: Acknowledged[]): Promise<string[]> {
  const lost: string[] = [];
  for (const { ref, text } of writes) {
    const { body } = await server.ask<Saved>(`/api/memories/${encodeURIComponent(ref)}`);
    if (body?.text !== text) lost.push(ref);
  }
  return lost;
}
