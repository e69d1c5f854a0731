import { createInterface } from "node:readline";
import { AcervoError } from "../../../errors.js";
import type { Acervo, ChatInfo, Page } from "../../../index.js";
import { ChatTerminal, SLASH_HELP } from "../chat-terminal.js";
import type { Cli, Define } from "../cli.js";
import { day } from "../render/layout.js";

interface Options {
  resume?: string;
  list?: true;
  links?: true;
  revokeLink?: string;
}

const EVERY_CHAT = 1_000_000;

function renderList({ items }: Page<ChatInfo>): string {
  const line = ({ id, updated, title, brain }: ChatInfo) =>
    `${id}  ${day(updated)}  ${title || "New chat"} (${brain ?? "no memory"})`;
  return items.map(line).join("\n") || "No chats yet. Start one with `acervo chat`.";
}

function renderLinks({ items }: Awaited<ReturnType<Acervo["chats"]["links"]>>): string {
  const lines = items.map(({ id, author, title }) => `${id}  ${author}  ${title || "New chat"}`);
  return lines.join("\n") || "No chat is shared by link.";
}

async function converse(acervo: Acervo, cli: Cli, resume: string | undefined): Promise<void> {
  const terminal = new ChatTerminal(acervo, cli.output);
  await terminal.open(resume, cli.brain);
  const { interactive } = cli;
  const screen = interactive ? { output: process.stdout, prompt: "> " } : { prompt: "" };
  const lines = createInterface({ input: process.stdin, ...screen });
  let isOpen = true;
  const fail = (error: unknown) => {
    if (!(error instanceof AcervoError)) throw error;
    cli.output.fail(error);
  };
  lines.on("close", () => {
    isOpen = false;
  });
  lines.on("SIGINT", () => (terminal.isReplying ? terminal.stop().catch(fail) : lines.close()));
  if (interactive) terminal.greet();
  lines.prompt();
  try {
    for await (const typed of lines) {
      const line = typed.trim();
      if (line === "/exit") break;
      // A script must not go on as if its line had been answered.
      if (line !== "") await (interactive ? terminal.take(line).catch(fail) : terminal.take(line));
      if (isOpen) lines.prompt();
    }
  } finally {
    lines.close();
    terminal.sayHowToResume();
  }
  if (cli.output.json) cli.output.print(await terminal.result(), () => "");
}

export const chat: Define = (command, cli) => {
  command
    .option("--resume <id>", "go on with an earlier chat")
    .option("--list", "list the chats")
    .option("--links", "list the chats that are shared by link, the members' too")
    .option("--revoke-link <id>", "end the link to that chat")
    .addHelpText(
      "after",
      `\nEach line, typed or piped, is a message. Without --brain a new chat has no brain.\n\n${SLASH_HELP}`,
    )
    .action(
      cli.action(({ resume, list, links, revokeLink }: Options) =>
        cli.withWorkspace(async (acervo) => {
          if (list) cli.output.print(await acervo.chats.list({ limit: EVERY_CHAT }), renderList);
          else if (links) cli.output.print(await acervo.chats.links(), renderLinks);
          else if (revokeLink === undefined) await converse(acervo, cli, resume);
          else
            cli.output.print(
              await acervo.chats.revokeLink(revokeLink),
              () => "The link has ended.",
            );
        }),
      ),
    );
};
