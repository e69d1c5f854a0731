import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CHILD_ENV } from "../speed/places.js";

/** A request with no answer after this long counts as hanging. */
export const HANG_MS = 30_000;

const OWNER_TOKEN = randomBytes(24).toString("hex");

export interface Answer<Body> {
  /** Else the HTTP status. */
  status: number | "unreachable" | "hung";
  body?: Body;
  ms: number;
}

/** An `acervo serve` process with a folder of its own, as on a machine of its own. */
export class Server {
  readonly #command: string;
  readonly #dir: string;
  #process: ChildProcess | undefined;
  #url = "";

  constructor(command: string, dir: string) {
    this.#command = command;
    this.#dir = dir;
  }

  async start(database: string): Promise<void> {
    const env = { ...CHILD_ENV, ACERVO_DATABASE_URL: database, ACERVO_SERVER_TOKEN: OWNER_TOKEN };
    const command = [this.#command, "--dir", this.#dir, "serve", "--port", "0", "--no-open"];
    const child = spawn(process.execPath, command, { env, stdio: ["ignore", "pipe", "pipe"] });
    this.#process = child;
    let said = "";
    child.stderr.on("data", (text) => {
      said = (said + text).slice(-2000);
    });
    for await (const line of createInterface(child.stdout)) {
      this.#url = JSON.parse(line).url;
      return;
    }
    throw new Error(`A server did not start: ${said}`);
  }

  get running(): boolean {
    return this.#process?.exitCode === null && this.#process.signalCode === null;
  }

  async kill(): Promise<void> {
    if (!this.#process || !this.running) return;
    const ended = once(this.#process, "exit");
    this.#process.kill("SIGKILL");
    await ended;
  }

  /** A POST if there is an input, and otherwise a GET. */
  async ask<Body>(path: string, input?: object, token = OWNER_TOKEN): Promise<Answer<Body>> {
    const start = performance.now();
    const signal = AbortSignal.timeout(HANG_MS);
    try {
      const response = await fetch(this.#url + path, {
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        signal,
        ...(input && { method: "POST", body: JSON.stringify(input) }),
      });
      const body = (await response.json()) as Body;
      return { status: response.status, body, ms: performance.now() - start };
    } catch {
      return { status: signal.aborted ? "hung" : "unreachable", ms: performance.now() - start };
    }
  }

  /** Signs in with an invitation, and makes a token of that person's. */
  async tradeInvitation(token: string): Promise<string> {
    const post = (path: string, input: object, cookie = "") =>
      fetch(this.#url + path, { method: "POST", headers: { cookie }, body: JSON.stringify(input) });
    const [cookie] = (await post("/api/session", { token })).headers.getSetCookie();
    const made = await post("/api/tokens", {}, cookie?.split(";")[0]);
    if (!made.ok) throw new Error(`An invitation gave no token: ${await made.text()}`);
    return ((await made.json()) as { token: string }).token;
  }

  /** Like `ask`, for a call that has to work. */
  async call<Body>(path: string, input?: object, token?: string): Promise<Body> {
    const { status, body } = await this.ask<Body>(path, input, token);
    if (status === 200 && body) return body;
    throw new Error(`${path} answered ${status}: ${JSON.stringify(body)}`);
  }
}
