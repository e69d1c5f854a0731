// Runs the queries of database.ts, which waits for each.
import { workerData } from "node:worker_threads";
import { Client } from "pg";

const { port, done } = workerData;
const client = new Client(process.env.ACERVO_TEST_DATABASE_URL);
const created = new Set();
let connected;

async function answer({ schema = "public", sql, values, create }) {
  connected ??= client.connect();
  await connected;
  if (create && !created.has(schema)) {
    const { open } = await import("../../dist/index.js");
    await (await open(create)).close();
    created.add(schema);
  }
  await client.query(`SET search_path = ${schema}, public`);
  return (await client.query(sql, values)).rows;
}

port.on("message", async (request) => {
  const reply = await answer(request).then(
    (rows) => ({ rows }),
    (error) => ({ error: String(error) }),
  );
  port.postMessage(reply);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
