import type { Command } from "commander";
import type { HistoryImportOptions, HistoryListInput, HistorySearchInput } from "../../../index.js";
import type { Define } from "../cli.js";
import { withPageOptions } from "../page-options.js";
import {
  renderChat,
  renderChats,
  renderHistoryHits,
  renderHistoryImport,
} from "../render/history.js";
import { wholeNumber } from "../values.js";

const APPS = "claude-code, codex, opencode, gemini, chatgpt or claude-ai";

const filtered = (command: Command) =>
  command
    .option("--app <app>", `only ${APPS}`)
    .option("--project <folder>", "only the chats of this project");

export const history: Define = (command, cli) => {
  withPageOptions(filtered(command.command("list").description("List chats, newest first"))).action(
    cli.call((acervo, input: HistoryListInput) => acervo.history.list(input), renderChats),
  );
  command
    .command("show <ref>")
    .description("Show a chat, given its ref or that of a message in it")
    .action(cli.call((acervo, ref: string) => acervo.history.show(ref), renderChat));
  filtered(command.command("search").description("Search the chats, and nothing else"))
    .argument("[query...]", "a question or some words (without one, the newest come first)")
    .option("--mode <mode>", "hybrid (default), keyword, semantic or recall")
    .option("--limit <n>", "how many hits (default: 6, at most 1000)", wholeNumber)
    .option("--since <date>", 'from this time on, such as 7d, 2026-03-16 or "last week"')
    .option("--before <date>", "before this time")
    .option("--now <date>", "what relative dates count from")
    .action(
      cli.call(
        (acervo, words: string[], input: HistorySearchInput) =>
          acervo.history.search({ ...input, query: words.join(" ") }),
        renderHistoryHits,
      ),
    );
  command
    .command("import")
    .description("Read chats. A repeat adds only what is new")
    .argument("[path]", "a transcript, an export or a folder (default: find those on this machine)")
    .option("--app <app>", `only ${APPS}`)
    .option("--project <folder>", "the project that new chats belong to (default: where they ran)")
    .action(
      cli.call(
        (acervo, path: string | undefined, options: HistoryImportOptions) =>
          acervo.history.import(path, options),
        renderHistoryImport,
      ),
    );
};
