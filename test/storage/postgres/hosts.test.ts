import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { TLSSocket } from "node:tls";
import { Client } from "pg";
import { expect, it, onTestFinished } from "vitest";
import { selfSigned } from "../../support/certificate.js";
import { commandLine } from "../../support/cli.js";
import { newSchema } from "../../support/database.js";
import { openWorkspace } from "../../support/workspace.js";

async function run(url, ...statements) {
  const client = new Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}

/** A database as Supabase lays it out, with an owner who is no superuser. */
async function hostedDatabase() {
  const server = process.env.ACERVO_TEST_DATABASE_URL;
  const name = `test_${randomBytes(8).toString("hex")}`;
  await run(
    server,
    `CREATE ROLE ${name} LOGIN PASSWORD '${name}'`,
    `CREATE DATABASE ${name} OWNER ${name}`,
  );
  onTestFinished(() => run(server, `DROP DATABASE ${name} (FORCE)`, `DROP ROLE ${name}`));
  const admin = Object.assign(new URL(server), { pathname: name }).href;
  await run(admin, "CREATE SCHEMA extensions", "CREATE EXTENSION vector SCHEMA extensions");
  return {
    url: Object.assign(new URL(admin), { username: name, password: name }).href,
    grant: () => run(admin, `GRANT USAGE ON SCHEMA extensions TO ${name}`),
  };
}

function embedderOf(width) {
  const embed = (text) =>
    Float32Array.from({ length: width }, (_, at) => Number(at === Number(/cat|feline/.test(text))));
  return {
    id: `${width} wide`,
    embedQuery: async (text) => embed(text),
    embedPassages: async (texts) => texts.map(embed),
  };
}

it("works with pgvector in another schema, and says so if it may not use that", async () => {
  const { url: databaseUrl, grant } = await hostedDatabase();
  const opening = (width) =>
    openWorkspace({ databaseUrl, vectors: true, embedder: embedderOf(width) });
  const refused = opening(8).then((acervo) => acervo.memories.add({ text: "Too soon." }));
  await expect(refused).rejects.toMatchObject({
    hint: expect.stringContaining("GRANT USAGE ON SCHEMA extensions"),
  });
  await grant();
  // The wider vectors are indexed by their signs.
  for (const width of [8, 4096]) {
    const acervo = await opening(width);
    for (const text of ["The cat sleeps.", "Rates went up."]) await acervo.memories.add({ text });
    const { hits, warnings } = await acervo.search({ query: "feline" });
    expect([hits[0], warnings]).toMatchObject([{ text: "The cat sleeps.", similarity: 1 }, []]);
  }
});

/** The test database behind TLS, which is all that it takes. */
async function behindTls(certificate) {
  const url = new URL(newSchema().url);
  const { hostname, port } = url;
  const server = createServer((socket) =>
    socket.once("data", () => {
      socket.write("S");
      const near = new TLSSocket(socket, { isServer: true, ...certificate });
      const far = connect(Number(port || 5432), hostname);
      for (const end of [near, far]) end.on("error", () => {}).on("close", () => far.destroy());
      near.pipe(far).pipe(near);
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return Object.assign(url, { host: `127.0.0.1:${server.address().port}` }).href;
}

it("takes sslmode as libpq does", async () => {
  const [own, other] = [selfSigned("db.test"), selfSigned("other.test")];
  const url = await behindTls(own);
  const cli = commandLine();
  async function outcome(query, env = {}) {
    const options = { env: { ...env, ACERVO_DATABASE_URL: `${url}&${query}` } };
    const { code, stderr } = await cli.run(["brains", "list"], options);
    return code === 0 ? `connects${stderr}` : stderr;
  }
  expect(await outcome("sslmode=require")).toBe("connects");
  expect(await outcome("", { PGSSLMODE: "require" })).toBe("connects");
  expect(await outcome(`sslmode=verify-ca&sslrootcert=${own.file}`)).toBe("connects");
  expect(await outcome(`sslmode=require&sslrootcert=${other.file}`)).toMatch(/self.signed/);
  expect(await outcome("sslmode=verify-ca")).toMatch(/self.signed/);
  expect(await outcome(`sslmode=verify-full&sslrootcert=${own.file}`)).toMatch(/does not match/);
});
