import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { databaseEnv } from "../support/database.js";

const sdk = new URL("../../dist/index.js", import.meta.url).href;

/** Runs `body` in a process of its own, with `acervo` open. Resolves to the lines that it printed. */
export async function inProcess(options, body, onLine = (_lines, _child) => {}) {
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { open } from ${JSON.stringify(sdk)};
    const acervo = await open(${JSON.stringify(options)});
    ${body}
    await acervo.close();`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    env: { ...process.env, ...databaseEnv(options.dir), ACERVO_EMBEDDINGS: "off" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = [];
  createInterface(child.stdout).on("line", (line) => {
    lines.push(line);
    onLine(lines, child);
  });
  const [code, signal] = await once(child, "close");
  return { lines, end: signal ?? code };
}
