import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { download } from "../../src/models/download.js";
import { proxyFor } from "../../src/models/proxy.js";
import { selfSigned } from "../support/certificate.js";
import { ollama } from "../support/chat-providers.js";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";
import { embedderFor, scratch, serve } from "./support.js";

beforeEach(() => {
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"]) {
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, undefined);
  }
});
afterEach(() => vi.unstubAllEnvs());

/** A proxy that wants a password, and behind which every host is `target`. Its tunnels end in `certificate`. */
async function proxyTo(target, certificate?) {
  const { hostname: host, port } = new URL(target);
  const seen = [];
  const admits = ({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("kai:p@ss")}`;
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    seen.push(request.url);
    const { method, headers, url } = request;
    const onward = forward({ host, port, method, headers, path: new URL(url).pathname }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward);
  });
  server.on("connect", (request, socket) => {
    if (!admits(request)) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
    seen.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const near = new TLSSocket(socket, { isServer: true, ...certificate });
    const far = connect(Number(port), host);
    for (const end of [near, far]) end.on("error", () => socket.destroy());
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://kai:p%40ss@127.0.0.1:${server.address().port}`, seen };
}

async function askingAt(url) {
  const cli = commandLine();
  await cli.text(["config", "set", "chat.model", "m"]);
  await cli.text(["config", "set", "chat.url", url]);
  return (env) => cli.run(["ask", "Why?"], { env });
}

test("a model is called through HTTPS_PROXY, with its certificate checked and no password shown", async () => {
  const certificate = selfSigned("models.test");
  const proxy = await proxyTo((await chatServer(["Because."])).url, certificate);
  const ask = await askingAt("https://models.test");
  const answered = await ask({ HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: certificate.file });
  expect(answered).toMatchObject({ code: 0, stdout: "Because.\n" });
  expect(answered.stderr).not.toMatch(/warning/i);
  expect(proxy.seen).toEqual(["models.test:443"]);
  for (const [HTTPS_PROXY, cause] of [
    [proxy.url, /self.signed certificate/],
    [proxy.url.replace("p%40ss", "sesame"), /407/],
    ["socks5://kai:sesame@127.0.0.1", /HTTPS_PROXY is not an http or https URL/],
  ]) {
    const { stderr } = await ask({ HTTPS_PROXY });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toContain("sesame");
  }
});

test("on Ollama's port, a short request has the same context as a long one", async () => {
  const { url, requests } = await chatServer(["Because."], ollama().routes);
  const proxy = await proxyTo(url);
  const ask = await askingAt("http://gpu.test:11434");
  expect((await ask({ http_proxy: proxy.url })).stdout).toBe("Because.\n");
  expect(requests[0].body.options).toEqual({ num_ctx: 8192 });
});

test("an embedding endpoint is called through HTTP_PROXY, but never one on the loopback", async () => {
  const url = await serve((_, response) => response.end('{"data":[{"embedding":[1]}]}'));
  const proxy = await proxyTo(url);
  vi.stubEnv("HTTP_PROXY", proxy.url);
  for (const address of ["http://models.test", url]) {
    const embedder = embedderFor({ provider: "openai", model: "m", url: address });
    expect([...(await embedder.embedQuery("a"))]).toEqual([1]);
  }
  expect(proxy.seen).toEqual(["http://models.test/v1/embeddings"]);
});

test("a download chooses its way anew at each redirect", async () => {
  const next = { "/hub": "http://cdn.test/cdn" };
  const url = await serve(({ url: path }, response) =>
    next[path] ? response.writeHead(302, { location: next[path] }).end() : response.end("weights"),
  );
  next["/cdn"] = `${url}/file`;
  const proxy = await proxyTo(url);
  vi.stubEnv("HTTP_PROXY", proxy.url);
  const path = join(scratch(), "model");
  await download({ url: "http://hub.test/hub", path, patienceMs: 60_000 });
  expect(readFileSync(path, "utf8")).toBe("weights");
  expect(proxy.seen).toEqual(["http://hub.test/hub", "http://cdn.test/cdn"]);
});

test.each([
  ["", ["localhost:1", "app.localhost", "127.8.0.1", "[::1]:1"], ["a.test", "192.0.2.1"]],
  ["*", ["a.test", "192.0.2.1"], []],
  [
    "Corp.test, .b.test *.c.test",
    ["corp.test", "x.corp.test", "b.test", "x.c.test"],
    ["xcorp.test"],
  ],
  ["a.test:8443,b.test:443", ["a.test:8443", "b.test"], ["a.test", "b.test:8443"]],
  ["192.0.2.0/25,[2001:db8::1],x/y", ["192.0.2.9", "[2001:db8::1]"], ["192.0.2.200"]],
])("with NO_PROXY=%j, %j are reached directly", (list, direct, proxied) => {
  vi.stubEnv("HTTPS_PROXY", "proxy.test:3128");
  vi.stubEnv("NO_PROXY", list);
  const ways = (hosts) => hosts.map((host) => proxyFor(new URL(`https://${host}`)));
  expect(ways(direct)).toEqual(direct.map(() => undefined));
  expect(ways(proxied)).toEqual(proxied.map(() => "http://proxy.test:3128"));
});
