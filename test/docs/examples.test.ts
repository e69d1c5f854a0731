import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Command } from "commander";
import { transformSync } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { run } from "../../src/doors/cli/run.js";
import { examplesOf, manual, read, root } from "./pages.js";

// The command line looks for package.json from where its bundle is, a folder above its source.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const manifest = new URL("../../package.json", import.meta.url);
  const readFileSync = (path, options) =>
    fs.readFileSync(String(path).endsWith("src/package.json") ? manifest : path, options);
  return { ...fs, readFileSync };
});

/** Examples that only have to parse, and why. */
const NOT_RUN: [RegExp, string][] = [
  [/^npm |^node (bench|examples|scripts)\//, "works in a clone: CI, a benchmark or another test"],
  [/bench\/run\.js/, "is a benchmark"],
  [/^docker |^pg_dump/m, "needs Docker"],
  [/ACERVO_DATABASE_URL|ACERVO_SERVER_TOKEN|^acervo migrate/, "needs PostgreSQL"],
  [/^acervo serve/, "runs until it is stopped"],
  [/^curl |^acervo (remote add|brains (push|pull))/, "needs a running server"],
  [/--crawl https:/, "needs an outside site"],
  [/acervo (ask|graph extract$|chat --(brain|resume))|chats\.send/, "needs a chat model"],
  [/CHAT_MODEL|generateText/, "needs a chat model"],
];

const FILES = {
  "Clients/Acme/terms.md": "# Terms\n\nInvoices are due in 30 days.\n",
  "Clients/Acme/contacts.csv": "Name,Role\nKai,Buyer\n",
  "Clients/Acme/call.mp3": "sound",
  "Documents/policies/leave.md": "# Leave\n\nAsk a week ahead.\n",
  "code/app/auth.js":
    "export function lockAccount(user) {\n  user.locked = user.failedLogins >= 5;\n}\n",
  "code/app/.env": "PORT=3000\n",
  "project/refunds.md": "Refunds take five days.\n",
  "Downloads/chatgpt-export.zip": zipSync({ "conversations.json": strToU8(chatGptExport()) }),
  ".claude/projects/app/chat.jsonl": `${JSON.stringify({
    type: "user",
    uuid: "1",
    sessionId: "chat",
    timestamp: "2026-05-08T13:56:00.000Z",
    message: { role: "user", content: "We dropped Redis for its cost." },
  })}\n`,
};

function chatGptExport() {
  const content = { content_type: "text", parts: ["We dropped Redis for its cost."] };
  const message = { id: "1", author: { role: "user" }, create_time: 1.7e9, content };
  const mapping = { 1: { id: "1", parent: null, children: [], message } };
  return JSON.stringify([{ id: "redis", title: "Redis", current_node: "1", mapping }]);
}

/** What the README, which shows no output, says that its reader will see. */
const SEEN = [
  /Postgres 16[\s\S]*Postgres 16/,
  /due in 30 days/,
  /only meet on Fridays/,
  /#invite=/,
];

/** The id of an item or a token, or the name of a note's earlier version. */
const ID = /(?<=\w:|-|Token )[a-z][a-z\d]{9}\b|\b\d{17}\b/g;

/** Output without what differs from one run, or one processor, to the next. */
const steady = (output) =>
  output
    .trimEnd()
    .replace(/acervo_\S+/g, "TOKEN")
    .replace(ID, "ID")
    .replace(/\d{4}-\d\d-\d\d(T\S+Z)?/g, "DATE")
    .replace(/\d+%$|\d+%(?= {2})/gm, "N%");

const isRun = ({ code }) => !NOT_RUN.some(([pattern]) => pattern.test(code));
const pages = ["README.md", ...manual];

function newHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "acervo-docs-")));
  const shim = `#!/bin/sh\nexec "${process.execPath}" "${root}dist/acervo.cjs" "$@"\n`;
  for (const [path, content] of Object.entries({ ...FILES, "bin/acervo": shim })) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content, { mode: 0o755 });
  }
  mkdirSync(join(home, "node_modules"));
  symlinkSync(root, join(home, "node_modules/acervo"));
  return home;
}

/** A snippet may leave out the lines that open and close the workspace. */
function wholeScript(code) {
  if (code.includes('from "acervo"')) return code;
  const opening = code.includes("await open(") ? "" : "const acervo = await open();";
  return `import { open } from "acervo";\n${opening}\n${code}\nawait acervo.close();`;
}

/** Runs a page's examples, and returns each with what it printed. */
async function follow(page, home) {
  const { PATH, ACERVO_MODELS_DIR } = process.env;
  const env = { HOME: home, PATH: `${home}/bin:${PATH}`, TZ: "UTC", ACERVO_MODELS_DIR };
  const realIds = new Map();
  const results = [];
  let cwd = join(home, "project");
  for (const { isScript, code, output } of examplesOf(page).filter(isRun)) {
    if (code.startsWith("cd ")) {
      cwd = join(cwd, code.slice(3));
      continue;
    }
    const line = code.replace(ID, (id) => realIds.get(id) ?? id);
    const [program, ...args] = isScript
      ? [process.execPath, "--input-type=module", "-e", wholeScript(code)]
      : ["bash", "-o", "pipefail", "-c", line];
    const running = promisify(execFile)(program, args, { cwd, env });
    running.child.stdin?.end();
    const printed = (await running).stdout.replaceAll(home, "/home/you");
    const ids = printed.match(ID) ?? [];
    for (const [at, id] of (output?.match(ID) ?? []).entries()) realIds.set(id, ids[at]);
    results.push({ code, output, printed });
  }
  return results;
}

test.concurrent.for(pages.filter((page) => examplesOf(page).some(isRun)))(
  "the examples of %s work in order in a new home, and print what it shows",
  async (page, { expect, onTestFinished }) => {
    const home = newHome();
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    const results = await follow(page, home);
    for (const { code, output, printed } of results) {
      if (output !== undefined) expect.soft(steady(printed), code).toBe(steady(output));
    }
    if (page !== "README.md") return;
    for (const seen of SEEN) expect(results.map(({ printed }) => printed).join("")).toMatch(seen);
  },
);

test("the examples that cannot run here still parse", async ({ onTestFinished }) => {
  const { action } = Command.prototype;
  const idle = vi.spyOn(Command.prototype, "action").mockImplementation(function (this: Command) {
    return action.call(this, () => {});
  });
  onTestFinished(() => idle.mockRestore());
  async function faultOf(line) {
    const words = line
      .match(/"[^"]*"|'[^']*'|\S+/g)
      .map((word) => word.replace(/^["']|["']$/g, ""));
    let fault = "";
    await run(words, { out: () => {}, err: (text) => (fault += text) });
    return fault;
  }
  expect(await faultOf("serve --no-such-option")).toContain("Unknown option");

  const { scripts } = JSON.parse(read("package.json"));
  for (const { isScript, code } of pages.flatMap(examplesOf).filter((one) => !isRun(one))) {
    if (isScript) expect(() => transformSync(code, { format: "esm" }), code).not.toThrow();
    for (const [, name] of code.matchAll(/npm run (\S+)/g)) expect(scripts).toHaveProperty([name]);
    for (const [, line] of code.matchAll(/(?:^|\| |server-1 )acervo ([^>|\n]+)/g)) {
      expect(await faultOf(line), code).toBe("");
    }
  }
});
