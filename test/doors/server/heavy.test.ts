import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createClient } from "../../../src/calls/http/client.js";
import { startServer } from "../../support/server.js";

const longText = (lines) =>
  Array.from({ length: lines }, (_, n) => `The crate ${n} is at quay ${n % 97}.\n\n`).join("");

/** The processes in which a server makes its heavy calls. */
const workersOf = ({ pid }) =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent, ...args]) => Number(parent) === pid && args.join().includes("call-worker"))
    .map(([own]) => Number(own));

async function inLongWrite(server) {
  const saving = server.api.notes
    .add({ title: "Long", text: longText(100_000) })
    .catch((error) => error);
  await expect.poll(() => workersOf(server), { interval: 10 }).toHaveLength(1);
  const [worker] = workersOf(server);
  return { saving, worker };
}

test("a server answers while a long write is stuck, and says so if its process dies", async () => {
  const server = await startServer();
  await server.api.memories.add({ text: "The kiln fires on Fridays" });
  expect(workersOf(server)).toEqual([]);
  const { saving, worker } = await inLongWrite(server);
  process.kill(worker, "SIGSTOP");
  expect((await server.request("/health")).status).toBe(200);
  expect((await server.api.search({ query: "kiln" })).hits).toHaveLength(1);
  process.kill(worker, "SIGKILL");
  expect(await saving).toMatchObject({
    code: "conflict",
    message: expect.stringContaining("stopped"),
  });

  const { ref } = await server.api.notes.add({ title: "Long", text: longText(3000) });
  expect((await server.api.search({ query: "crate 2999" })).hits[0].ref).toBe(ref);
});

test("a server stops although a long write is stuck, and leaves no process", async () => {
  const server = await startServer();
  const { saving, worker } = await inLongWrite(server);
  process.kill(worker, "SIGSTOP");
  expect(await server.stop()).toBe(0);
  expect(await saving).toBeInstanceOf(Error);
  expect(() => process.kill(worker, 0)).toThrow("ESRCH");
});

test("a heavy call is made as its caller, with their rights", async () => {
  const { api, url } = await startServer();
  const text = longText(3000);
  const { token } = await api.tokens.create({ agent: "bot" });
  const { token: readOnly } = await api.tokens.create({ readOnly: true });
  const as = (token) => createClient({ url, token }).notes.add({ title: "Long", text });
  expect(await as(token)).toMatchObject({ status: "proposed", author: "agent:bot" });
  await expect(as(readOnly)).rejects.toMatchObject({ code: "not_permitted" });
});
