import type { Acervo, ChatEvent } from "../../index.js";
import type { Output } from "./output.js";
import { showReply } from "./show-reply.js";
import { invalid } from "./values.js";

export const SLASH_HELP = `In a chat:
  /brain [NAME]  use that brain from the next message, or none
  /retry         answer the last message again
  /undo          bring back what the last retry or edit replaced
  /fork          go on in a copy of the chat
  /new           start another chat, with no brain
  /exit          leave (Ctrl-C stops a reply)`;

/** One chat at a time in a terminal: replies go to stdout, and all else to stderr. */
export class ChatTerminal {
  isReplying = false;
  readonly #acervo: Acervo;
  readonly #output: Output;
  /** Undefined until the first message, so that leaving at once stores nothing. */
  #id: string | undefined;
  #brain: string | undefined;

  constructor(acervo: Acervo, output: Output) {
    this.#acervo = acervo;
    this.#output = output;
  }

  async open(id: string | undefined, brain: string | undefined): Promise<void> {
    const chat = id === undefined ? undefined : await this.#acervo.chats.show(id);
    this.#id = chat?.id;
    this.#brain = chat?.brain;
    if (brain !== undefined) await this.#link(brain);
    else if (chat?.deletedBrain) {
      this.#output.warn(`The brain "${chat.deletedBrain}" was deleted, so this chat has none.`);
    }
  }

  greet(): void {
    this.#output.aside(
      `${this.#brain ? `Brain: ${this.#brain}` : "No memory"}. /help lists commands.`,
    );
  }

  sayHowToResume(): void {
    if (this.#id) this.#output.aside(`To go on: acervo chat --resume ${this.#id}`);
  }

  async result(): Promise<object> {
    return this.#id ? this.#acervo.chats.show(this.#id) : { messages: [] };
  }

  async stop(): Promise<void> {
    if (this.#id) await this.#acervo.chats.stop(this.#id);
  }

  async take(line: string): Promise<void> {
    const { chats } = this.#acervo;
    // A message may well begin with a path, such as /etc/hosts.
    const [, name, rest] = /^\/([a-z]+)(?: (.*))?$/.exec(line) ?? [];
    switch (name) {
      case undefined:
        this.#id ??= (await chats.create({ brain: this.#brain })).id;
        return this.#show(chats.send(this.#id, { text: line }));
      case "retry":
        return this.#show(chats.regenerate(this.#started()));
      case "undo":
        return this.#undo(this.#started());
      case "brain":
        await this.#link(rest?.trim());
        return this.greet();
      case "fork":
        this.#id = (await chats.fork(this.#started())).id;
        return this.#output.aside(`Now in a copy, ${this.#id}.`);
      case "new":
        await this.open(undefined, undefined);
        return this.greet();
      case "help":
        return this.#output.aside(SLASH_HELP);
      default:
        throw invalid(`There is no command /${name}.`, "/help lists them.");
    }
  }

  #started(): string {
    if (this.#id) return this.#id;
    throw invalid("The chat has no message yet.", "Send one first.");
  }

  async #undo(id: string): Promise<void> {
    const { chats } = this.#acervo;
    // The start of a reply that broke off is kept too, but it replaced nothing.
    const last = (await chats.show(id)).versions.findLast(
      ({ messages: [first] }) => first?.role === "user" || first?.status !== "failed",
    );
    if (!last) throw invalid("Nothing was replaced in this chat.", "/help lists the commands.");
    await chats.restore(id, { version: last.id });
    this.#output.aside(`Brought back:\n${last.messages.map(({ text }) => text).join("\n")}`);
  }

  async #link(brain: string | undefined): Promise<void> {
    const { chats, brains } = this.#acervo;
    if (this.#id) this.#brain = (await chats.link(this.#id, { brain: brain ?? null })).brain;
    else this.#brain = brain && (await brains.show(brain)).name;
  }

  async #show(events: AsyncIterable<ChatEvent>): Promise<void> {
    this.isReplying = true;
    try {
      await showReply(events, this.#output);
    } finally {
      this.isReplying = false;
    }
  }
}
