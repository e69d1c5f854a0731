import { spawn } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { modelsFolder } from "../../src/models/model-source.js";
import { databaseEnv } from "./database.js";
import { tempFolder } from "./workspace.js";

const entry = fileURLToPath(new URL("../../dist/acervo.cjs", import.meta.url));

/** Runs the built CLI with a home and a current folder that last as long as the test. */
export function commandLine({ vectors = false } = {}) {
  const home = tempFolder();
  const cwd = tempFolder();
  const inherited = Object.entries(process.env).filter(
    // Extra certificates slow every start, and only a download needs them.
    ([name]) => !name.startsWith("ACERVO_") && (vectors || name !== "NODE_EXTRA_CA_CERTS"),
  );
  const baseEnv = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    ...(vectors ? { ACERVO_MODELS_DIR: modelsFolder() } : { ACERVO_EMBEDDINGS: "off" }),
  };

  const dir = join(home, ".acervo");

  function start(args, env = {}) {
    const named = args.includes("--dir") ? args[args.indexOf("--dir") + 1] : env.ACERVO_DIR;
    const database = databaseEnv(resolve(cwd, named ?? dir));
    const all = { ...baseEnv, ...database, ...env };
    return spawn(process.execPath, [entry, ...args], { cwd, env: all });
  }

  function run(args, { input = "", env = {} } = {}) {
    const child = start(args, env);
    const result = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        result[stream] += text;
      });
    }
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (code) => resolve({ ...result, code }));
      // Input past a limit is refused before it has all been read.
      child.stdin.on("error", (error) => error.code === "EPIPE" || reject(error)).end(input);
    });
  }

  /** What a command prints for a person. It must succeed. */
  async function text(args, options) {
    const { code, stdout, stderr } = await run(args, options);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

  const json = async (args, options) => JSON.parse(await text(["--json", ...args], options));

  /** The exit code and the JSON error of a command that fails. */
  async function failure(args, options) {
    const { code, stdout } = await run(["--json", ...args], options);
    return { exit: code, ...JSON.parse(stdout).error };
  }

  return { home, cwd, dir, start, run, text, json, failure };
}
