import { expect, test } from "vitest";
import { createClient } from "../../src/calls/http/client.js";
import { callTool, join, sending, signIn, statusOf } from "../admin/team/people.js";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";

test("only a token that was made for all users may name one, and it must", async () => {
  const server = await startServer();
  const { api, url } = server;
  const tokenFor = async (input) => (await api.tokens.create(input)).token;
  const as = (token, user) =>
    createClient({
      url,
      token,
      ...(user !== undefined && { fetch: sending({ "acervo-user": user }) }),
    });
  const [any, bound] = [await tokenFor({ allUsers: true }), await tokenFor({ userId: "José" })];

  await as(any, "Jos%C3%A9").memories.add({ text: "José rows" });
  for (const client of [
    as(bound),
    as(any, "José"),
    as(any, Buffer.from("José").toString("latin1")),
  ]) {
    expect((await client.memories.list()).items).toMatchObject([{ text: "José rows" }]);
  }
  expect((await as(any, "jos%C3%A9").memories.list()).items).toEqual([]);

  const ada = await join(server, "Ada", "admin");
  const refused = [
    as(any),
    as(bound, "mo"),
    as(server.token, "mo"),
    as(await tokenFor({}), "mo"),
    as(await tokenFor({ agent: "coder" }), "mo"),
    createClient({ url, fetch: sending({ cookie: ada.cookie, "acervo-user": "mo" }) }),
  ];
  for (const client of refused) expect(await statusOf(client.memories.list())).toBe(403);
  expect(await statusOf(as(any, "").memories.list())).toBe(400);
  for (const input of [{ allUsers: true }, { userId: "mo" }])
    expect(await statusOf(ada.tokens.create(input))).toBe(403);
  for (const token of [any, bound]) expect((await signIn(url, { token })).cookie).toBeUndefined();
  const reader = as(await tokenFor({ allUsers: true, readOnly: true }), "mo");
  expect(await statusOf(reader.memories.add({ text: "Mo sails" }))).toBe(403);

  await api.users.delete("José");
  expect(await statusOf(as(bound).memories.list())).toBe(401);
});

test("over MCP the token or the header decides the user, and no argument does", async () => {
  const { api, url } = await startServer();
  const authorization = `Bearer ${(await api.tokens.create({ allUsers: true })).token}`;
  const call = (user, name, args) =>
    callTool(url, { authorization, "acervo-user": user }, name, args);
  await call("kai", "remember", { text: "Kai rows on Sundays" });
  expect((await call("kai", "search", { query: "rows" })).text).toContain("Sundays");
  const [{ brain }] = (await api.users.export("kai")).items;
  for (const more of [{}, { user: "kai" }, { userId: "kai" }, { brains: [brain] }]) {
    expect((await call("mo", "search", { query: "rows", ...more })).text).not.toContain("Sundays");
  }
});

test("the command line confines a command to a user, and lists, exports and deletes users", async () => {
  const cli = commandLine();
  await cli.text(["remember", "Kai rows", "--user-id", "kai@example.com"]);
  expect(await cli.text(["search", "rows", "--user-id", "kai@example.com"])).toContain("Kai rows");
  expect((await cli.json(["search", "rows"])).hits).toEqual([]);
  expect(await cli.text(["users", "list"])).toMatch(/kai@example.com\s+1 item/);
  expect(JSON.parse(await cli.text(["users", "export", "kai@example.com"])).items).toMatchObject([
    { text: "Kai rows" },
  ]);
  expect(await cli.json(["tokens", "create", "--user-id", "mo"])).toMatchObject({ userId: "mo" });
  expect((await cli.failure(["brains", "create", "x", "--user-id", "mo"])).code).toBe(
    "not_permitted",
  );
  await cli.text(["users", "delete", "kai@example.com", "--yes"]);
  expect((await cli.json(["users", "list"])).total).toBe(0);
});
