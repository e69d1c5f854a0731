import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { serverFactory } from "../../src/doors/mcp/server.js";
import { type Acervo, type Embedder, type HookEvent, open } from "../../src/index.js";
import { CHILD_ENV, PACKAGE } from "../speed/places.js";

const AGENT = "claude-code";
const BRAIN = "project";

export interface Setup {
  /** Another checkout, already built. */
  build: string | undefined;
  /** Given in quick mode, where the calls are made in this process. */
  embedder: Embedder | undefined;
}

/** A new workspace and repository, and the ways in that a person and a trusted agent have. */
export interface Doors {
  person: Acervo;
  /** Holds the workspace, the repository and the transcripts. */
  root: string;
  cwd: string;
  /** Saves each text over MCP, and returns their refs. */
  remember(texts: string[]): Promise<string[]>;
  /** Returns the text that the hook adds to the chat. */
  hook(event: HookEvent): Promise<string>;
  close(options: { keep: boolean }): Promise<void>;
}

const warn = (message: string) => console.error(`acervo: ${message}`);

async function saveAll(client: Client, texts: string[]): Promise<string[]> {
  const refs: string[] = [];
  for (const text of texts) {
    const result = await client.callTool({ name: "remember", arguments: { text } });
    const reply = JSON.stringify(result.content);
    const ref = /\b(memory|fact):[\w-]+/.exec(reply)?.[0];
    if (result.isError || !ref) throw new Error(`"${text}" was not saved: ${reply}`);
    refs.push(ref);
  }
  return refs;
}

export async function openDoors({ build, embedder }: Setup): Promise<Doors> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "acervo-project-")));
  const [dir, cwd] = [join(root, "workspace"), join(root, "repository")];
  mkdirSync(cwd);
  execFileSync("git", ["init", "--quiet"], { cwd });
  const dist = join(build ?? PACKAGE, "dist");
  const sdk: { open: typeof open } = build
    ? await import(pathToFileURL(join(dist, "index.js")).href)
    : { open };
  const options = { dir, databaseUrl: "", project: cwd, embedder, onWarning: warn };
  const person = await sdk.open(options);
  await person.brains.create(BRAIN);
  await person.brains.link(BRAIN);
  await person.brains.trust(AGENT);
  const agent = person.as(AGENT);
  const env = { ...CHILD_ENV, ACERVO_DATABASE_URL: "", CLAUDE_PROJECT_DIR: cwd };
  const command = (name: string) => [join(dist, "acervo.cjs"), name, "--dir", dir, "--as", AGENT];

  async function transport() {
    // A build exports no MCP server, so another build's runs as a process in quick mode too.
    if (!embedder || build) {
      const args = command("mcp");
      return new StdioClientTransport({ command: process.execPath, args, env, cwd });
    }
    const [near, far] = InMemoryTransport.createLinkedPair();
    await serverFactory(agent, warn).createServer().connect(far);
    return near;
  }

  function runHook(event: HookEvent): Awaited<ReturnType<Acervo["hook"]>>["reply"] {
    const input = JSON.stringify(event);
    const run = spawnSync(process.execPath, command("hook"), { input, env, cwd, encoding: "utf8" });
    // A hook that fails exits 0 too, and says so on stderr.
    if (run.status !== 0 || run.stderr) throw new Error(`The hook failed: ${run.stderr} ${input}`);
    return run.stdout ? JSON.parse(run.stdout) : undefined;
  }

  return {
    person,
    root,
    cwd,
    async remember(texts) {
      const client = new Client({ name: AGENT, version: "1" });
      await client.connect(await transport());
      return saveAll(client, texts).finally(() => client.close());
    },
    async hook(fields) {
      const event = { cwd, ...fields };
      const reply = embedder ? (await agent.hook(event)).reply : runHook(event);
      return reply && "hookSpecificOutput" in reply
        ? reply.hookSpecificOutput.additionalContext
        : "";
    },
    async close({ keep }) {
      await person.close();
      if (keep) console.error(`Kept ${root}`);
      else rmSync(root, { recursive: true, force: true });
    },
  };
}

export async function sync({ person }: Doors): Promise<void> {
  const { pending, warnings } = await person.sync();
  if (pending > 0) throw new Error(`Not every passage has a vector. ${warnings.join(" ")}`);
}
