import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createClient } from "../../../src/calls/http/client.js";
import { parseRoute } from "../../../src/calls/row.js";
import { tools } from "../../../src/doors/mcp/tools/index.js";
import { createApp } from "../../../src/doors/server/app.js";
import { open } from "../../../src/index.js";
import { calls } from "../../support/routes.js";
import { startServer } from "../../support/server.js";
import { tempFolder } from "../../support/workspace.js";
import { callTool, join, sending } from "./people.js";

// The limited tokens and the agent's are the owner's, so that only the token holds them back.
const strangers = ["nobody", "expired", "revoked"];
const people = ["owner", "admin", "member"];
const signedIn = [...people, "readOnly", "brainLimited", "agent", "membersAgent"];
const writers = signedIn.filter((actor) => actor !== "readOnly");

/** Who is let in, and to what. A call has its SDK name, and any other route its method and path. */
const routeTable = [
  [
    [...strangers, ...signedIn],
    `chats.shared GET:/health GET:/openapi.json GET:/* DELETE:/api/session ALL:/.well-known/*`,
  ],
  [
    signedIn,
    `me status search ask askStream context show links related follow config.list config.get
     memories.list memories.search memories.show facts.list facts.show actions.list actions.show
     tasks.list tasks.show proposals.list proposals.show notes.list notes.tree notes.show
     conversations.list conversations.show articles.list articles.show kb.list kb.show index.chunks
     folders.list entities.list entities.show entities.similar communities.list communities.show
     graph.export graph.graphml graph.path brains.list brains.show exchange.recall exchange.waiting
     exchange.search GET:/api/events POST:/api/session ALL:/mcp ALL:/api/*`,
  ],
  [
    writers,
    `memories.add memories.addMany facts.add facts.addMany actions.propose notes.add notes.edit conversations.add consolidate
     forget memories.remove notes.remove conversations.remove articles.remove`,
  ],
  [
    [...people, "readOnly", "brainLimited"],
    `titles review.list members.list graph.estimate chats.list chats.show
     notes.versions articles.versions
     remote.list transfers.secrets transfers.evidence exchange.digest
     GET:/api/bundle GET:/api/export GET:/api/attachments/:ref`,
  ],
  [
    [...people, "brainLimited"],
    `stopImports move memories.move facts.move notes.move
     notes.restore notes.removeVersion articles.restore articles.removeVersion
     review.mend review.undo
     review.decide memories.edit memories.confirm memories.reject memories.stale memories.pin
     memories.unpin facts.accept facts.reject facts.reverse actions.approve actions.reject
     tasks.done tasks.dismiss proposals.apply proposals.undo notes.confirm notes.reject
     conversations.confirm conversations.reject articles.add articles.edit articles.publish
     articles.publishAll kb.create kb.edit kb.delete
     kb.crawl entities.merge entities.unmerge graph.extract
     brains.create brains.edit brains.delete brains.rename brains.trust brains.distrust
     chats.create chats.rename chats.delete chats.link chats.send chats.regenerate chats.edit
     chats.restore chats.stop chats.fork chats.share chats.unshare POST:/api/upload
     exchange.release POST:/api/upload/bundle`,
  ],
  [people, "members.link tokens.list tokens.create tokens.revoke chats.forkShared"],
  [people, "chats.links chats.revokeLink"],
  [["owner", "admin", "readOnly"], "index.health agents.log"],
  [
    ["owner", "admin"],
    `doctor sync import kb.import index.retry brains.link brains.unlink
     folders.add folders.remove folders.browse folders.scan folders.reindex config.set config.unset
     config.update chatModel.find chatModel.try
     members.invite members.role members.remove connections.list connect disconnect
     remote.add brains.push brains.pull`,
  ],
  [
    ["owner", "readOnly"],
    `agents.list agents.show runs.list runs.show lessons.list lessons.show
     history.list history.search history.show users.list users.export`,
  ],
  [
    ["owner"],
    `remote.remove users.delete
     agents.import agents.export agents.settings agents.remember agents.promote memoryFiles.run
     runs.start runs.step runs.finish runs.reject lessons.add lessons.edit lessons.retire
     lessons.restore distill distillation.settings
     history.add history.import POST:/api/upload/history POST:/api/upload/agent`,
  ],
];

/** What a token for one end user, or for all with a user named, is let in to, besides what is open to all. */
const forUsers = ["oneUser", "allUsers"];
const userCalls = `search ask askStream context show links related follow forget sync status
  brains.list agents.remember memoryFiles.run graph.export graph.graphml graph.path
  POST:/api/upload GET:/api/attachments/:ref ALL:/mcp ALL:/api/*`.split(/\s+/);
const userGroups =
  /^(memories|facts|notes|conversations|actions|tasks|review|entities|communities)\./;
const isForUsers = (name) => userCalls.includes(name) || userGroups.test(name);

const routes = routeTable.flatMap(([allowed, names]) =>
  names.split(/\s+/).map((name) => {
    const row = calls[name]?.replace(/\{(\w+)\}/g, ":$1") ?? name.replace(":", " ");
    const users = allowed.includes("nobody") || isForUsers(name) ? forUsers : [];
    return { name, allowed: [...allowed, ...users], ...parseRoute(row) };
  }),
);

/** Each tool, with who is let in and arguments that succeed for them. */
const toolTable = {
  search: [signedIn, () => ({ query: "fridays" })],
  read: [signedIn, (ref) => ({ refs: [ref] })],
  links: [signedIn, (ref) => ({ ref })],
  list_brains: [signedIn, () => ({})],
  context: [signedIn, () => ({})],
  remember: [writers, (_, actor) => ({ text: `Something that ${actor} noticed` })],
  forget: [writers, (ref) => ({ ref, reason: "Out of date" })],
  propose_action: [writers, (_, actor) => ({ kind: "email", reason: `Asked by ${actor}` })],
};

async function team() {
  const server = await startServer();
  const { api } = server;
  const expired = await api.tokens.create({ expires: "1s" });
  const [admin, member] = [await join(server, "Ada", "admin"), await join(server, "Mo")];
  const revoked = await api.tokens.create();
  await api.tokens.revoke(revoked.id);
  const made = {
    owner: server,
    admin: await admin.tokens.create(),
    member: await member.tokens.create(),
    readOnly: await api.tokens.create({ readOnly: true }),
    brainLimited: await api.tokens.create({ brains: ["default"] }),
    agent: await api.tokens.create({ agent: "coder" }),
    membersAgent: await member.tokens.create({ agent: "helper" }),
    oneUser: await api.tokens.create({ userId: "kai" }),
    allUsers: await api.tokens.create({ allUsers: true }),
    expired,
    revoked,
  };
  const { ref } = await api.memories.add({ text: "Kai meets on Fridays" });
  await sleep(Math.max(0, Date.parse(expired.expires) - Date.now()) + 20);
  const headersOf = (actor) =>
    made[actor]
      ? {
          authorization: `Bearer ${made[actor].token}`,
          ...(actor === "allUsers" && { "acervo-user": "mo" }),
        }
      : {};
  return { ...server, ref, headersOf };
}

/** Rights are checked before input, so a request that names nothing real changes nothing. */
async function knock(url, { method, path, hasBody }, headers) {
  const form = new FormData();
  form.append("files", new File([], "nothing.bin"));
  const body = path.startsWith("/api/upload") ? form : '{"unknownField":1}';
  const reply = await fetch(url + path.replace(/:\w+|\*/g, "nothing"), {
    method: method === "ALL" ? "POST" : method,
    headers,
    body: hasBody ? body : undefined,
  });
  if (path === "/api/events") await reply.body.cancel();
  else await reply.arrayBuffer();
  return reply.status;
}

test("the table holds every route and every MCP tool, once", async () => {
  const acervo = await open({ dir: tempFolder(), watch: false });
  const app = createApp({ owner: { acervo, token: "x" }, allowedHosts: [] });
  await acervo.close();
  const everywhere = ["ALL /*", "ALL /api/session"];
  const served = new Set(app.routes.map(({ method, path }) => `${method} ${path}`));
  const listed = routes.map(({ method, path }) => `${method} ${path}`);
  expect([...listed, ...everywhere].sort()).toEqual([...served].sort());
  expect(Object.keys(toolTable).sort()).toEqual(tools.map(({ listing }) => listing.name).sort());
});

test("every route and MCP tool lets in exactly those that the table names", async () => {
  const { url, ref, headersOf, stderr } = await team();
  const wrong = [];
  async function tryAs(actor) {
    const refusal = strangers.includes(actor) ? 401 : 403;
    for (const route of routes) {
      const status = await knock(url, route, headersOf(actor)).catch((cause) => {
        throw new Error(`${route.name} as ${actor} got no answer. ${stderr()}`, { cause });
      });
      // A token for end users is no way into the app.
      if (route.name === "POST:/api/session" && actor === "oneUser" && status === 401) continue;
      const letIn = ![401, 403, 429, 500].includes(status);
      if (route.allowed.includes(actor) ? !letIn : status !== refusal) {
        wrong.push(`${route.name} as ${actor}: ${status}`);
      }
    }
    const own =
      forUsers.includes(actor) &&
      (await createClient({ url, fetch: sending(headersOf(actor)) }).memories.add({
        text: "I meet on Fridays",
      }));
    for (const [name, [allowed, argsOf]] of Object.entries(toolTable)) {
      const { status, failed, text } = await callTool(
        url,
        headersOf(actor),
        name,
        argsOf(own ? own.ref : ref, actor),
      );
      const refused = refusal === 401 ? status === 401 : failed && text.includes("can only read");
      if (own || allowed.includes(actor) ? status !== 200 || failed : !refused) {
        wrong.push(`tool ${name} as ${actor}: ${status} ${text}`);
      }
    }
  }
  await Promise.all([...strangers, ...signedIn, ...forUsers].map(tryAs));
  expect(wrong).toEqual([]);
}, 120_000);
