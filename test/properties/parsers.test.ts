import fc from "fast-check";
import { expect, test } from "vitest";
import { CitationFilter } from "../../src/agents/assistant/citation-filter.js";
import { readBundle, writeBundle } from "../../src/calls/remote/bundle.js";
import { readChats } from "../../src/content/history/read-chats.js";
import { storageToMarkdown } from "../../src/content/import/confluence-storage.js";
import { readConversation } from "../../src/core/formats/conversation-file.js";
import { readNote } from "../../src/core/formats/note-file.js";
import { readRecord } from "../../src/core/formats/record-file.js";
import { readStoreFile } from "../../src/core/formats/store-file.js";
import { parsePeriod, parseStoredDate } from "../../src/text/dates/dates.js";
import { findDates } from "../../src/text/dates/mentions.js";
import { findLinks, findTags } from "../../src/text/links.js";
import { relativeTarget, replaceLinks } from "../../src/text/replace-links.js";
import { parseMarkdown } from "../../src/text/yaml/front-matter.js";
import { chatgptChat } from "../content/history/transcripts.js";
import { openWorkspace, tempFolder, writeFile } from "../support/workspace.js";
import { check, orRefused, soup } from "./runs.js";

const NOW = Date.UTC(2026, 5, 1);
const yaml = soup(
  [
    "a",
    ": ",
    "- ",
    "\n  ",
    "[",
    "]",
    "{",
    "}",
    ",",
    '"',
    "'",
    "&x ",
    "*x",
    "|",
    "!!binary ",
    "!!set ",
    "? ",
    "<<",
    "#",
    "---",
    "1e999",
    ".nan",
    "~",
    "toString",
  ],
  10,
);
const dates = soup(
  [
    "2026",
    "0000",
    "9999",
    "99999999999",
    "-",
    "/",
    ".",
    "02",
    "31",
    "1",
    "T",
    ":",
    "Z",
    "+",
    " ",
    "d",
    "y",
    "last ",
    "in ",
    " ago",
    " years",
    "week",
    "May ",
    "hace ",
    "ayer",
    "Q4",
  ],
  7,
);
const refs = soup(
  [
    "memory:",
    "msg:",
    "file:",
    "step:",
    "note:",
    "run:",
    "person:",
    "a",
    "k3v9x2ab7d",
    "/",
    "#L",
    "#p",
    "0",
    "1",
    "99999999999999999999",
    "-",
    ":",
    "*",
    "_",
  ],
  6,
);
const markdown = soup([
  "[[",
  "]]",
  "[",
  "](",
  ")",
  "!",
  "|",
  "#",
  "# ",
  "\n- ",
  "\n1. ",
  "\n```",
  "`",
  "<!--",
  "-->",
  "<",
  ">",
  "a.md",
  "%e9",
  "@",
  "Use tabs ",
  "\n---\n",
  "\n\n",
]);

test("any front matter is read as any type of file, with real dates", async () => {
  const keys =
    "id title status author created updated tags links evidence decisions entities relationships confidence observed until payload steps strength aliases acervo date".split(
      " ",
    );
  const inner = fc.constantFrom(
    "ref",
    "at",
    "by",
    "status",
    "name",
    "summary",
    "created",
    "toString",
  );
  const nested = fc.dictionary(inner, fc.oneof(fc.jsonValue({ maxDepth: 1 }), dates));
  const json = fc
    .oneof(fc.jsonValue(), nested, fc.array(nested), dates)
    .map((value) => JSON.stringify(value));
  const lines = fc.array(fc.tuple(fc.constantFrom(...keys), fc.oneof(yaml, json, json)), {
    maxLength: 4,
  });
  const body = soup(["\n## ", " · ", "Kai", "2026-05-08", "m1", "&#", "99999", "0", ";"]);
  const readers = [
    ...["memory", "fact", "action", "task", "proposal"].map(
      (type) => (file) => readRecord(type, file),
    ),
    ...["lesson", "run"].map((type) => (file) => readStoreFile(type, file)),
    readNote,
    readConversation,
  ];
  const property = fc.property(lines, body, (fields, rest) => {
    const text = `---\n${fields.map((field) => field.join(": ")).join("\n")}\n---\n${rest}`;
    expect(text.endsWith(parseMarkdown(text).body)).toBe(true);
    const file = { path: "brains/b/notes/a.md", brain: "b", name: "a.md", text, modified: NOW };
    for (const read of readers) expect(Date.parse(read(file).item.created)).not.toBeNaN();
  });
  await check(100, property);
});

test("whatever is read as a date can be written as one", async () => {
  const property = fc.property(dates, (text) => {
    const period = parsePeriod(text, NOW, "Pacific/Apia");
    for (const time of [period?.start, period?.end, parseStoredDate(text)]) {
      expect(new Date(time ?? NOW).getTime()).not.toBeNaN();
    }
    expect(JSON.stringify(findDates(text, NOW))).not.toContain("null");
  });
  await check(2000, property);
});

test("links are found in any markdown, and replacing none changes nothing", async () => {
  const property = fc.property(markdown, (text) => {
    expect([...findLinks(text), ...findTags(text)]).not.toContain("");
    expect(replaceLinks(text, { destination: (to) => void relativeTarget(to) })).toBe(text);
  });
  await check(500, property);
});

test("any Confluence storage keeps the words before it", async () => {
  const tags =
    "p table tr td ul li pre code a ac:link ac:image ac:task ac:task-list ac:parameter ac:structured-macro ac:plain-text-body ac:rich-text-body ri:page ri:user ri:attachment time".split(
      " ",
    );
  const attributes = [
    "",
    ' ac:name="code"',
    ' ac:name="constructor"',
    ' colspan="-1" ri:filename="%"/',
  ];
  const pieces = tags.flatMap((tag) => [
    `</${tag}>`,
    ...attributes.map((more) => `<${tag}${more}>`),
  ]);
  const storage = soup([...pieces, "<![CDATA[", "]]>", "&#x110000;", "&", "<", "word"]);
  const targets = { page: () => "a.md", attachment: () => undefined, user: () => "Kai" };
  const property = fc.property(storage, (text) => {
    expect(storageToMarkdown(`<p>Opening</p>${text}`, targets)).toContain("Opening");
  });
  await check(150, property);
});

test("a damaged bundle is refused, or still holds the same files", async () => {
  const files = new Map([
    ["notes/a.md", Buffer.from("One")],
    ["notes/b.md", Buffer.from("Two")],
  ]);
  const whole = [...writeBundle(files)];
  expect(readBundle(Buffer.from(whole))).toEqual(files);
  const damage = [fc.nat(whole.length), fc.nat(3), fc.uint8Array({ maxLength: 2 })];
  const property = fc.asyncProperty(...damage, async (at, lost, added) => {
    const read = await orRefused(() =>
      readBundle(Buffer.from(whole.toSpliced(at, lost, ...added))),
    );
    expect(read ?? files).toEqual(files);
  });
  await check(300, property);
});

const at = "2026-03-16T09:00:00Z";
const transcripts = {
  "claude-code": [
    {
      type: "user",
      uuid: "u",
      sessionId: "s",
      cwd: "/app",
      timestamp: at,
      message: { role: "user", content: "Hi" },
    },
    {
      type: "assistant",
      uuid: "a",
      sessionId: "s",
      message: {
        content: [
          { type: "text", text: "Yes" },
          { type: "tool_use", name: "Bash", input: { command: "ls" } },
        ],
      },
    },
  ],
  codex: [
    { type: "session_meta", timestamp: at, payload: { id: "s", cwd: "/app" } },
    {
      type: "response_item",
      payload: { type: "message", role: "user", content: [{ type: "input_text", text: "Hi" }] },
    },
    { type: "response_item", payload: { type: "function_call", name: "shell", arguments: "{}" } },
  ],
  gemini: [
    {
      sessionId: "s",
      projectHash: "h",
      startTime: at,
      messages: [
        { id: "m", type: "user", content: "Hi" },
        { type: "gemini", content: "Yes", toolCalls: [{ name: "x", status: "error" }] },
      ],
    },
  ],
  chatgpt: [chatgptChat("c", "Where?")],
};

test.each(Object.entries(transcripts))(
  "a %s transcript with fields of any shape is read",
  async (_, entries) => {
    const folder = tempFolder();
    async function messagesOf(changes) {
      let place = 0;
      const change = (key, value) =>
        key !== "" && changes.has(++place) ? structuredClone(changes.get(place)) : value;
      const text = entries.map((entry) => JSON.stringify(entry, change)).join("\n");
      const messages = [];
      for await (const chat of readChats(writeFile(folder, "a.jsonl", text)))
        messages.push(...chat.messages);
      return messages;
    }
    expect(await messagesOf(new Map())).not.toEqual([]);
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom("constructor", "__proto__", "b", [null], { toString: 1 }),
    );
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(40), value), { maxLength: 4 }),
      async (changes) => {
        for (const { speaker, text, at = NOW } of await messagesOf(new Map(changes))) {
          expect([typeof speaker, typeof text, Number.isFinite(at)]).toEqual([
            "string",
            "string",
            true,
          ]);
        }
      },
    );
    await check(100, property);
  },
);

test("any ref is opened or refused, wherever one is taken", async () => {
  const acervo = await openWorkspace({ project: tempFolder() });
  const note = await acervo.notes.add({ title: "a", text: "One" });
  const property = fc.asyncProperty(refs, async (ref) => {
    await orRefused(() => acervo.show(ref));
    await orRefused(() => acervo.links(ref));
    await orRefused(() => acervo.follow(note.ref, ref));
    await orRefused(() => acervo.attachment(note.ref, ref));
    await orRefused(() => acervo.history.show(ref));
    await orRefused(() => acervo.memories.add({ text: "Cited", evidence: [ref] }));
  });
  await check(100, property);
});

test("any file of instructions is imported once, or refused", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const property = fc.asyncProperty(markdown, async (text) => {
    const file = writeFile(folder, "AGENTS.md", text);
    if (await orRefused(() => acervo.import(file)))
      expect((await acervo.import(file)).imported).toBe(0);
  });
  await check(25, property);
});

test("a reply with any citations passes the filter, which keeps only real ones", async () => {
  const acervo = await openWorkspace({ project: tempFolder() });
  const { ref } = await acervo.memories.add({ text: "Real" });
  const session = acervo[Object.getOwnPropertySymbols(acervo)[0]];
  const delta = fc.oneof(refs, fc.constantFrom("[", "]", " ", ", ", "(", ")", ref));
  const property = fc.asyncProperty(fc.array(delta), async (deltas) => {
    const filter = new CitationFilter(session);
    let shown = "";
    for (const piece of [`[${ref}] `, ...deltas]) shown += await filter.push(piece);
    expect(shown + (await filter.flush())).toBe(filter.text);
    expect([...filter.cited]).toEqual([ref]);
  });
  await check(100, property);
});
