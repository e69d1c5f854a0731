import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { wrapLanguageModel } from "ai";
import { SubprocessError } from "nano-spawn";
import { systemCode } from "../errors.js";
import { OWN_RUN_OPENING, OWN_RUN_VARIABLE } from "../own-runs.js";
import { redact } from "../text/secrets/secrets.js";
import { ChatFault, type ChatModel, withoutSecrets } from "./chat-model.js";
import { clientCommands, type HeadlessClient, type Invocation } from "./client-commands.js";

type Model = ChatModel["model"];
type Prompt = Parameters<Model["doGenerate"]>[0]["prompt"];

/** Even with no tools, Claude Code and Gemini CLI attach the file that an @ names. */
const INERT_AT = "\uff20";

const SAID_LENGTH = 300;

export const textOf = (prompt: Prompt) =>
  prompt
    .flatMap(({ content }) =>
      typeof content === "string" ? content : content.map((one) => ("text" in one ? one.text : "")),
    )
    .join("\n\n");

/** Clients print warnings first, and the cause last. Claude Code gives it as its result. */
function causeIn({ stdout, stderr }: SubprocessError): string {
  const said = /"result":"([^"]+)"/.exec(stdout)?.[1] ?? `${stderr} ${stdout}`;
  return redact(said)
    .text.replace(/[\p{Cc}\s]+/gu, " ")
    .trim()
    .slice(-SAID_LENGTH);
}

function faultOf(client: HeadlessClient, error: unknown): ChatFault {
  const { program, name } = clientCommands[client];
  const cause = error instanceof SubprocessError ? error.cause : error;
  if (cause instanceof Error && ["AbortError", "TimeoutError"].includes(cause.name)) {
    return new ChatFault(`\`${name}\` did not answer in time`, "Try again later.");
  }
  if (systemCode(cause) === "ENOENT") {
    return new ChatFault(`\`${name}\` was not found`, `Install it, with ${program} on the PATH.`);
  }
  const what =
    error instanceof SubprocessError ? `failed (${causeIn(error)})` : "gave no usable answer";
  const hint = `Run ${program} yourself, to see that it is up to date, signed in and within its quota.`;
  return new ChatFault(`\`${name}\` ${what}`, hint);
}

/** A client's headless command as a model that gives whole replies. It runs in `folder`, which is no project's. */
export function clientModel(client: HeadlessClient, folder: string): ChatModel {
  const { program, name, prepare, read } = clientCommands[client];
  let invocation: Invocation | undefined;

  function place(path: string, content: string): void {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }

  async function run({ args, env }: Invocation, input: string, signal: AbortSignal | undefined) {
    // The bundled command cannot import an ES module's default statically.
    const { default: spawn } = await import("nano-spawn");
    const { stdout } = await spawn(program, args, {
      cwd: folder,
      // OpenCode takes its folder from PWD.
      env: { ...env, PWD: folder, [OWN_RUN_VARIABLE]: "1" },
      stdin: { string: input },
      signal,
      windowsHide: true,
    });
    return stdout;
  }

  const model: Model = {
    specificationVersion: "v3",
    provider: client,
    modelId: name,
    supportedUrls: {},
    async doGenerate({ prompt, abortSignal }) {
      mkdirSync(folder, { recursive: true });
      invocation ??= await prepare(async (...args) =>
        JSON.parse(await run({ args }, "", abortSignal)),
      );
      for (const [path, content] of Object.entries(invocation.files ?? {})) place(path, content);
      const input = `${OWN_RUN_OPENING}\n\n${textOf(prompt).replaceAll("@", INERT_AT)}`;
      const reply = read(await run(invocation, input, abortSignal));
      return {
        content: [{ type: "text", text: reply.text.replaceAll(INERT_AT, "@") }],
        finishReason: { unified: "stop", raw: undefined },
        usage: {
          inputTokens: {
            total: reply.inputTokens,
            noCache: undefined,
            cacheRead: undefined,
            cacheWrite: undefined,
          },
          outputTokens: { total: reply.outputTokens, text: undefined, reasoning: undefined },
        },
        warnings: [],
      };
    },
    doStream: () => Promise.reject(new Error(`${name} gives only whole replies.`)),
  };
  return {
    name,
    model: wrapLanguageModel({ model, middleware: withoutSecrets }),
    fault: (error) => faultOf(client, error),
  };
}
