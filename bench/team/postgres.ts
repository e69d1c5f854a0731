import { execFile } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { PACKAGE } from "../speed/places.js";

const SCRIPT = join(PACKAGE, "scripts", "postgres.sh");
/** As in compose.yaml. Durability stays at its default: a commit waits for the disk. */
const SETTINGS = ["shared_buffers = 1GB", "maintenance_work_mem = 512MB"];

const run = promisify(execFile);

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** A PostgreSQL of the benchmark's own, in a temporary folder. */
export class Postgres {
  url = "";
  readonly #dir = mkdtempSync(join(tmpdir(), "acervo-bench-postgres-"));

  /** Starts from a copy of `kept` if there is one, so that every run begins with the same data. */
  async start(kept: string): Promise<void> {
    const port = String(await freePort());
    if (existsSync(kept)) await run("cp", ["-a", `${kept}/.`, this.#dir]);
    else await this.#script("start", port);
    writeFileSync(join(this.#dir, "port"), port);
    const settings = [`port = ${port}`, ...SETTINGS, ""].join("\n");
    appendFileSync(join(this.#dir, "data", "postgresql.conf"), settings);
    this.url = await this.#script("restart");
  }

  /** Stops it as a crash would, and resolves once it has recovered. */
  async crash(): Promise<void> {
    await this.#script("restart");
  }

  async keep(kept: string): Promise<void> {
    const staged = `${kept}.part`;
    await this.#script("halt");
    mkdirSync(dirname(kept), { recursive: true });
    rmSync(staged, { recursive: true, force: true });
    await run("cp", ["-a", this.#dir, staged]);
    rmSync(kept, { recursive: true, force: true });
    renameSync(staged, kept);
    await this.#script("start");
  }

  async stop(): Promise<void> {
    await this.#script("stop");
    rmSync(this.#dir, { recursive: true, force: true });
  }

  async #script(action: string, ...rest: string[]): Promise<string> {
    return (await run("sh", [SCRIPT, action, this.#dir, ...rest])).stdout.trim();
  }
}
