import { once } from "node:events";
import { linkSync, rmSync, truncateSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import { browser, callTool, signIn, statusOf } from "../../admin/team/people.js";
import { readFile, writeFile } from "../../support/workspace.js";

const FORM = { "content-type": "multipart/form-data; boundary=b" };
const ROSTER = "team/roster.json";
const DAY_MS = 86_400_000;

/** Sends `chunks` until the server answers, and gives the message of its refusal. */
async function refusalOf({ url, token }, path, headers, chunks) {
  const sending = httpRequest(url + path, {
    method: "POST",
    headers: { ...headers, authorization: `Bearer ${token}` },
  });
  const body = Readable.from(chunks);
  body.pipe(sending, { end: false });
  const [response] = await once(sending, "response");
  body.destroy();
  const { error } = await json(response);
  sending.destroy();
  expect(response.statusCode).toBe(413);
  return error.message;
}

function* repeated(chunk) {
  for (;;) yield chunk;
}

const spaces = () => repeated(" ".repeat(100_000));
const part = (name) =>
  `--b\r\nContent-Disposition: form-data; name="f"; filename="${name}"\r\n\r\n\r\n`;

async function pulled({ api, request, dir }, fill) {
  await api.brains.create("big");
  const folder = join(dir, "brains/big");
  fill(folder);
  const { error } = await (await request("/api/bundle?brain=big")).json();
  rmSync(folder, { recursive: true });
  return error.message;
}

/** Each asks one running server, and returns what it was told or counted. */
export const requests = {
  requestBytes: ({ server }) => refusalOf(server, "/api/notes", {}, spaces()),
  "requestBytes, over MCP": ({ server }) => refusalOf(server, "/mcp", {}, spaces()),
  uploadBytes: ({ server, limit }) =>
    refusalOf(server, "/api/upload", { ...FORM, "content-length": limit + 1 }, [part("a.md")]),
  "archiveEntries, of an upload"({ server }) {
    // Every part counts, and those with no file's name cost no writing.
    const parts = "--b\r\nContent-Disposition: form-data\r\n\r\n\r\n".repeat(1000);
    return refusalOf(server, "/api/upload", FORM, repeated(parts));
  },

  movedBrainBytes: ({ server, limit }) =>
    pulled(server, (brain) => truncateSync(writeFile(brain, "notes/a.png", ""), limit)),

  async mcpHits({ server: { api, url, token }, limit }) {
    for (let n = 0; n <= limit; n++) await api.memories.add({ text: `Otter ${n}` });
    const headers = { authorization: `Bearer ${token}` };
    const reply = await callTool(url, headers, "search", { query: "otter", limit: limit + 1 });
    return String(JSON.stringify(reply).match(/\\nmemory:/g).length);
  },

  async mcpContextTokens({ server: { api, url, token }, limit }) {
    const words = Array.from({ length: 300 }, (_, n) => `w${n}`).join(" ");
    for (let n = 0; n < 30; n++) await api.memories.add({ text: `${n} ${words}`, pin: true });
    // They are related in the background, which would change the text between two calls.
    await api.sync();
    const within = async (budget) => (await api.context({ budget })).text.match(/memory:/g).length;
    const headers = { authorization: `Bearer ${token}` };
    const reply = await callTool(url, headers, "context", { budget: 10 * limit });
    expect(JSON.stringify(reply).match(/memory:/g)).toHaveLength(await within(limit));
    expect(await within(10 * limit)).toBeGreaterThan(await within(limit));
    return limit.toLocaleString("en");
  },

  async "credentials, of browsers"({ server: { api, url, dir }, limit }) {
    const { token } = await api.tokens.create();
    const oldest = browser(url, (await signIn(url, { token })).cookie);
    const { credentials } = JSON.parse(readFile(dir, ROSTER));
    const more = Array.from({ length: limit - 1 }, (_, n) => ({
      ...credentials.at(-1),
      id: `b${n}`,
      hash: "",
    }));
    writeFile(dir, ROSTER, JSON.stringify({ credentials: [...credentials, ...more] }));
    expect(await statusOf(oldest.me())).toBe(200);
    await signIn(url, { token });
    expect(await statusOf(oldest.me())).toBe(401);
    return String((await api.tokens.list()).items.filter(({ kind }) => kind === "browser").length);
  },

  async signInSeconds({ server: { api, url, dir }, limit }) {
    const ana = browser(url, (await signIn(url, await api.members.invite("ana"))).cookie);
    expect(await statusOf(ana.me())).toBe(200);
    const roster = JSON.parse(readFile(dir, ROSTER));
    const signedIn = roster.credentials.at(-1);
    const expires = Date.parse(signedIn.expires);
    signedIn.expires = new Date(expires - limit * 1000).toISOString();
    writeFile(dir, ROSTER, `${JSON.stringify(roster)} `);
    expect(await statusOf(ana.me())).toBe(401);
    return `${Math.round((expires - Date.parse(signedIn.created)) / DAY_MS)} days`;
  },
};

/** Tried only in a full run, for the time that its files take to make. */
export const slowRequests = {
  "archiveEntries, of a brain": ({ server, limit }) =>
    pulled(server, (brain) => {
      // Hard links are made several times faster than files.
      for (let first = 0; first < limit; first += 1000) {
        const file = writeFile(brain, `notes/${first}/0.png`, "");
        for (let n = 1; n < 1000; n++) linkSync(file, join(file, `../${n}.png`));
      }
    }),
};
