import { systemCode } from "../../errors.js";
import { run } from "./run.js";

export { codePath } from "./code-path.js";
export { commandNames } from "./command-table.js";

export async function main(): Promise<void> {
  let outputFailed = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // A reader that has seen enough, such as `head`, is no failure.
      if (systemCode(error) === "EPIPE" || outputFailed) return;
      outputFailed = true;
      process.exitCode = 1;
      process.stderr.write(`Error: The output could not be written (${error.message}).\n`);
    });
  }

  // process.exit() would cut off output that a pipe has not taken yet.
  const exitCode = await run(process.argv.slice(2), {
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
  });
  if (!outputFailed) process.exitCode = exitCode;
}
