import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { download } from "../../src/models/download.js";
import { DEFAULT_MODEL, modelState } from "../../src/models/embeddings.js";
import { locateModel } from "../../src/models/model-source.js";
import { WorkerProcess } from "../../src/models/worker-process.js";
import { embedderFor, scratch, serve, tinyModel, writeFiles } from "./support.js";

const settings = { provider: "local", model: "acme/tiny" };
const refusal = (message) => ({ code: "configuration", message: expect.stringMatching(message) });

beforeEach(() => {
  vi.stubEnv("ACERVO_MODELS_DIR", scratch());
});
afterEach(() => vi.unstubAllEnvs());

/** Serves `files` on the main branch. `hub.weights` replaces how the weights are sent. */
async function mockHub(files = tinyModel()) {
  const hub = { requests: [], weights: undefined };
  const url = await serve((request, response) => {
    hub.requests.push(request.url);
    const name = request.url.split("/resolve/main/")[1];
    if (!(name in files)) return response.writeHead(404).end();
    response.setHeader("content-length", Buffer.byteLength(files[name]));
    if (name === "model.safetensors" && hub.weights) return hub.weights(response, files[name]);
    response.end(files[name]);
  });
  vi.stubEnv("HF_ENDPOINT", url);
  return hub;
}
const weightRequests = (hub) => hub.requests.filter((url) => url.endsWith(".safetensors")).length;
const prepareIn = (worker) => worker.call({ type: "prepare", source: locateModel(settings.model) });

describe("a model from the hub", () => {
  test("is fetched on first use, with progress, and only its prepared form is kept", async () => {
    const hub = await mockHub();
    const reports = [];
    const embedder = embedderFor(settings, (report) => reports.push(report));
    expect(await modelState(settings)).toMatchObject({ state: "not-downloaded" });
    expect(hub.requests).toEqual([]);
    expect(await embedder.embedPassages(Array(20).fill("red"))).toHaveLength(20);
    const size = tinyModel()["model.safetensors"].length;
    expect(reports).toContainEqual(expect.objectContaining({ done: size, total: size }));
    const { state, path } = await modelState(settings);
    expect([state, ...readdirSync(path)]).toEqual(["ready", "lock", "prepared"]);
  });

  test("is fetched once by many processes, after the first is killed part-way", async () => {
    const hub = await mockHub();
    const [killed, ...others] = Array.from({ length: 3 }, () => new WorkerProcess());
    hub.weights = (response, bytes) => response.write(bytes.subarray(0, 100));
    const first = expect(prepareIn(killed)).rejects.toThrow();
    await vi.waitFor(() => expect(weightRequests(hub)).toBe(1), { timeout: 60_000 });
    hub.weights = undefined;
    await Promise.all([...others.map(prepareIn), killed.stop(), first]);
    await Promise.all(others.map((worker) => worker.stop()));
    expect(await embedderFor(settings).embedQuery("red")).toHaveLength(8);
    expect(weightRequests(hub)).toBe(2);
  });

  test.each([
    ["drops", (response, bytes) => response.write(bytes.subarray(0, 99), () => response.destroy())],
    ["is an error", (response, bytes) => response.writeHead(503).end(bytes)],
    ["is a web page", (response, bytes) => response.end("<html>".padEnd(bytes.length))],
  ])("is not used if its download %s", async (_, fault) => {
    const hub = await mockHub();
    hub.weights = fault;
    await expect(embedderFor(settings).embedQuery("red")).rejects.toMatchObject(refusal(/model/));
    expect(await modelState(settings)).toMatchObject({ state: "not-downloaded" });
  });

  test("mends each of its files when damaged", async () => {
    await mockHub();
    const embedder = embedderFor(settings);
    const vector = await embedder.embedQuery("red text");
    const folder = join((await modelState(settings)).path, "prepared");
    for (const name of readdirSync(folder)) {
      await embedder.close();
      const bytes = readFileSync(join(folder, name));
      bytes[bytes.length - 9] ^= 1;
      writeFileSync(join(folder, name), bytes);
      // The word table is checked only as it is read.
      expect((await modelState(settings)).state).toBe(name === "words.bin" ? "ready" : "damaged");
      expect(await embedder.embedQuery("red text")).toEqual(vector);
    }
    writeFileSync(join(folder, "words.bin"), "");
    expect((await modelState(settings)).state).toBe("damaged");
    expect(await embedder.embedPassages(Array(9).fill("red text"))).toEqual(Array(9).fill(vector));
  });

  test("falls back to the main branch, and refuses files that are not the pinned ones", async () => {
    const hub = await mockHub();
    const embedding = embedderFor({ model: DEFAULT_MODEL }).embedQuery("red");
    await expect(embedding).rejects.toMatchObject(refusal(/checksum/));
    expect(hub.requests.map((url) => url.split("/")[4].slice(0, 7))).toEqual(["d6cffd3", "main"]);
  });

  test("is refused before its weights are fetched if it is of another kind", async () => {
    const hub = await mockHub(tinyModel({ model_type: "mpnet" }));
    await expect(embedderFor(settings).embedQuery("")).rejects.toMatchObject(refusal(/model_type/));
    expect(weightRequests(hub)).toBe(0);
  });

  test.each([
    ["acme/absent", /does not offer config.json/],
    ["../up", /not the name/],
  ])("named %s is refused", async (model, message) => {
    await mockHub({});
    await expect(embedderFor({ model }).embedQuery("")).rejects.toMatchObject(refusal(message));
  });
});

describe("a download", () => {
  const content = "0123456789".repeat(50);
  const sha256 = createHash("sha256").update(content).digest("hex");

  test("gives up on a stall, and resumes where it stopped", async () => {
    const path = join(scratch(), "file");
    const ranges = [];
    const url = await serve(({ headers }, response) => {
      ranges.push(headers.range);
      if (!headers.range) response.write(content.slice(0, 123));
      else response.writeHead(206).end(content.slice(123));
    });
    const request = { url, path, sha256, patienceMs: 1500 };
    await expect(download(request)).rejects.toMatchObject(refusal(/no answer/));
    expect([existsSync(path), statSync(`${path}.part`).size]).toEqual([false, 123]);
    await download({ ...request, patienceMs: 60_000 });
    expect([readFileSync(path, "utf8"), ranges]).toEqual([content, [undefined, "bytes=123-"]]);
  });

  test.each([206, 416, 200])("starts over from a bad remnant (status %i)", async (status) => {
    const path = join(writeFiles(scratch(), { "file.part": "wrong" }), "file");
    const url = await serve(({ headers }, response) => {
      response.writeHead(headers.range ? status : 200).end(content);
    });
    await download({ url, path, sha256, patienceMs: 60_000 });
    expect(readFileSync(path, "utf8")).toBe(content);
  });

  test("gives up on a server that never answers", async () => {
    const request = { url: await serve(() => {}), path: join(scratch(), "file"), patienceMs: 50 };
    await expect(download(request)).rejects.toMatchObject(refusal(/no answer/));
  });
});

describe("a model in a folder", () => {
  test("needs no hub, uses its prompts, and gets a new id when it changes", async () => {
    const hub = await mockHub();
    const model = writeFiles(scratch(), tinyModel());
    const plain = embedderFor({ model });
    const expected = await plain.embedPassages(["find red", "text red"]);
    expect(expected[0]).not.toEqual(expected[1]);
    const prompts = JSON.stringify({ prompts: { query: "find ", passage: "text " } });
    writeFiles(model, { "config_sentence_transformers.json": `\ufeff${prompts}\r\n` });
    const prompted = embedderFor({ model });
    expect(prompted.id).not.toBe(plain.id);
    const vectors = [await prompted.embedQuery("red"), ...(await prompted.embedPassages(["red"]))];
    expect(vectors).toEqual(expected);
    expect(hub.requests).toEqual([]);
  });

  test("that is incomplete or cut short is refused by name", async () => {
    const { "model.safetensors": weights, ...rest } = tinyModel();
    const model = writeFiles(scratch(), rest);
    expect(await modelState({ provider: "local", model })).toMatchObject({ state: "damaged" });
    const embed = () => embedderFor({ model }).embedQuery("red");
    await expect(embed()).rejects.toMatchObject(refusal(/model.safetensors does not exist/));
    writeFiles(model, { "model.safetensors": weights.subarray(0, -4) });
    await expect(embed()).rejects.toMatchObject(refusal(/cut short/));
  });
});
