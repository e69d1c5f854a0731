// What an installed Acervo must do. Each check is given `project`, the folder that it is installed
// in, `node`, the program that runs it, and the `env` to run it with.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const BIN = "node_modules/.bin/acervo";
const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 58>> stream
BT /F 12 Tf 50 700 Td (The lighthouse opens in May.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF`;

const run = ({ node, project, env }, args) =>
  execFileSync(node, args, {
    cwd: project,
    env,
    stdio: "pipe",
    encoding: "utf8",
    timeout: 600_000,
  });
const acervo = (install, ...args) => JSON.parse(run(install, [BIN, "--json", ...args]));
const best = (install, mode, query) =>
  JSON.stringify(acervo(install, "search", query, "--mode", mode).hits[0] ?? null);

function write({ project }, folder, name, text) {
  mkdirSync(join(project, folder), { recursive: true });
  writeFileSync(join(project, folder, name), text);
}

function commandLine(install) {
  const { version } = JSON.parse(readFileSync(inCheckout("package.json"), "utf8"));
  assert.equal(run({ ...install, node: join(install.project, BIN) }, ["-V"]).trim(), version);
  acervo(install, "remember", "Invoices are due in 30 days");
  acervo(install, "remember", "Our office dog is called Biscuit");
  assert.match(best(install, "keyword", "invoices"), /due in 30 days/);
}

function searchByMeaning(install) {
  acervo(install, "sync");
  assert.match(best(install, "semantic", "When must clients pay?"), /Invoices/);
  assert.match(best(install, "semantic", "Which pet lives at work?"), /Biscuit/);
}

function documents(install) {
  write(install, "papers", "guide.pdf", PDF);
  write(install, "papers", "ferry.html", "<h1>Ferry</h1><p>The ferry leaves at noon.</p>");
  acervo(install, "import", "papers");
  assert.match(best(install, "keyword", "lighthouse"), /opens in May/);
  assert.match(best(install, "keyword", "ferry"), /leaves at noon/);
}

function codeFolder(install) {
  const body = "    level = level + 1\n".repeat(50);
  write(install, "code", "sea.py", `def wave(level):\n${body}def tide(level):\n${body}`);
  acervo(install, "folders", "add", "code", "--yes");
  // With no blank line between them, only the parser can cut where the second function starts.
  assert.match(best(install, "keyword", "tide"), /"lines":\[52,102\]/);
}

function sdk(install) {
  copyFileSync(inCheckout("scripts/package/consumer.ts"), join(install.project, "consumer.ts"));
  const compilerOptions = {
    strict: true,
    module: "NodeNext",
    target: "ES2023",
    skipLibCheck: true,
    types: ["node"],
    typeRoots: [inCheckout("node_modules/@types")],
  };
  write(install, ".", "tsconfig.json", JSON.stringify({ compilerOptions, files: ["consumer.ts"] }));
  run(install, [inCheckout("node_modules/.bin/tsc")]);
  run(install, ["consumer.js"]);
}

/** With `skipLibCheck`, a type from a package that is not installed silently becomes `any`. */
function importsOfTypes({ project }) {
  const folder = join(project, "node_modules", "acervo");
  const { dependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const types = join(folder, "dist", "types");
  for (const file of readdirSync(types, { recursive: true })) {
    if (!file.endsWith(".d.ts")) continue;
    const text = readFileSync(join(types, file), "utf8");
    for (const [, name] of text.matchAll(/(?:from |import\()"((?:@[\w-]+\/)?\w[\w.-]*)["/]/g)) {
      assert.ok(name in dependencies, `${file} imports ${name}, which is not a dependency.`);
    }
  }
}

async function mcp({ node, project, env }) {
  const client = new Client({ name: "package-check", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({ command: node, args: [BIN, "mcp"], cwd: project, env }),
  );
  try {
    const query = "When must clients pay?";
    const { content } = await client.callTool({ name: "search", arguments: { query } });
    assert.match(content[0].text, /Invoices are due/);
  } finally {
    await client.close();
  }
}

async function webApp({ node, project, env }) {
  const stdio = ["ignore", "pipe", "ignore"];
  const server = spawn(node, [BIN, "serve", "--port", "0", "--json"], { cwd: project, env, stdio });
  const closed = once(server, "close");
  try {
    let origin;
    for await (const line of createInterface(server.stdout)) {
      origin = /http:\/\/[\d.:]+/.exec(line)?.[0];
      if (origin) break;
    }
    assert.ok(origin, "The server printed no address.");
    const paths = new Set(["/"]);
    for (const path of paths) {
      const response = await fetch(origin + path);
      assert.equal(response.status, 200, path);
      assert.equal(response.headers.get("content-type").includes("html"), path === "/", path);
      const named = (await response.text()).match(/\/assets\/[\w.-]+\.\w+/g) ?? [];
      for (const asset of named) paths.add(asset);
    }
    // This finds a file that is left over from an earlier build, too.
    const shipped = readdirSync(join(project, "node_modules/acervo/dist/web/assets"));
    assert.deepEqual(paths, new Set(["/", ...shipped.map((name) => `/assets/${name}`)]));
  } finally {
    server.kill();
    await closed;
  }
}

/** In order: later checks search for what the first one stores. */
export const checks = {
  "command line": commandLine,
  "search by meaning": searchByMeaning,
  "PDF and HTML import": documents,
  "code folder": codeFolder,
  "SDK, toolkits and their types": sdk,
  "packages that the types import": importsOfTypes,
  "MCP server": mcp,
  "web app": webApp,
};
