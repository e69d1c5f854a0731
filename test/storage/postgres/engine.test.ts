import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PostgresEngine } from "../../../src/storage/postgres/engine.js";
import { migrations } from "../../../src/storage/postgres/schema.js";
import { commandLine } from "../../support/cli.js";
import { newSchema } from "../../support/database.js";
import { startServer } from "../../support/server.js";
import { openWorkspace } from "../../support/workspace.js";

const PATIENT = { timeout: 60_000 };

function engineAt(url) {
  const engine = new PostgresEngine(url);
  onTestFinished(() => engine.close());
  return engine;
}

const write = (path, content = "text") => ({ kind: "write", path, content });
const save = (engine, ...changes) => engine.transact((tx) => tx.apply(changes));

async function workspaceAt(databaseUrl) {
  const acervo = await openWorkspace({ databaseUrl });
  await acervo.config.set("embeddings.provider", "off");
  return acervo;
}

/** Stands between a workspace and the test database, so that a test can take the database away. */
async function relayTo(url) {
  const target = new URL(url);
  const sockets = new Set();
  const relay = { url: "", cutAt: undefined, stop, resume };
  let isAway = false;
  const server = createServer((near) => {
    if (isAway) return near.on("error", () => {}).resetAndDestroy();
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on("error", cut));
    near.on("data", (bytes) => relay.cutAt && bytes.includes(relay.cutAt) && cut());
    near.pipe(far).pipe(near);
  });
  function cut() {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  // It keeps its port, which another test's server could otherwise be given.
  function stop() {
    isAway = true;
    cut();
  }
  function resume() {
    isAway = false;
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  onTestFinished(() => {
    server.close();
    cut();
  });
  relay.url = Object.assign(new URL(url), { host: `127.0.0.1:${port}` }).href;
  return relay;
}

describe("a schema", () => {
  it("is created once by servers that start together, which then lose no write", async () => {
    const { url, sql } = newSchema();
    const servers = await Promise.all([1, 2, 3].map(() => workspaceAt(url)));
    const add = (server, n) => server.memories.add({ title: "One title", text: `Number ${n}` });
    await Promise.all(Array.from({ length: 18 }, (_, n) => add(servers[n % 3], n)));
    expect((await servers[0].memories.list()).total).toBe(18);
    expect(sql("SELECT version FROM acervo_version")).toEqual([{ version: migrations.length }]);
  });

  it("of the first version learns who owns each brain as it is migrated", async () => {
    const { url, schema, sql } = newSchema();
    await workspaceAt(url);
    sql(`DROP SCHEMA ${schema} CASCADE; CREATE SCHEMA ${schema}; ${migrations[0]}`);
    sql(
      "INSERT INTO brains VALUES ('plans@ana', '', 'normal', '[]'), ('plans', '', 'normal', '[]')",
    );
    sql("CREATE TABLE acervo_version AS SELECT 1 AS version");
    await engineAt(url).create();
    expect(sql("SELECT name, owner FROM brains ORDER BY name")).toEqual([
      { name: "plans", owner: null },
      { name: "plans@ana", owner: "ana" },
    ]);
  });

  it("of a newer release is refused untouched, also by a server that is running", async () => {
    const { url, sql } = newSchema();
    const running = await workspaceAt(url);
    sql("UPDATE acervo_version SET version = 99");
    const before = sql("SELECT path, stamp FROM stored ORDER BY path");
    await expect(openWorkspace({ databaseUrl: url })).rejects.toThrow(/schema version 99/);
    await expect(running.memories.add({ text: "Late" })).rejects.toThrow(/schema version 99/);
    expect(sql("SELECT path, stamp FROM stored ORDER BY path")).toEqual(before);
  });

  it("of another program is refused", async () => {
    const { url, schema, sql } = newSchema();
    sql(`CREATE SCHEMA ${schema} CREATE TABLE invoices (id integer)`);
    await expect(openWorkspace({ databaseUrl: url })).rejects.toThrow(/another program's tables/);
  });

  it("gives its servers one owner's token, and shows in the status", async () => {
    const { url, schema } = newSchema();
    const env = { ACERVO_DATABASE_URL: url };
    const [one, two] = await Promise.all([startServer({ env }), startServer({ env })]);
    expect(one.token).toBe(two.token);
    expect(await one.cli.text(["status"], { env })).toContain(`?schema=${schema}`);
  });
});

describe("documents", () => {
  it("show to their writer at once, to others after the commit, and never after a failure", async () => {
    const engine = engineAt(newSchema().url);
    const [saved, checked] = [vi.fn(), vi.fn()];
    const writing = engine.transact(async (tx) => {
      await tx.apply([write("a/b")]);
      saved(await engine.documents.list("a"));
      await vi.waitUntil(() => checked.mock.calls.length, PATIENT);
      throw new Error("Given up");
    });
    await vi.waitFor(() => expect(saved).toHaveBeenCalledWith(["a/b"]), PATIENT);
    expect(await engine.documents.list("a")).toEqual([]);
    checked();
    await expect(writing).rejects.toThrow("Given up");
    expect(await engine.documents.stamp("a")).toBeUndefined();
  });

  it("move and go by the folder, leaving alone those whose names only start alike", async () => {
    const engine = engineAt(newSchema().url);
    const others = ["r/A/x", "r/a b/x", "r/a-b/x", "r/a0/x", "r/á/x"];
    await save(engine, ...[...others, "r/a/é/y", "r/a/x"].map((path) => write(path)));
    await save(engine, { kind: "move", path: "r/a", to: "s/😀" });
    expect(await engine.documents.list("s")).toEqual(["s/😀/x", "s/😀/é/y"]);
    for (const blocked of [
      write("s/😀"),
      write("s/😀/x/z"),
      { kind: "move", path: "r/A", to: "s" },
    ]) {
      await expect(save(engine, write("r/new"), blocked)).rejects.toMatchObject({
        code: "conflict",
      });
    }
    await save(engine, { kind: "remove", path: "r/a" });
    expect(await engine.documents.list("r")).toEqual(others);
  });

  it("are not acknowledged if a statement failed, though its error was caught", async () => {
    const engine = engineAt(newSchema().url);
    const writing = engine.transact(async (tx) => {
      await tx.apply([write("a")]);
      await expect(tx.db.selectFrom("nowhere").selectAll().execute()).rejects.toThrow();
    });
    await expect(writing).rejects.toThrow(/aborted/);
  });
});

it("gives back any text, and finds long values and those in lists of any size", async () => {
  const engine = engineAt(newSchema().url);
  const values = ["a\0b", "\uFDD00", "\uFDD0\0", '{"\\,}', randomBytes(20_000).toString("hex")];
  const rows = [...values, "x\uD800"].map((value, item) => ({ item, kind: "tag", value }));
  await engine.transact(({ db }) => db.insertInto("labels").values(rows).execute());
  const labels = engine.db.selectFrom("labels").select(["item", "value"]).orderBy("item");
  const many = [...values, "x\uD800", ...Array.from({ length: 70_000 }, (_, n) => `${n}`)];
  expect(await labels.where("value", "in", many).execute()).toEqual(
    [...values, "x\uFFFD"].map((value, item) => ({ item, value })),
  );
  expect(await labels.where("value", "in", []).execute()).toEqual([]);
});

it("gives background work to one server at a time", async () => {
  const { url } = newSchema();
  const [one, two] = [engineAt(url), engineAt(url)];
  expect(await one.claim("job", () => two.claim("job", async () => "twice"))).toBeUndefined();
  await expect(one.claim("job", () => Promise.reject(new Error("Failed")))).rejects.toThrow();
  expect(await two.claim("job", async () => "done")).toBe("done");
});

describe("when the database goes away", () => {
  it("calls fail clearly, and they and live events work again once it is back", async () => {
    const { url } = newSchema();
    const relay = await relayTo(url);
    const [near, far] = [engineAt(relay.url), engineAt(url)];
    const told = vi.fn();
    async function nextEvent() {
      await vi.waitFor(() => expect(told).toHaveBeenCalled(), PATIENT);
      told.mockClear();
    }
    await near.create();
    near.onChange(told);
    await nextEvent();
    relay.stop();
    await expect(save(near, write("lost"))).rejects.toThrow(/cannot be reached/);
    await save(far, write("meanwhile"));
    relay.resume();
    await nextEvent();
    await save(far, write("later"));
    await nextEvent();
    await save(near, write("kept"));
    expect(await far.documents.list("kept")).toEqual(["kept"]);
    expect(await far.documents.list("lost")).toEqual([]);
  });

  it("during a commit, the write is not acknowledged, and its lock is freed", async () => {
    const { url } = newSchema();
    const relay = await relayTo(url);
    const engine = engineAt(relay.url);
    await engine.create();
    relay.cutAt = "COMMIT";
    await expect(save(engine, write("a"))).rejects.toMatchObject({
      hint: expect.stringContaining("may have been stored"),
    });
    relay.cutAt = undefined;
    await save(engine, write("b"));
  });

  it("commands and the doctor say so, without the password", async () => {
    const relay = await relayTo(newSchema().url);
    relay.stop();
    const cli = commandLine();
    const { host } = new URL(relay.url);
    const run = (args, url) => cli.run(args, { env: { ACERVO_DATABASE_URL: url } });
    const results = await Promise.all([
      run(["status"], `postgres://ana:hunter2@${host}/db`),
      run(["doctor"], `postgres://ana@${host}/db?password=hunter2`),
      run(["status"], `postgres://ana:hunter2/x@${host}/db`),
    ]);
    const outputs = results.map(({ stdout, stderr }) => stdout + stderr);
    expect(results.map(({ code }) => code)).not.toContain(0);
    expect(outputs.join()).not.toContain("hunter2");
    expect(outputs.map((text) => text.match(/cannot be reached|not a PostgreSQL URL/g))).toEqual([
      ["cannot be reached"],
      ["cannot be reached"],
      ["not a PostgreSQL URL"],
    ]);
  });
});
