import { describe, expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { createClient } from "../../src/calls/http/client.js";
import { team } from "../calls/remote/team.js";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { openWorkspace, tempFolder, writeFile } from "../support/workspace.js";

const LA = "America/Los_Angeles";
const TOKYO = "Asia/Tokyo";

/** The evening of 28 December in Los Angeles, and noon on the 29th in Tokyo. */
const now = "2026-12-29T03:00:00Z";
const MORNING = { text: "Standup moved.", observed: "2026-12-28T09:00-08:00" };
const EVENING = { text: "Dinner booked.", observed: "2026-12-28T18:00-08:00" };

/** A zone where it is now another day than in UTC, and at least an hour from midnight. */
const FAR = new Date().getUTCHours() < 11 ? "Etc/GMT+12" : "Pacific/Kiritimati";
const farToday = new Date().toLocaleDateString("sv", { timeZone: FAR });

const textsOf = ({ hits }) => hits.map(({ text }) => text).sort();
const inZone = (TZ) => ({ env: { TZ } });

async function withMemories(timeZone, observed) {
  const acervo = await openWorkspace({ timeZone });
  for (const [text, at] of Object.entries(observed))
    await acervo.memories.add({ text, observed: at });
  return { acervo, found: async (filters) => textsOf(await acervo.search({ now, ...filters })) };
}

describe("on the command line", () => {
  test("today starts at the machine's midnight, and a new memory shows today's date", async () => {
    const cli = commandLine();
    const far = inZone(FAR);
    await cli.text(["remember", "Before midnight.", "--observed", "yesterday 23:59"], far);
    await cli.text(["remember", "After midnight.", "--observed", `${farToday} 00:01`], far);
    const { ref } = await cli.json(["remember", "Just now."], far);
    expect(textsOf(await cli.json(["recall", "--since", "today"], far))).toEqual([
      "After midnight.",
      "Just now.",
    ]);
    for (const args of [["show", ref], ["search", "just"], ["memories", "list"], ["context"]]) {
      const shown = await cli.text(args, far);
      expect(shown).toContain(farToday);
    }
  });

  test("a time with no offset is the machine's, and is stored in UTC", async () => {
    const cli = commandLine();
    const args = ["remember", "Dinner booked.", "--observed", "2026-12-28 18:00"];
    const { ref, observed } = await cli.json(args, inZone(LA));
    expect(observed).toBe("2026-12-29T02:00:00.000Z");
    expect(await cli.text(["show", ref], inZone(LA))).toMatch(/date +2026-12-28/);
    expect(await cli.text(["show", ref], inZone(TOKYO))).toMatch(/date +2026-12-29/);
  });

  test("a message and a token show their times on the machine's clock", async () => {
    const cli = commandLine();
    const input = JSON.stringify([{ speaker: "Ana", at: "2026-12-28 18:00", text: "Hello." }]);
    await cli.text(["conversations", "add", "c"], { ...inZone(LA), input });
    const shown = await cli.text(["show", "conversation:c"], inZone(LA));
    expect(shown).toContain("2026-12-28T18:00:00.000-08:00");
    await cli.text(["tokens", "create", "--expires", "2090-01-01"], inZone(TOKYO));
    expect(await cli.text(["tokens", "list"], inZone(TOKYO))).toContain(
      "until 2090-01-01T00:00:00.000+09:00",
    );
  });

  test("a page from Notion keeps the day on which it was written", async () => {
    const cli = commandLine();
    const page = "# Roof\n\nCreated: March 3, 2025 11:30 PM\n\nMend it.\n";
    const database = `export/Jobs ${"a".repeat(32)}`;
    writeFile(cli.cwd, `${database}.csv`, "Name\nRoof\n");
    writeFile(cli.cwd, `${database}/Roof ${"b".repeat(32)}.md`, page);
    await cli.text(["import", "export"], inZone(TOKYO));
    const { hits } = await cli.json(["recall", "--before", "2025-03-04"], inZone(TOKYO));
    expect(hits).toMatchObject([{ title: "Roof", at: "2025-03-03T14:30:00.000Z" }]);
  });

  test("the index is the same whoever builds it", async () => {
    const cli = commandLine();
    await cli.text(["remember", "A day.", "--observed", "2026-03-16"], inZone(LA));
    const note = "---\ndate: 2026-03-16 23:30\n---\nA time.\n";
    writeFile(cli.dir, "brains/default/notes/late.md", note);
    for (const zone of [LA, TOKYO]) {
      await cli.text(["sync", "--rebuild"], inZone(zone));
      const { hits } = await cli.json(["recall"], inZone(zone));
      expect(hits.map(({ at }) => at)).toEqual([
        "2026-03-16T23:30:00.000Z",
        "2026-03-16T00:00:00.000Z",
      ]);
    }
  });
});

describe("in a named zone", () => {
  const observed = { morning: MORNING.observed, evening: EVENING.observed, day: "2026-12-28" };

  test.each([
    [LA, { since: "today" }, ["day", "evening", "morning"]],
    [LA, { since: "2026-12-29" }, []],
    [LA, { before: "today" }, []],
    [LA, { since: "2026-12-28 12:00" }, ["evening"]],
    [LA, { asOf: "2026-12-28" }, ["day", "evening", "morning"]],
    [LA, { asOf: "yesterday" }, []],
    [TOKYO, { since: "today" }, ["evening", "morning"]],
    [TOKYO, { since: "yesterday", before: "today" }, ["day"]],
    [TOKYO, { asOf: "2026-12-28" }, ["day"]],
    [TOKYO, { asOf: "2026-12-27" }, []],
    [TOKYO, { since: "2026-12-28T00:00:00Z" }, ["day", "evening", "morning"]],
  ])("%s: %j finds %j", async (zone, filters, expected) => {
    const { found } = await withMemories(zone, observed);
    expect(await found(filters)).toEqual(expected);
  });

  test("a date in a question is the asker's day", async () => {
    const { found } = await withMemories(LA, {
      early: "2026-12-26T20:00-08:00",
      late: "2026-12-27T20:00-08:00",
      day: "2026-12-27",
      next: "2026-12-28",
    });
    expect(await found({ query: "what happened yesterday?" })).toEqual(["day", "late"]);
    expect(await found({ query: "¿qué pasó hoy?" })).toEqual(["next"]);
    expect(await found({ query: "what happened on 26 December?" })).toEqual(["early"]);
  });

  test("a time that is midnight in UTC stays on its own day", async () => {
    const times = { typed: "2026-12-28 16:00", offset: "2026-12-28T16:00-08:00" };
    const { acervo, found } = await withMemories(LA, times);
    expect(await found({ since: "2026-12-28", before: "2026-12-29" })).toHaveLength(2);
    expect(await found({ since: times.typed, asOf: times.typed })).toHaveLength(2);
    expect((await acervo.context()).text).not.toContain("2026-12-29");
  });

  test.each([
    ["2026-03-08", "2026-03-09", "2026-03-08T08:00Z", "2026-03-09T07:00Z"],
    ["2026-11-01", "2026-11-02", "2026-11-01T07:00Z", "2026-11-02T08:00Z"],
  ])("%s, when the clocks change, runs to midnight", async (since, before, start, end) => {
    const justBefore = (time) => new Date(Date.parse(time) - 1000);
    const times = { early: justBefore(start), first: start, last: justBefore(end), late: end };
    const { found } = await withMemories(LA, times);
    expect(await found({ since, before })).toEqual(["first", "last"]);
  });

  test("a fact holds until the day that replaced it, in the graph too", async () => {
    const writer = await openWorkspace();
    const { dir } = writer;
    const office = (city, occurred) => ({
      text: `Acme is in ${city}.`,
      type: "fact",
      occurred,
      relationships: [{ source: "Acme", type: "is in", target: city }],
    });
    const old = await writer.facts.add(office("Lima", "2026-03-01"));
    await writer.facts.add({ ...office("Quito", "2026-03-16"), supersedes: old.ref });
    for (const timeZone of [LA, TOKYO]) {
      const acervo = await openWorkspace({ dir, timeZone });
      const cities = async (filters) => {
        const found = await acervo.search({ query: "Acme", mode: "local", ...filters });
        return [textsOf(found), found.relationships.map(({ target }) => target)];
      };
      expect(await cities({ asOf: "2026-03-15" })).toEqual([["Acme is in Lima."], ["Lima"]]);
      for (const filters of [{ asOf: "2026-03-16" }, { since: "2026-03-16" }]) {
        expect(await cities(filters)).toEqual([["Acme is in Quito."], ["Quito"]]);
      }
      expect(await cities({ before: "2026-03-16" })).toEqual([[], []]);
    }
  });

  test("a message with no offset is the caller's, and is stored once from any zone", async () => {
    const acervo = await openWorkspace({ timeZone: LA });
    const messages = [{ speaker: "Ana", at: "2026-12-28 18:00", text: "Hello." }];
    await acervo.conversations.add({ id: "c", messages });
    const abroad = await openWorkspace({ dir: acervo.dir, timeZone: TOKYO });
    await abroad.conversations.add({ id: "c", messages });
    const stored = (await acervo.show("conversation:c")).messages;
    expect(stored.map(({ at }) => at)).toEqual(["2026-12-29T02:00:00.000Z"]);
    const evidence = [`msg:c/${stored[0].id}`];
    await acervo.as("claude").memories.add({ text: "Ana greets.", evidence });
    expect(JSON.stringify(await acervo.review.list())).toContain("Ana, 2026-12-28");
    expect((await acervo.search({ asOf: "2026-12-28" })).hits).toHaveLength(1);
    expect((await abroad.search({ asOf: "2026-12-28" })).hits).toEqual([]);
  });

  test("the assistant is told the user's date, and the user's dates of what it finds", async () => {
    const model = await chatServer();
    const acervo = await openWorkspace({ timeZone: FAR });
    await acervo.config.set("chat.provider", "openai-compatible");
    await acervo.config.set("chat.model", "scripted");
    await acervo.config.set("chat.url", `${model.url}/v1`);
    const { ref } = await acervo.memories.add({ text: "Dinner booked." });
    const calls = [
      { name: "search", input: { query: "dinner" } },
      { name: "read", input: { ref } },
    ];
    model.script.push({ calls }, "Today.");
    await acervo.ask("When did I book dinner?", { mode: "agent" });
    expect(JSON.stringify(model.requests[0].body)).toContain(`Today is ${farToday}.`);
    expect(model.requests[1].results.map(({ text }) => text)).toEqual(
      calls.map(() => expect.stringContaining(`(${farToday}`)),
    );
  });

  test.each(["Mars/Olympus", "", 5, null])("%j is refused as a zone", async (timeZone) => {
    await expect(open({ dir: tempFolder(), timeZone })).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("not a known time zone"),
      hint: expect.stringContaining(LA),
    });
  });
});

test("an MCP server filters and shows by its machine's days", async () => {
  const { acervo } = await withMemories(LA, { [EVENING.text]: EVENING.observed });
  const [{ ref }] = (await acervo.memories.list()).items;
  const { call } = await connect(acervo.dir, inZone(LA));
  const search = await call("search", { since: "2026-12-28", before: "2026-12-29" });
  for (const reply of [search, await call("read", { refs: [ref] }), await call("context")]) {
    expect(reply).toContain("2026-12-28");
    expect(reply).not.toContain("2026-12-29");
  }
});

describe("over HTTP", () => {
  test("the header names the zone, and without it the server's holds", async () => {
    const { url, token, request, api } = await startServer(inZone(TOKYO));
    await api.memories.add(EVENING);
    const search = (zone?) =>
      request("/api/search", {
        method: "POST",
        body: JSON.stringify({ since: "2026-12-28", before: "2026-12-29" }),
        headers: zone ? { "Acervo-Time-Zone": zone } : {},
      });
    const found = async (zone?) => textsOf(await (await search(zone)).json());
    expect(await found(LA)).toEqual([EVENING.text]);
    expect(await found("America/Not_Yet, Etc/GMT+8")).toEqual([EVENING.text]);
    expect(await found()).toEqual([]);

    const refused = await search("Mars/Olympus");
    expect(refused.status).toBe(400);
    expect((await refused.json()).error.message).toMatch(/Acervo-Time-Zone.*Mars\/Olympus/);

    const west = createClient({ url, token, timeZone: LA });
    const { expires } = await west.tokens.create({ expires: "2090-01-01" });
    expect(expires).toBe("2090-01-01T08:00:00.000Z");
    const zip = await request("/api/export", { headers: { "Acervo-Time-Zone": FAR } });
    expect(zip.headers.get("content-disposition")).toContain(farToday);
  });

  test("a remote brain is written, searched and recalled in the caller's zone", async () => {
    const { server, device } = await team({ timeZone: LA });
    await server.api.brains.create("acme");
    const acme = device.brain("acme");
    const saved = await acme.memories.add({ text: EVENING.text, observed: "2026-12-28 18:00" });
    expect(saved.observed).toBe("2026-12-29T02:00:00.000Z");
    expect(textsOf(await acme.search({ asOf: "2026-12-28" }))).toEqual([EVENING.text]);
    expect((await device.context({ query: "dinner" })).text).toContain("(2026-12-28");
  });

  test.each([TOKYO, "JST-9"])("a machine with TZ=%s sends its zone to a remote", async (zone) => {
    const server = await startServer();
    await server.api.brains.create("acme");
    const { invite } = await server.api.members.invite("ana");
    const cli = commandLine();
    await cli.text(["remote", "add", "team", `${server.url}/#invite=${invite}`]);
    const args = ["remember", "Tea.", "--brain", "acme", "--observed", "2026-12-28 18:00"];
    expect((await cli.json(args, inZone(zone))).observed).toBe("2026-12-28T09:00:00.000Z");
  });
});
