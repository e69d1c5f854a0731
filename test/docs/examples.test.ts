import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { open } from "acervo";
import { Command } from "commander";
import { transformSync } from "esbuild";
import { strToU8, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { run } from "../../src/doors/cli/run.js";
import { examplesOf, guides, read, root } from "./pages.js";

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
  [/acervo (ask|graph extract|chat --(brain|resume))|chats\.send/, "needs a chat model"],
  [/CHAT_MODEL|generateText/, "needs a chat model"],
];

const FILES = {
  "Clients/Acme/terms.md": "# Terms\n\nInvoices are due in 30 days.\n",
  "Documents/policies/leave.md": "# Leave\n\nAsk a week ahead.\n",
  "code/app/auth.js": "export function lockAccount() {}\n",
  "project/refunds.md": "Refunds take five days.\n",
  "project/export.zip": zipSync({ "page.md": strToU8("# A page\n\nIts text.\n") }),
  "project/chatgpt-export.zip": zipSync({ "conversations.json": strToU8(chatGptExport()) }),
  ".claude/projects/app/chat.jsonl": `${JSON.stringify({
    type: "user",
    uuid: "1",
    sessionId: "chat",
    timestamp: "2026-05-08T13:56:00.000Z",
    message: { role: "user", content: "Why did we drop Redis?" },
  })}\n`,
};

function chatGptExport() {
  const content = { content_type: "text", parts: ["We dropped Redis for its cost."] };
  const message = { id: "1", author: { role: "user" }, create_time: 1.7e9, content };
  const mapping = { 1: { id: "1", parent: null, children: [], message } };
  return JSON.stringify([{ id: "redis", title: "Redis", current_node: "1", mapping }]);
}

const acme = async (acervo) => {
  await acervo.brains.create({ name: "acme" });
};

async function note(acervo) {
  const { ref } = await acervo.notes.add({ title: "Terms", text: "The notice period is a month." });
  return { "note:k3v9x2ab7d": ref, REF: ref };
}

/** What a page takes for granted. Each returns the values of the page's placeholders. */
const GIVEN = {
  "docs/agents.md": async (acervo) => {
    await acervo.as("claude-code").runs.start({ title: "Upgrade Node" });
  },
  "docs/consolidate.md": async (acervo) => {
    const proposals = [];
    for (const names of [
      ["Acme", "Acme Inc."],
      ["Globex", "Globex Ltd"],
    ]) {
      for (const name of names) {
        await acervo.memories.add({ text: `${name} is a client`, entities: [{ name }] });
      }
      proposals.push((await acervo.consolidate({ kinds: ["merge_aliases"] })).items[0].ref);
    }
    return { REF: proposals[0], OTHER: proposals[1] };
  },
  "docs/export.md": async (acervo) => {
    await acme(acervo);
    await acervo.notes.add({ title: "Plan", text: "Ship in May.", category: "work" });
    return note(acervo);
  },
  "docs/history.md": async (acervo) => {
    const messages = [{ id: "4d22fc26cb37c3ec-1", speaker: "user", text: "Drop Redis." }];
    const { ref } = await acervo.history.add({ app: "codex", id: "0199a2c4", messages });
    return { "codex-0199a2c4": ref.replace("conversation:", "") };
  },
  "docs/import.md": acme,
  "docs/index-health.md": note,
  "docs/search.md": note,
  "docs/teams.md": acme,
};

/** What a page says that its reader will see. */
const SHOWN = {
  "README.md": [
    /Postgres 16[\s\S]*Postgres 16/,
    /due in 30 days/,
    /only meet on Fridays/,
    /#invite=/,
  ],
  "docs/quick-start.md": [/verified[\s\S]*confirmed[\s\S]*evidence changed[\s\S]*1 item waits/],
};

const isRun = ({ code }) => !NOT_RUN.some(([pattern]) => pattern.test(code));
const pages = ["README.md", ...guides];

function newHome() {
  const home = mkdtempSync(join(tmpdir(), "acervo-docs-"));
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

async function follow(page, home) {
  const values: Record<string, string> = {};
  if (GIVEN[page]) {
    const acervo = await open({ dir: join(home, ".acervo"), watch: false });
    Object.assign(values, await GIVEN[page](acervo).finally(() => acervo.close()));
  }
  const env = { HOME: home, PATH: `${home}/bin:${process.env.PATH}`, ACERVO_EMBEDDINGS: "off" };
  let cwd = join(home, "project");
  let shown = "";
  for (const { isScript, code } of examplesOf(page).filter(isRun)) {
    if (code.startsWith("cd ")) {
      cwd = join(cwd, code.slice(3));
      continue;
    }
    const line = Object.entries(values).reduce((text, pair) => text.replaceAll(...pair), code);
    const [program, ...args] = isScript
      ? [process.execPath, "--input-type=module", "-e", wholeScript(code)]
      : ["bash", "-o", "pipefail", "-c", line];
    const running = promisify(execFile)(program, args, { cwd, env });
    running.child.stdin?.end();
    const { stdout } = await running;
    if (code.startsWith("acervo runs start")) values.RUN = stdout.match(/run:\w+/)?.[0] ?? "";
    shown += stdout;
  }
  return shown;
}

test.concurrent.for(pages.filter((page) => examplesOf(page).some(isRun)))(
  "the examples of %s work in order, in a new home",
  async (page, { expect, onTestFinished }) => {
    vi.stubEnv("ACERVO_EMBEDDINGS", "off");
    const home = newHome();
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    const shown = await follow(page, home);
    for (const pattern of SHOWN[page] ?? []) expect(shown).toMatch(pattern);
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
