import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { builtFile } from "../../built-file.js";
import type { Session } from "../../core/access/session.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError, errorOf } from "../../errors.js";
import { delegateCalls } from "../invoke.js";
import type { Row } from "../row.js";
import type { HeavyReply, HeavyRequest } from "./messages.js";
import { isHeavy, mayWrite } from "./weight.js";

/** Ending the process is what gives a large call's memory back. */
const IDLE_MS = 20_000;

interface Call {
  workspace: Workspace;
  resolve(result: unknown): void;
  reject(error: AcervoError): void;
}

const cutOff = (reason: string) =>
  new AcervoError(
    "conflict",
    `The process that was making this call stopped (${reason}).`,
    "What it had finished is stored. Check that memory is free, and make the call again.",
  );

/**
 * Makes a server's heavy calls in a child process, so that it goes on answering the others. The child
 * opens the workspace as any process does, and so can be killed at any moment.
 */
export class HeavyCalls {
  readonly #workspace: Workspace;
  readonly #dir: string | undefined;
  readonly #calls = new Map<number, Call>();
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;
  #isClosed = false;

  constructor({ workspace }: Session, dir: string | undefined) {
    this.#workspace = workspace;
    this.#dir = dir;
    for (const part of workspace.parts) part.shared.isServed = true;
    delegateCalls(workspace, async (session, name, row, input, here) =>
      (await isHeavy(session, row, input)) ? this.#make(session, name, row, input) : here(),
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const child = this.#child;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async #make(session: Session, name: string, row: Row, input: unknown): Promise<unknown> {
    if (!mayWrite(row)) return this.#ask(session, name, input);
    const { shared } = this.#workspace;
    shared.longWrites++;
    try {
      return await this.#ask(session, name, input);
    } finally {
      // Looking over the files that it wrote is not left to the next search, which reports any fault.
      if (!this.#isClosed) await Promise.allSettled([this.#workspace.refresh()]);
      shared.longWrites--;
    }
  }

  #ask(session: Session, name: string, input: unknown): Promise<unknown> {
    if (this.#isClosed) throw cutOff("the server is stopping");
    const { workspace, actor, brain, folder, timeZone, purpose, client } = session;
    const caller = { actor, brain, folder, timeZone, purpose, client };
    const request: HeavyRequest = { id: ++this.#lastId, dir: this.#dir, name, input, caller };
    clearTimeout(this.#idle);
    this.#child ??= this.#start();
    const child = this.#child;
    return new Promise((resolve, reject) => {
      // A child that can't be written to is ended, and its exit fails the calls.
      child.send(request, (error) => error && child.kill("SIGKILL"));
      this.#calls.set(request.id, { workspace, resolve, reject });
    });
  }

  #start(): ChildProcess {
    const child = fork(fileURLToPath(builtFile("call-worker.js")), {
      // With memory to spare, V8 would let garbage grow to four times what is in use.
      execArgv: ["--heap-growing-percent=30"],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
    });
    const end = (reason: string) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const call of this.#calls.values()) call.reject(cutOff(reason));
      this.#calls.clear();
    };
    child.on("message", (reply: HeavyReply) => this.#hear(reply));
    child.on("error", (error) => end(error.message));
    child.on("exit", (code, signal) => end(signal ?? `exit code ${code}`));
    return child;
  }

  #hear(reply: HeavyReply): void {
    const call = this.#calls.get(reply.id ?? 0);
    const told = reply.id === undefined ? this.#workspace : call?.workspace;
    if ("progress" in reply) told?.progress(reply.progress);
    else if ("warning" in reply) told?.warn(reply.warning);
    else {
      this.#calls.delete(reply.id ?? 0);
      if ("failure" in reply) call?.reject(errorOf(reply.failure));
      else call?.resolve(reply.result);
      if (this.#calls.size === 0) this.#idle = setTimeout(() => this.#retire(), IDLE_MS).unref();
    }
  }

  #retire(): void {
    const child = this.#child;
    this.#child = undefined;
    if (child?.connected) child.disconnect();
  }
}
