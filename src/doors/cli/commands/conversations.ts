import type { Acervo, ConversationInput } from "../../../index.js";
import { limits } from "../../../limits.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs, defineRemove, sourceVerbs } from "../item-commands.js";
import { readMessages } from "../read-messages.js";
import { readText, textOrStdin } from "../read-text.js";
import { renderChange } from "../render/items.js";
import { count } from "../render/layout.js";
import { oneWay, required } from "../values.js";

interface AddOptions {
  id?: string;
  title?: string;
  file?: string;
  messages?: string;
  speaker?: string;
  text?: string;
  at?: string;
  messageId?: string;
  capture: boolean;
  distill?: boolean;
}

type Optional = string | undefined;

const EXAMPLE = 'acervo conversations add standup --speaker Kai --text "Fridays suit me best."';

async function transcriptOf(path: Optional, options: AddOptions) {
  const { speaker, text, at, messageId: id, messages } = options;
  const single = speaker ?? text ?? at ?? id;
  oneWay("The source of the messages", path, messages, single);
  if (messages !== undefined) return readMessages(messages);
  if (single === undefined) {
    const source = path ?? (process.stdin.isTTY ? undefined : "-");
    const file = required(source, "A file or a message", EXAMPLE);
    return readMessages(await readText(file, limits.conversationBytes));
  }
  const said = await textOrStdin(required(text, "--text", EXAMPLE), limits.messageBytes);
  const when = at ?? new Date().toISOString();
  const message = { id, speaker: required(speaker, "--speaker", EXAMPLE), at: when, text: said };
  return { id: undefined, title: undefined, messages: [message] };
}

async function add(acervo: Acervo, first: Optional, second: Optional, options: AddOptions) {
  const firstIsFile =
    second === undefined &&
    (options.file ?? options.messages ?? options.text) === undefined &&
    (options.id !== undefined || /^-$|\.(jsonl?|ndjson)$/i.test(first ?? ""));
  const id = oneWay("The id", options.id, firstIsFile ? undefined : first);
  const path = oneWay("The file", options.file, firstIsFile ? first : second);
  const transcript = await transcriptOf(path, options);
  const conversation = {
    id: required(id ?? transcript.id, "The conversation's id", EXAMPLE),
    title: options.title ?? transcript.title,
    messages: transcript.messages,
    ...(!options.capture && { capture: false }),
    distill: options.distill,
  };
  return acervo.conversations.add(conversation as ConversationInput);
}

export const conversations: Define = (command, cli) => {
  command
    .command("add")
    .description("Add messages. A transcript that is sent again appends only what is new")
    .argument("[id]", "the conversation's id (default: the id in the file)")
    .argument("[file]", "JSON or JSON Lines of {id, speaker, at, text} (default: stdin)")
    .option("--id <id>", "the id, as an option")
    .option("--file <path>", "the file, as an option")
    .option("--title <title>", "the conversation's title")
    .option("--messages <json>", "the messages themselves")
    .option("--speaker <name>", "add one message, from this speaker")
    .option("--text <text>", "that message's text, or - to read stdin")
    .option("--at <date>", "when it was said (default: now)")
    .option("--message-id <id>", "that message's id")
    .option("--no-capture", "with --user-id, keep no memories of what the user states")
    .option("--distill", "with --user-id, have the chat model pick what to keep")
    .action(
      cli.call(add, (item) => renderChange(`Added ${count(item.added, "message")} to`, item)),
    );
  addListAndShow(command, cli, "conversations", "Add one with `acervo conversations add ID FILE`.");
  addVerbs(command, cli, "conversations", sourceVerbs("a conversation"));
  defineRemove(
    command.command("remove").description("Remove a conversation for good"),
    cli,
    "conversations",
  );
};
