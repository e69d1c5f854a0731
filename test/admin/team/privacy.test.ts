import { expect, onTestFinished, test, vi } from "vitest";
import { parseRoute } from "../../../src/calls/row.js";
import { chatServer } from "../../support/chat-server.js";
import { calls } from "../../support/routes.js";
import { writeFile } from "../../support/workspace.js";
import { say, team } from "./privacy-team.js";

const MARKER = /zebrafish/i;
const BRAIN = "zebrafish@ana";
const TEXT = "The zebrafish launch is on Friday";
/** These answer with a path on this machine, or with when a token was last used. */
const NOT_ABOUT_BRAINS = /^(connect|disconnect|connections|folders\.browse|tokens|members|remote)/;

async function fill({ ana, tokenOf }) {
  await ana.kb.create("zebrafish", { description: TEXT });
  const brain = ana.brain("zebrafish");
  const agent = (await tokenOf(ana, { agent: "helper" })).brain("zebrafish");
  const note = await brain.notes.add({ title: "Zebrafish", text: TEXT, category: "zebrafish" });
  const shared = await ana.notes.add({ title: "Plan", text: "The launch plan" });
  const messages = [{ id: "m1", speaker: "Zebrafish", text: TEXT }];
  const made = [
    note,
    await brain.memories.add({
      text: TEXT,
      tags: ["zebrafish"],
      pin: true,
      evidence: [note.ref, shared.ref],
      links: [shared.ref],
      entities: [{ name: "Zebrafish" }, { name: "Launch" }],
      relationships: [{ source: "Zebrafish", target: "Launch", type: "HAS" }],
    }),
    await brain.facts.add({ text: `${TEXT}, we decided`, type: "decision" }),
    await brain.articles.add({ title: "Zebrafish launch", text: TEXT }),
    await brain.conversations.add({ id: "talk", title: TEXT, messages }),
    await agent.conversations.add({ id: "pending", messages }),
    await agent.memories.add({ text: "A zebrafish may delay the launch" }),
    await agent.actions.propose({ kind: "email", reason: TEXT }),
    await agent.forget(note.ref, { reason: TEXT }),
  ];
  await brain.articles.publishAll();
  const chat = await ana.chats.create({ title: TEXT, brain: "zebrafish" });
  await say(ana, chat.id, TEXT);
  return { made, shared, chat };
}

/** Every route that reads or that names something, with each name that could lead to the brain. */
function requests({ made, shared, chat, brain = BRAIN }, dir, tools) {
  const refs = made.map(({ ref }) => ref);
  const any = [...refs, "msg:talk/m1", `file:${dir}/${made[0].path}`, refs[1].slice(0, 11)];
  const list = [];
  for (const [name, row] of Object.entries(calls)) {
    const { method, path, params } = parseRoute(row);
    if (NOT_ABOUT_BRAINS.test(name)) continue;
    const reads = method === "GET" || /search|context/.test(name);
    const body = reads && method === "POST" ? { query: "launch" } : {};
    const kind = name.slice(0, 4);
    const own = refs.filter((ref) => ref.startsWith(kind));
    const values = {
      ref: path.startsWith("/api/refs") ? any : own.length > 0 ? own : [refs[4]],
      name: [brain, "zebrafish"],
      id: [chat.id],
    }[params[0]];
    for (const value of values ?? []) {
      list.push([method, path.replace(/\{\w+\}/, encodeURIComponent(value)), body]);
    }
    if (params.length > 0 || !reads) continue;
    list.push([method, path, body], [method, `${path}?brain=${brain}`, body]);
  }
  const call = (name, input) => [
    "POST",
    "/mcp",
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } },
  ];
  const inputs = {
    search: [{ query: "launch" }, { query: "launch", brains: [brain] }],
    read: [{ refs: any }],
    links: [{ ref: refs[1] }, { ref: shared.ref }],
    remember: [
      { text: "Noted", brain },
      { text: "Noted", evidence: [refs[0]] },
    ],
    forget: [{ ref: refs[1], reason: "Old" }],
    propose_action: [{ kind: "email", reason: "Soon", evidence: [refs[0]] }],
    list_brains: [{}],
    context: [{ query: "launch" }],
  };
  return [
    ...list,
    ["GET", `/api/refs/${shared.ref}/links`],
    ["GET", `/api/export?brain=${brain}`],
    ["POST", "/api/review/decide", { accept: [refs[5], refs[6]] }],
    ["POST", "/api/titles", { refs: any }],
    ["POST", "/api/sync", {}],
    ["POST", "/api/consolidate", {}],
    ["POST", "/api/chats", { brain }],
    ["POST", "/api/memories", { text: "Noted", supersedes: refs[1] }],
    ["POST", `/api/refs/${shared.ref}/move`, { brain }],
    ...["local", "global", "cascade"].map((mode) => [
      "POST",
      "/api/search",
      { query: "launch", mode },
    ]),
    ...tools.flatMap(({ name }) => inputs[name].map((input) => call(name, input))),
  ];
}

async function answers(url, { token, user }, list) {
  const headers = {
    ...(user && { "acervo-user": user }),
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const replies = [];
  for (const [method, path, input] of list) {
    const body = ["GET", "DELETE"].includes(method) ? undefined : JSON.stringify(input);
    const reply = await fetch(url + path, { method, headers, body });
    const asked = `${method} ${path} ${body ?? ""}`;
    replies.push({ asked, status: reply.status, text: await reply.text() });
  }
  return replies;
}

async function toolsOf({ url, token }) {
  const listing = ["POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "tools/list" }];
  const [listed] = await answers(url, { token }, [listing]);
  return JSON.parse(/\{.*\}/.exec(listed.text)[0]).result.tools;
}

const steady = (replies) => replies.filter(({ asked }) => !asked.includes("/api/agent-log"));

test("to everyone else, a personal brain answers as one that does not exist", async () => {
  const people = await team();
  const { server, owner, ada, ana, bo, tokenOf } = people;
  const model = await chatServer([{ text: TEXT }]);
  await owner.config.set("chat.model", "scripted");
  await owner.config.set("chat.url", `${model.url}/v1`);
  await owner.config.set("chat.summaries", "false");
  const listening = new AbortController();
  onTestFinished(() => listening.abort());
  const heard = { others: [], ana: [] };
  for (const person of [owner, ada, bo, ana]) {
    const events = person === ana ? heard.ana : heard.others;
    await new Promise((opened) => {
      void person.events((event) => opened(events.push(event)), listening.signal);
    });
  }
  const content = await fill(people);
  writeFile(server.dir, `brains/${BRAIN}/memories/zebrafish.md`, "---\nstatus: zebrafish\n---\nA");
  // Adding to a file with a bad time gives her a warning that quotes it.
  writeFile(server.dir, `brains/${BRAIN}/conversations/odd.md`, "## Ana · zebrafish · 1\nHello\n");
  // In a database, a row that changes while the server is catching up is found only by a full look.
  await owner.status();
  await expect
    .poll(async () => (await ana.conversations.list()).items)
    .toContainEqual(expect.objectContaining({ ref: "conversation:odd" }));
  await ana
    .brain(BRAIN)
    .conversations.add({ id: "odd", messages: [{ speaker: "Ana", text: TEXT }] });
  await ana.download({ brain: BRAIN });

  const list = requests(content, server.dir, await toolsOf(server));
  const reading = list.filter(([method]) => method === "GET");
  const hers = await answers(
    server.url,
    ana,
    reading.filter(([, path]) => path.startsWith("/api/refs")),
  );
  const telling = hers.filter(({ status, text }) => status === 200 && MARKER.test(text));
  expect(telling.length).toBeGreaterThan(10);

  const lists = reading.filter(([, path]) => /^\/api\/[\w/]+$/.test(path));
  // The owner may call the most, so the others need not repeat it all.
  const others = [
    [owner, list],
    [ada, lists],
    [bo, [...lists, ...list.filter(([, path]) => path === "/api/search")]],
    [await tokenOf(bo, { agent: "helper" }), list.filter(([, path]) => path === "/mcp")],
  ];
  const ask = async () =>
    (await Promise.all(others.map(([other, own]) => answers(server.url, other, own)))).flat();
  const whileThere = await ask();
  // A refusal may repeat the name that it was given.
  const leaks = whileThere.filter(({ asked, text }) => MARKER.test(text) && !MARKER.test(asked));
  expect(leaks).toEqual([]);
  expect(whileThere.filter(({ status }) => status === 429 || status === 500)).toEqual([]);
  for (const other of [owner, ada, bo])
    expect(await (await other.download()).text()).not.toMatch(MARKER);
  expect((await ana.brains.show("zebrafish")).counts).toMatchObject({ note: 1, article: 1 });

  await ana.chats.delete(content.chat.id);
  await ana.brains.delete("zebrafish");
  expect(steady(whileThere)).toEqual(steady(await ask()));

  await vi.waitFor(
    () => expect(JSON.stringify(heard.ana)).toMatch(/zebrafish.*Exporting files/),
    60_000,
  );
  expect(heard.others.filter(({ type }) => type === "notice")).toEqual([]);
  // Each of the three exported the one shared brain, of two files.
  expect(heard.others.filter(({ type, total }) => type === "progress" && total > 2)).toEqual([]);
  expect(server.stderr()).not.toMatch(MARKER);
}, 180_000);

test("to other users, and to a call that names none, an end user answers as one who does not exist", async () => {
  const { server, owner, ada, tokenOf } = await team();
  const shared = await owner.notes.add({ title: "Plan", text: "The launch plan" });
  const kai = await tokenOf(owner, { userId: "kai" });
  const entities = [{ name: "Zebrafish" }, { name: "Launch" }];
  const messages = [{ id: "m1", speaker: "user", text: TEXT }];
  const made = [
    await kai.notes.add({ title: "Zebrafish", text: TEXT, category: "zebrafish" }),
    await kai.memories.add({ text: TEXT, tags: ["zebrafish"], pin: true, entities }),
    await kai.facts.add({ text: `${TEXT}, we decided`, type: "decision" }),
    await kai.actions.propose({ kind: "email", reason: TEXT }),
    await kai.conversations.add({ id: "talk", title: TEXT, messages }),
    ...(
      await kai.memories.addMany([{ text: "A zebrafish" }, { text: "No launch for a zebrafish" }])
    ).items,
  ];
  const { brain } = made[0];
  writeFile(server.dir, `brains/${brain}/memories/zebrafish.md`, "---\nstatus: zebrafish\n---\nA");
  expect(JSON.stringify((await kai.sync()).problems)).toMatch(MARKER);

  const all = requests(
    { made, shared, chat: { id: "none" }, brain },
    server.dir,
    await toolsOf(server),
  );
  const list = all.filter(([, path]) => !path.startsWith("/api/users"));
  const any = await tokenOf(owner, { allUsers: true });
  const others = [
    owner,
    ada,
    await tokenOf(owner, { userId: "Kai" }),
    { token: any.token, user: "kai%20" },
  ];
  const ask = async () =>
    (await Promise.all(others.map((other) => answers(server.url, other, list)))).flat();
  // The first round makes what these calls make, so that the next two can be compared.
  const first = await ask();
  expect(first.filter(({ asked, text }) => MARKER.test(text) && !MARKER.test(asked))).toEqual([]);
  expect(first.filter(({ status }) => status === 429 || status === 500)).toEqual([]);
  expect(await (await owner.download()).text()).not.toMatch(MARKER);
  expect((await kai.memories.list()).total).toBe(4);

  const whileThere = await ask();
  await owner.users.delete("kai");
  expect(steady(whileThere)).toEqual(steady(await ask()));
  expect(server.stderr()).not.toMatch(MARKER);
}, 180_000);
