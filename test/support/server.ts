import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { createClient } from "../../src/calls/http/client.js";
import { commandLine } from "./cli.js";

/** Runs the built `acervo serve` on a free port until the test ends. `cli` shares its workspace. */
export async function startServer({ cli = commandLine(), args = [], env = {} } = {}) {
  const child = cli.start(["serve", "--port", "0", ...args], env);
  const exited = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  /** Resolves to the exit code. */
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  onTestFinished(stop);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (typeof line !== "string") throw new Error(`The server did not start: ${stderr}`);
  const { url, token } = JSON.parse(line);
  /** A plain request with the token. */
  const request = (path, { headers = {}, ...init } = {}) =>
    fetch(url + path, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } });
  const api = createClient({ url, token });
  const link = `${url}/#token=${token}`;
  return {
    pid: child.pid,
    url,
    token,
    link,
    api,
    request,
    cli,
    dir: cli.dir,
    stop,
    stderr: () => stderr,
  };
}
