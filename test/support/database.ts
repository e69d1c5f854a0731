import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";

/** True in the `postgres` project, where each folder that a test opens stands for a schema. */
export const onPostgres = process.env.ACERVO_TEST_ENGINE === "postgres";

const WHOLE = "overlay(content PLACING opening FROM 1) || tail AS content";
const IN_DATABASE = /^(acervo\.yaml$|projects\.yaml$|(brains|chats|team|history\/assistant)(\/|$))/;
const schemas = new Map();
let bridge: { port: MessagePort; done: Int32Array } | undefined;

function startBridge() {
  const { port1: port, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, done }, transferList: [port2], execArgv: [] };
  new Worker(new URL("./database-worker.js", import.meta.url), options).unref();
  return { port, done };
}

/** Blocks until a worker has the answer, so that the file helpers stay synchronous. */
function ask(request) {
  bridge ??= startBridge();
  Atomics.store(bridge.done, 0, 0);
  bridge.port.postMessage(request);
  Atomics.wait(bridge.done, 0, 0, 100_000);
  const { rows, error } = receiveMessageOnPort(bridge.port)?.message ?? { error: "No answer." };
  if (error) throw new Error(error);
  return rows;
}

/** The address of a schema that is dropped when the test ends. */
export function newSchema() {
  const schema = `test_${randomBytes(8).toString("hex")}`;
  const url = new URL(process.env.ACERVO_TEST_DATABASE_URL);
  url.searchParams.set("schema", schema);
  onTestFinished(() => void ask({ sql: `DROP SCHEMA IF EXISTS ${schema} CASCADE` }));
  return { schema, url: url.href, sql: (sql, values) => ask({ schema, sql, values }) };
}

const slashed = (path) => path.split(sep).join("/");

/** The database of the workspace in `dir`. What a test has put in that folder so far moves there. */
export function databaseOf(dir) {
  if (!onPostgres) return undefined;
  if (schemas.has(dir)) return schemas.get(dir).url;
  schemas.set(dir, newSchema());
  onTestFinished(() => void schemas.delete(dir));
  const isFolder = existsSync(dir) && statSync(dir).isDirectory();
  for (const path of isFolder ? readdirSync(dir, { recursive: true }) : []) {
    const file = join(dir, path);
    const document = documentAt(file);
    if (!document || !statSync(file).isFile()) continue;
    document.write(readFileSync(file), Math.floor(statSync(file).mtimeMs));
    // The settings file also marks the folder as a workspace.
    if (path !== "acervo.yaml") rmSync(file);
  }
  return schemas.get(dir).url;
}

export const databaseEnv = (dir) => (onPostgres ? { ACERVO_DATABASE_URL: databaseOf(dir) } : {});

function sqlIn(dir, sql, values) {
  const { schema, url } = schemas.get(dir);
  return ask({ schema, sql, values, create: { dir, databaseUrl: url } });
}

/** The row that stands for this file, if its workspace is in the database. */
export function documentAt(file) {
  const pathIn = (dir) => slashed(relative(dir, resolve(file)));
  const dir = [...schemas.keys()].find((one) => IN_DATABASE.test(pathIn(one)));
  if (!dir) return undefined;
  const path = pathIn(dir);
  // Without this key, the next call compares every document with the index.
  const edit = (sql, values) =>
    sqlIn(dir, `WITH gone AS (DELETE FROM meta WHERE key = 'complete') ${sql}`, values);
  return {
    read() {
      const [row] = sqlIn(dir, `SELECT ${WHOLE} FROM stored WHERE path = $1`, [path]);
      if (!row) throw new Error(`ENOENT: no document is at ${path}`);
      return Buffer.from(row.content);
    },
    write: (content, modified = Date.now()) =>
      edit(
        `INSERT INTO stored (path, content, modified) VALUES ($1, $2, $3) ON CONFLICT (path)
         DO UPDATE SET content = $2, opening = '', tail = '', modified = $3, stamp = DEFAULT`,
        [path, Buffer.from(content), modified],
      ),
    stamp: () => sqlIn(dir, "SELECT stamp FROM stored WHERE path = $1", [path])[0].stamp,
    remove: () => edit("DELETE FROM stored WHERE starts_with(path || '/', $1)", [`${path}/`]),
    list: () =>
      sqlIn(dir, "SELECT path FROM stored WHERE starts_with(path || '/', $1)", [`${path}/`]).map(
        (row) => join(dir, row.path),
      ),
  };
}

/** The documents below a folder, and the tables of a whole workspace, that hold `text`. */
export function rowsHolding(folder, text) {
  return [...schemas].flatMap(([dir, { schema }]) => {
    const isBelow = (path) => (path + sep).startsWith(folder + sep);
    if (!isBelow(dir) && !folder.startsWith(dir + sep)) return [];
    const files = sqlIn(dir, `SELECT path, ${WHOLE} FROM stored`)
      .filter(({ path, content }) => path.includes(text) || Buffer.from(content).includes(text))
      .map(({ path }) => join(dir, path));
    const tables = sqlIn(dir, "SELECT tablename FROM pg_tables WHERE schemaname = $1", [schema])
      .map(({ tablename }) => tablename)
      .filter((table) => table !== "stored")
      .filter((table) => {
        const holding = `SELECT FROM ${table} AS one WHERE strpos(one::text, $1) > 0`;
        return sqlIn(dir, holding, [text]).length > 0;
      })
      .map((table) => join(dir, table === "calls" ? "logs" : ".index", table));
    return [...files, ...tables].filter(isBelow);
  });
}
