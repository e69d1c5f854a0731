import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { limits } from "../../src/limits.js";
import { commandLine } from "../support/cli.js";
import { tempFolder, writeFile } from "../support/workspace.js";

const CAP = "--max-old-space-size=96";
const sdk = new URL("../../dist/index.js", import.meta.url).href;

/** For each limit: the start of its row in docs/limits.md, and for some a call that is past it. */
const rows = {
  recordBytes: ["The text of a record", "acervo.memories.add({ text })"],
  noteBytes: ["A note", 'acervo.notes.add({ title: "T", text })'],
  messageBytes: ["A message", "converse([{ ...message, text }])"],
  messagesPerCall: ["Messages in one call", "converse(Array(over).fill(message))"],
  conversationBytes: ["A conversation's file"],
  settingsBytes: [
    "A settings file",
    'open({ dir: dirname(file("big/acervo.yaml")) }).then((big) => big.status())',
  ],
  clientSettingsBytes: ["A client's settings file"],
  sourceFileBytes: ["A source file"],
  citedFileBytes: ["A cited file"],
  documentBytes: ["A PDF or Word file", 'acervo.import(file("a.pdf"))'],
  markupBytes: ["An HTML file", 'acervo.import(file("a.html"))'],
  markupTags: ["An HTML file", 'acervo.import(file("tags.html", "<".repeat(over)))'],
  attachmentBytes: ["A PDF or Word file, or an attachment"],
  noteAttachmentsBytes: ["The attachments of one note"],
  archiveBytes: ["An archive, expanded"],
  nestedArchiveBytes: ["An archive inside another"],
  archiveEntries: ["An archive, expanded"],
  archiveDepth: ["An archive, expanded"],
  confluenceXmlBytes: ["A Confluence export"],
  crawlPages: ["One crawl", "crawl({ maxPages: over })"],
  crawlDepth: ["One crawl", "crawl({ maxDepth: over })"],
  crawlLinks: ["One crawl"],
  robotsBytes: ["A crawled page"],
  sitemapBytes: ["A crawled page"],
  sitemaps: ["One crawl"],
  titleLength: ["A title", 'acervo.memories.add({ text: "a", title: text })'],
  nameLength: ["A tag", 'acervo.memories.add({ text: "a", tags: [text] })'],
  refLength: ["A ref", "acervo.memories.show(text)"],
  quoteLength: ["A quote", 'acervo.memories.add({ text: "a", quote: text })'],
  queryLength: ["A quote", "acervo.search({ query: text })"],
  listLength: ["Tags, links", 'acervo.memories.add({ text: "a", tags: [...text] })'],
  hits: ["Hits of one search", 'acervo.search({ query: "a", limit: over })'],
  contextTokens: ["A context's budget", "acervo.context({ budget: over })"],
  hookEventBytes: ["An event that a hook reads"],
  transcriptEntryBytes: [
    "One line of a transcript",
    `acervo.history.import(file("a.jsonl", '{"type":"user","text":"'))`,
  ],
  runSteps: ["Steps of a run"],
  stepLength: ["A run's task", 'acervo.runs.start({ agent: "bot", title: text })'],
  lessonLength: ["A lesson", 'acervo.runs.reject("run:a", { reason: "a", lesson: text })'],
  agentExportBytes: ["An agent's export", 'acervo.agents.import(file("a.json"))'],
  requestBytes: ["An HTTP request"],
  movedBrainBytes: ["A brain that is pushed"],
  uploadBytes: ["An HTTP request"],
  credentials: ["Tokens of one person"],
  signInSeconds: ["A browser's sign-in"],
  listedFolders: ["Sub-folders"],
};

function spelled(name) {
  const value = limits[name];
  if (name.endsWith("Seconds")) return `${value / 86_400} days`;
  if (!name.endsWith("Bytes")) return value.toLocaleString("en");
  return value >= 1e9 ? `${value / 1e9} GB` : `${value / 1e6} MB`;
}

const stating = (name) => new RegExp(`(?<![\\d,])${spelled(name)}(?!,?\\d)`);

test("the manual states every limit at its value", () => {
  const lines = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8").split("\n");
  expect(Object.keys(limits)).toEqual(expect.arrayContaining(Object.keys(rows)));
  for (const [name, [start]] of Object.entries(rows)) {
    const row = lines.find((line) => line.startsWith(`| ${start}`));
    expect.soft(row, name).toMatch(stating(name));
  }
});

test("the SDK refuses input just past a limit under a cap on memory, and stores nothing", () => {
  const folder = tempFolder();
  const calls = Object.entries(rows).filter(([, [, call]]) => call);
  const attempts = calls.map(
    ([name, [, call]]) => `await attempt("${name}", ${limits[name] + 1}, () => ${call});`,
  );
  const script = `
    import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
    import { dirname, resolve } from "node:path";
    import { open } from "${sdk}";
    const acervo = await open({ dir: "workspace" });
    const message = { speaker: "Kai", text: "a" };
    const converse = (messages) => acervo.conversations.add({ id: "s", messages });
    const crawl = (options) => acervo.kb.crawl("docs", "not an address", options);
    const said = {};
    let over, text;
    function file(path, start = "") {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, start.padEnd(100, "a"));
      truncateSync(path, over);
      return resolve(path);
    }
    async function attempt(name, size, call) {
      [over, text] = [size, "a".repeat(size)];
      said[name] = await call().then(
        (result) => result.skipped?.[0]?.reason ?? "accepted",
        (error) => error.message,
      );
    }
    ${attempts.join("\n")}
    const lists = [acervo.memories, acervo.notes, acervo.conversations, acervo.history];
    const stored = await Promise.all(lists.map(async (each) => (await each.list()).total));
    console.log(JSON.stringify({ said, stored }));
    await acervo.close();`;
  const printed = execFileSync(process.execPath, [CAP, writeFile(folder, "run.mjs", script)], {
    cwd: folder,
    env: { HOME: folder, USERPROFILE: folder, ACERVO_EMBEDDINGS: "off" },
    encoding: "utf8",
  });
  const { said, stored } = JSON.parse(printed);
  for (const [name] of calls) expect.soft(said[name], name).toMatch(stating(name));
  expect(stored).toEqual([0, 0, 0, 0]);
});

test.each([
  ["conversationBytes", ["conversations", "add", "s", "--file", "-"]],
  ["hookEventBytes", ["hook", "--as", "bot"]],
])("standard input past %s is refused under a cap on memory", async (name, args) => {
  const input = Buffer.alloc(limits[name] * 1.5, "a");
  const { stderr } = await commandLine().run(args, { input, env: { NODE_OPTIONS: CAP } });
  expect(stderr).toMatch(stating(name));
});

test("a client's settings past their limit are refused under a cap on memory", async () => {
  const cli = commandLine();
  for (const folder of [cli.home, cli.cwd]) {
    truncateSync(writeFile(folder, ".cursor/mcp.json", "{"), limits.clientSettingsBytes + 1);
  }
  const { message } = await cli.failure(["connect", "cursor"], { env: { NODE_OPTIONS: CAP } });
  expect(message).toMatch(stating("clientSettingsBytes"));
});
