import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { commandLine } from "../../support/cli.js";
import { startServer } from "../../support/server.js";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";
import { relay, team } from "./team.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

/** One for 127.0.0.1 that signs itself. Undefined without `openssl`. */
function certificate() {
  const cwd = tempFolder();
  const request = `req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test
    -addext subjectAltName=IP:127.0.0.1`;
  if (spawnSync("openssl", request.split(/\s+/), { cwd }).error) return undefined;
  const file = join(cwd, "cert.pem");
  return { file, tls: { key: readFileSync(join(cwd, "key.pem")), cert: readFileSync(file) } };
}

test("https works through a proxy, once its certificate is trusted", async ({ skip }) => {
  const { file, tls } = certificate() ?? skip("openssl is not installed");
  const server = await startServer();
  const proxy = await relay(server.url, tls);
  const { link } = await server.api.members.invite("ana", { url: proxy.url });
  const cli = commandLine();
  const device = await openWorkspace({ dir: cli.dir });
  await expect(device.remote.add("team", link)).rejects.toMatchObject({
    message: expect.stringContaining("certificate that is not trusted"),
    hint: expect.stringContaining("NODE_EXTRA_CA_CERTS"),
  });
  const noProxy = link.replace(proxy.url, server.url.replace("http:", "https:"));
  await expect(device.remote.add("team", noProxy)).rejects.toThrow(/does not speak https/);

  const env = { NODE_EXTRA_CA_CERTS: file };
  await device.brains.create("acme");
  await cli.text(["remote", "add", "team", link], { env });
  expect((await cli.json(["brains", "push", "acme"], { env })).name).toBe("team/acme@ana");
});

test("a push that is refused part-way gives the reason, and stops sending", async () => {
  const { server, wire, device } = await team();
  await device.brains.create("acme");
  // More than the sockets' buffers hold.
  writeFile(device.dir, "brains/acme/notes/scan.png", randomBytes(20e6));
  const error = { code: "not_permitted", message: "Over the limit.", hint: "Wait." };
  for (const [status, type, body, reason] of [
    [429, "application/json", JSON.stringify({ error }), "Over the limit."],
    [413, "text/html", "<h1>No</h1>", 'The remote "team" refused the request as too large.'],
  ]) {
    let hungUp: Promise<unknown> | undefined;
    wire.before = async (request, reply) => {
      if (!request.url.startsWith("/api/upload")) return true;
      reply.writeHead(status, { "content-type": type, "content-length": body.length }).write(body);
      request.resume();
      hungUp = once(reply, "close");
      await hungUp;
      return false;
    };
    await expect(device.brains.push("acme")).rejects.toThrow(reason);
    await hungUp;
  }
  expect((await device.brains.show("acme")).remote).toBeUndefined();
  expect((await server.api.brains.list()).total).toBe(1);
});

test("an invitation's token is kept though the server then fails, and a used link says so", async () => {
  const { server, wire, device } = await team();
  const link = `${wire.url}/#invite=${(await server.api.members.invite("bo")).invite}`;
  wire.before = async ({ method }) => method === "POST";
  expect(await device.remote.add("again", link)).toMatchObject({ reachable: false });
  wire.before = async () => true;
  await expect(device.remote.add("again", link)).rejects.toThrow(/link has been used/);
  expect((await device.remote.list()).items[0]).toMatchObject({ name: "again", reachable: true });
});
