import { once } from "node:events";
import { truncateSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { writeFile } from "../../support/workspace.js";

function* endless() {
  const chunk = Buffer.alloc(1e6, "a");
  for (;;) yield chunk;
}

const fedWithoutEnd =
  (args) =>
  async ({ cli, env }) => {
    const child = cli.start(args, env);
    const input = Readable.from(endless());
    input.pipe(child.stdin).on("error", () => input.destroy());
    const [message] = await Promise.all([text(child.stderr), once(child, "close")]);
    return message;
  };

/** Each runs the command line with `env`, and returns what it was told. */
export const commands = {
  "conversationBytes, on standard input": fedWithoutEnd([
    "conversations",
    "add",
    "s",
    "--file",
    "-",
  ]),
  hookEventBytes: fedWithoutEnd(["hook", "--as", "bot"]),

  async clientSettingsBytes({ cli, env, limit }) {
    for (const folder of [cli.home, cli.cwd]) {
      truncateSync(writeFile(folder, ".cursor/mcp.json", "{"), limit + 1);
    }
    return (await cli.failure(["connect", "cursor"], { env })).message;
  },
};
