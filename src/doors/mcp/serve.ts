import { setFlagsFromString } from "node:v8";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { open } from "../../index.js";
import { DrainingTransport } from "./draining-transport.js";
import { idleServer, serverFactory } from "./server.js";

/** How long calls under way may take once the client has gone, as when the model is downloading. */
const GRACE_MS = 30_000;
const signals = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

interface ServeOptions {
  dir?: string | undefined;
  agent?: string | undefined;
  brain?: string | undefined;
  userId?: string | undefined;
  project: string;
}

// Stdout belongs to the protocol, and clients keep stderr as the server's log.
const warn = (message: string) => void process.stderr.write(`acervo: ${message}\n`);

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([work, timeUp]);
  clearTimeout(timer);
}

/** For a project that is not connected: a client starts the server in every folder, and must see no failure. */
export async function serveIdle(): Promise<void> {
  const transport = new DrainingTransport(process.stdin, process.stdout);
  const connection = serveStdio(idleServer, { transport });
  await transport.stopped;
  await transport.answered();
  await connection.close();
}

/** Serves MCP over stdio. Resolves once the client has gone and the workspace is closed. */
export async function serveMcp({ userId, ...options }: ServeOptions): Promise<void> {
  const acervo = await open({ ...options, create: false, onWarning: warn });
  const transport = new DrainingTransport(process.stdin, process.stdout);
  const stop = () => transport.stopReading();
  for (const signal of signals) process.once(signal, stop);
  // Every open chat runs a server, and V8 would let the young heap of each grow by 50 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
  try {
    acervo.keepCurrent();
    const { createServer, idle } = serverFactory(
      userId === undefined ? acervo : acervo.user(userId),
      warn,
    );
    const connection = serveStdio(createServer, {
      transport,
      onerror: (error) => warn(error.message),
    });
    await transport.stopped;
    await within(GRACE_MS, transport.answered().then(idle));
    await connection.close();
  } finally {
    // The code cache is written next, and is valid only under the flags that a process starts with.
    setFlagsFromString("--semi-space-growth-factor=2");
    await acervo.close();
    for (const signal of signals) process.off(signal, stop);
  }
}
