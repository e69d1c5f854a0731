import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Build } from "../speed/builds.js";
import { residentMegabytes } from "../speed/footprint.js";
import { CHILD_ENV } from "../speed/places.js";
import { figure } from "../speed/tables.js";
import { timed } from "../speed/timing.js";
import { largeWorkspace } from "./growth.js";
import { NO_VECTORS, newWorkspace, run, scratchFile, sentence, start } from "./stores.js";

function textOf(megabytes: number, line: (n: number) => string): string {
  const lines: string[] = [];
  for (let size = 0; size < megabytes * 1e6; size += lines.at(-1)?.length ?? 0)
    lines.push(line(lines.length));
  return lines.join("");
}

const csv = () =>
  `id,client,amount,note\n${textOf(6, (n) => `${n},client${n % 997},${(n * 37) % 10_000},"${sentence(n)}"\n`)}`;
const note = (megabytes: number) =>
  textOf(megabytes, (n) => `${sentence(n)}${n % 6 === 5 ? "\n\n" : " "}`);

async function serve(build: Build, dir: string, env = CHILD_ENV) {
  const child = start(build, dir, ["serve", "--port", "0", "--no-open"], env);
  const [line] = await once(createInterface(child.stdout), "line");
  const { url, token } = JSON.parse(line);
  async function ask(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Buffer> {
    const sent = body instanceof FormData ? body : JSON.stringify(body);
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: sent,
    });
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return Buffer.from(await response.arrayBuffer());
  }
  const search = () => ask("/api/search", { query: "Which kiln does site 7 need?" });
  await ask("/api/memories", { text: "The kiln of site 7 is old" });
  await search();
  return { child, ask, search };
}

type Server = Awaited<ReturnType<typeof serve>>;

/** The longest waits for /health and for a search, while `request` is made and for a second after. */
async function longestWaits(
  { ask, search }: Server,
  request: () => Promise<unknown>,
): Promise<string> {
  let isDone = false;
  async function probe(call: () => Promise<unknown>): Promise<string> {
    let longest = 0;
    for (; !isDone; await sleep(40)) longest = Math.max(longest, await timed(call));
    return figure(longest);
  }
  const probes = Promise.all([probe(() => ask("/health")), probe(search)]);
  await request().finally(async () => {
    await sleep(1000);
    isDone = true;
  });
  return (await probes).join(" / ");
}

async function served(
  build: Build,
  dir: string,
  request: (server: Server) => Promise<unknown>,
  env = CHILD_ENV,
) {
  const server = await serve(build, dir, env);
  try {
    return await longestWaits(server, () => request(server));
  } finally {
    server.child.kill("SIGKILL");
  }
}

export function uploadCsv(build: Build): Promise<string> {
  const form = new FormData();
  form.append("file", new Blob([csv()]), "rates.csv");
  return served(build, newWorkspace(build), ({ ask }) => ask("/api/upload", form));
}

export function saveNote(build: Build): Promise<string> {
  const text = note(3);
  return served(build, newWorkspace(build), async ({ ask }) => {
    const { ref } = JSON.parse(String(await ask("/api/notes", { title: "Long", text })));
    await ask(`/api/notes/${ref}`, { tags: ["long"] }, "PATCH");
    await ask(`/api/notes/${ref}`, undefined, "DELETE");
  });
}

/** Vectors are off, as a backlog of 20,000 would be all that is measured. */
export const pull = (build: Build) =>
  served(
    build,
    largeWorkspace.get(build) ?? "",
    ({ ask }) => ask("/api/bundle?brain=default"),
    NO_VECTORS,
  );

const GIVE_UP_MS = 20_000;

export async function stopping(build: Build): Promise<string> {
  const { child, ask } = await serve(build, newWorkspace(build));
  const saving = Promise.allSettled([ask("/api/notes", { title: "Long", text: note(8.7) })]);
  await sleep(1000);
  child.kill("SIGTERM");
  const ms = await timed(() =>
    Promise.race([child.ended, sleep(GIVE_UP_MS, undefined, { ref: false })]),
  );
  child.kill("SIGKILL");
  await saving;
  return ms < GIVE_UP_MS ? figure(ms) : `over ${figure(GIVE_UP_MS)}`;
}

export async function csvMemory(build: Build): Promise<string> {
  const child = start(build, newWorkspace(build), ["import", scratchFile("rates.csv", csv())]);
  child.stdout.resume();
  let peak = 0;
  for (; child.exitCode === null; await sleep(50))
    peak = Math.max(peak, residentMegabytes(child.pid ?? 0));
  if (child.exitCode !== 0) throw new Error("The import failed.");
  return figure(peak);
}

/** How many processes embed, and the memory of all of them with their servers. */
export async function fiveServers(build: Build): Promise<string> {
  const dir = newWorkspace(build);
  run(build, dir, "import", scratchFile("long.md", note(3)));
  const servers = Array.from({ length: 5 }, () => start(build, dir, ["mcp"], CHILD_ENV));
  await sleep(8000);
  const listing = execFileSync("ps", ["-A", "-o", "ppid=,args="], { encoding: "utf8" }).split("\n");
  const isOurs = (line: string) => servers.some(({ pid }) => pid === Number.parseInt(line, 10));
  const workers = listing.filter((line) => isOurs(line) && line.includes("embed-worker"));
  const megabytes = servers.reduce((sum, { pid = 0 }) => sum + residentMegabytes(pid), 0);
  for (const server of servers) server.kill("SIGKILL");
  return `${workers.length}, ${figure(megabytes)}`;
}
