import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { team } from "../../admin/team/privacy-team.js";
import { startServer } from "../../support/server.js";

/** fetch would not send a Host, or a length, of the test's choosing. */
const statusOf = (url, headers, method = "GET") =>
  new Promise((resolve, reject) => {
    const sent = httpRequest(url, { method, headers, agent: false }, (response) => {
      resolve(response.statusCode);
      sent.destroy();
    });
    sent.on("error", reject).end();
  });

test("requests need the token, a known Host, their own Origin and a bounded size", async () => {
  const server = await startServer({ args: ["--allow-host", "memory.test"] });
  const { url, token, cli } = server;
  const { port } = new URL(url);
  const authorization = `Bearer ${token}`;
  for (const path of ["/api/status", "/api/events", "/api/export", "/mcp"]) {
    expect(await statusOf(url + path, {})).toBe(401);
    expect(await statusOf(url + path, { authorization: `${authorization}x` })).toBe(401);
    expect(await statusOf(url + path, { authorization, host: "other.test" })).toBe(403);
    for (const origin of ["https://other.test", "null", "http://127.0.0.1:1"]) {
      expect(await statusOf(url + path, { authorization, origin })).toBe(403);
    }
  }
  for (const headers of [
    { origin: url },
    { host: `localhost:${port}` },
    { host: "memory.test", origin: "https://memory.test" },
  ]) {
    expect(await statusOf(`${url}/api/status`, { authorization, ...headers })).toBe(200);
  }
  const huge = { authorization, "content-length": "3000000000" };
  for (const path of ["/api/notes", "/api/session", "/api/upload", "/mcp"]) {
    expect(await statusOf(url + path, huge, "POST")).toBe(413);
  }
  const body = JSON.stringify({ text: "x".repeat(21_000_000) });
  expect((await server.request("/api/notes", { method: "POST", body })).status).toBe(413);
  const chunked = (text) =>
    server.request("/api/notes", {
      method: "POST",
      body: new Blob([text]).stream(),
      duplex: "half",
    });
  expect((await chunked('{"title":"A","text":"B"}')).ok).toBe(true);
  expect((await chunked(body)).status).toBe(413);
  expect(server.stderr()).toContain(server.link);
  expect(await cli.failure(["serve", "--port", port])).toMatchObject({ exit: 3 });
  expect(await cli.failure(["serve", "--port", "70000"])).toMatchObject({ exit: 2 });
});

/** As many clients do, it reads nothing until it has written all. */
async function sendWhole(url, head, body) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").pause();
  const lines = [...head, "Host: localhost", "Connection: close"];
  socket.write(`${lines.join("\r\n")}\r\n\r\n`);
  await new Promise((resolve, reject) => {
    socket.on("error", reject).write(body, (error) => (error ? reject(error) : resolve()));
  });
  const [start, reply] = (await text(socket)).split("\r\n\r\n");
  return { status: Number(start.split(" ")[1]), ...JSON.parse(reply).error };
}

test("a client that is refused while it still sends reads the reason", async () => {
  const { url, token } = await startServer();
  const body = "x".repeat(40_000_000);
  const signed = `Authorization: Bearer ${token}`;
  const sized = `Content-Length: ${body.length}`;
  const inChunks = `${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`;
  for (const [path, headers, sent, status, message] of [
    ["/api/notes", [signed, sized], body, 413, /20 MB/],
    ["/api/notes", [signed, "Transfer-Encoding: chunked"], inChunks, 413, /20 MB/],
    ["/api/upload", [sized], body, 401, /token/],
    ["/api/upload", [signed, sized, "Origin: null"], body, 403, /Origin/],
    ["/api/upload", [signed, sized], body, 400, /not an upload/],
  ]) {
    const refusal = await sendWhole(url, [`POST ${path} HTTP/1.1`, ...headers], sent);
    expect(refusal).toMatchObject({ status, message: expect.stringMatching(message) });
  }
});

test("an upload that its caller may not make is refused before its body comes", async () => {
  const { server, owner, ana, tokenOf } = await team();
  await owner.brains.create("acme", { writers: "admins" });
  const reader = await tokenOf(owner, { readOnly: true });
  const agent = await tokenOf(owner, { agent: "bot" });
  for (const [path, { token }, message] of [
    ["/api/upload", reader, /can only read/],
    ["/api/upload/bundle?brain=new", reader, /can only read/],
    ["/api/upload/history", reader, /can only read/],
    ["/api/upload", agent, /Only a person/],
    ["/api/upload/agent", ana, /your own device/],
    ["/api/upload?brain=acme", ana, /but not write in it/],
  ]) {
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": "multipart/form-data; boundary=b",
      "content-length": 1000,
    };
    const request = httpRequest(server.url + path, { method: "POST", headers });
    request.write("--b\r\n");
    const [reply] = await once(request, "response");
    expect([reply.statusCode, await text(reply)]).toEqual([403, expect.stringMatching(message)]);
    request.destroy();
  }
});

test("the link's token buys a cookie that only the app can use, under a strict policy", async () => {
  const { url, token } = await startServer();
  const signIn = (token) =>
    fetch(`${url}/api/session`, { method: "POST", body: JSON.stringify({ token }) });
  expect((await signIn("wrong")).status).toBe(401);
  const set = (await signIn(token)).headers.get("set-cookie");
  expect(set).toMatch(/HttpOnly; SameSite=Strict/);
  expect(set).not.toContain(token);
  const [cookie] = set.split(";");
  expect(await statusOf(`${url}/api/status`, { cookie })).toBe(200);
  expect(await statusOf(`${url}/api/status`, { cookie, "sec-fetch-site": "same-site" })).toBe(401);

  const page = await fetch(`${url}/brains/acme`);
  const policy = page.headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'none'; script-src 'self';/);
  expect(await page.text()).toContain(/'nonce-(.+?)'/.exec(policy)[1]);
  expect((await fetch(`${url}/..%2Facervo.js`)).status).toBe(404);
});

test("old and new MCP clients act as agents under their own names", async () => {
  const { url, token, api } = await startServer();
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const modern = { versionNegotiation: { mode: "auto" } };
  for (const [author, client, Transport, query] of [
    ["old", new OldClient({ name: "old", version: "1" }), OldTransport, ""],
    ["new", new Client({ name: "new", version: "1" }, modern), StreamableHTTPClientTransport, ""],
    ["pinned", new OldClient({ name: "any", version: "1" }), OldTransport, "?agent=pinned"],
  ]) {
    await client.connect(new Transport(new URL(`${url}/mcp${query}`), { requestInit }));
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("search");
    await client.callTool({ name: "remember", arguments: { text: `Said by the ${author} one` } });
    await client.close();
    const [saved] = (await api.memories.list()).items;
    expect(saved).toMatchObject({ author: `agent:${author}`, status: "proposed" });
  }
});
