import type { ModelMessage, ToolResultPart } from "ai";
import { ChatFault, type ChatModel, chatModel } from "../../models/chat-model.js";
import type { SearchInput } from "../../search/search-input.js";
import { redact } from "../../text/secrets/secrets.js";
import { CitationFilter } from "./citation-filter.js";
import type { NoticeCode, ReplyEvent, Turn } from "./events.js";
import { modelStep, requireRunning, type Step, type StepRequest } from "./model-step.js";
import { startingMemory, systemPrompt, withFindings } from "./prompt.js";
import type { Scope } from "./scope.js";
import { Toolbox } from "./toolbox.js";
import { searchIn } from "./tools.js";

/** Calls to the model that offer tools: enough for every look-up and a few saves, one at a time. */
const MOST_STEPS = 10;
const QUERY_LENGTH = 1000;
/** A message of fewer words, such as "And when?", leans on the one before it. */
const FOLLOW_UP_WORDS = 5;

export interface Question {
  /** The text of earlier turns. Their look-ups are not shown again. */
  earlier: Turn[];
  /** Stands for the turns before those. */
  summary?: string | undefined;
  text: string;
  signal?: AbortSignal | undefined;
  /** Answer from this one search, with no tools. */
  search?: SearchInput | undefined;
}

type Events<Result = void> = AsyncGenerator<ReplyEvent, Result>;

const notice = (code: NoticeCode, message: string): ReplyEvent => ({
  type: "notice",
  code,
  message,
});

function queryFor({ earlier, text }: Question): string {
  const isFollowUp = text.trim().split(/\s+/, FOLLOW_UP_WORDS).length < FOLLOW_UP_WORDS;
  const before = isFollowUp ? earlier.findLast(({ role }) => role === "user")?.text : undefined;
  // Half a secret would no longer be recognised, so they go before the text is cut.
  return redact(before ? `${text} ${before}` : text).text.slice(0, QUERY_LENGTH);
}

class ReplyWriter {
  readonly #usage = { input: 0, output: 0 };
  readonly #filter: CitationFilter;
  readonly #signals: AbortSignal[];
  readonly #scope: Scope;
  readonly #question: Question;
  readonly #model: { chat: ChatModel; timeoutMs: number; memory: string };

  constructor(
    scope: Scope,
    question: Question,
    model: { chat: ChatModel; timeoutMs: number; memory: string },
  ) {
    this.#scope = scope;
    this.#question = question;
    this.#model = model;
    this.#filter = new CitationFilter(scope.session);
    const { signal } = question;
    this.#signals = [scope.session.workspace.closing.signal, ...(signal ? [signal] : [])];
  }

  #messages(findings: string[] = []): ModelMessage[] {
    const { earlier, text } = this.#question;
    const said = earlier.filter((turn) => turn.text.trim() !== "");
    return [
      ...said.map(({ role, text }) => ({ role, content: text })),
      { role: "user", content: withFindings(text, findings) },
    ];
  }

  async *#step(messages: ModelMessage[], tools?: StepRequest["tools"]): Events<Step> {
    const { chat, timeoutMs, memory } = this.#model;
    const { summary } = this.#question;
    const system = systemPrompt(this.#scope, { memory, summary, hasTools: tools !== undefined });
    const step = yield* modelStep(
      chat,
      { system, messages, tools, timeoutMs, signals: this.#signals },
      this.#filter,
    );
    this.#usage.input += step.usage.input;
    this.#usage.output += step.usage.output;
    if (step.cutShort) yield notice("cut-short", "The model stopped before the end of its reply.");
    return step;
  }

  async *fromSearch(input: SearchInput): Events {
    const { text, events } = await searchIn(this.#scope, "search", input);
    yield* events;
    yield* this.#step(this.#messages([text]));
  }

  async *searchingFirst(refusal?: ChatFault): Events {
    if (this.#scope.brains.length === 0) return void (yield* this.#step(this.#messages()));
    const message = "This model cannot call tools, so Acervo searched first.";
    yield notice("searched-first", refusal ? `${message} ${refusal.message}` : message);
    yield* this.fromSearch({ query: queryFor(this.#question) });
  }

  async *withTools(): Events {
    const toolbox = new Toolbox(this.#scope);
    const messages = this.#messages();
    for (let count = 0; count < MOST_STEPS && toolbox.offered() && !toolbox.overran; count++) {
      const { text, calls, said, refusal } = yield* this.#step(messages, toolbox.offered());
      if (calls.length === 0 && text.trim() !== "") return;
      if (refusal && count > 0) throw refusal;
      if (refusal) return yield* this.searchingFirst(refusal);
      if (calls.length === 0) break;
      const results: ToolResultPart[] = [];
      for (const { input, ...call } of calls) {
        requireRunning(this.#signals);
        const { text: value, events } = await toolbox.call(call.toolName, input);
        yield* events;
        results.push({ type: "tool-result", ...call, output: { type: "text", value } });
      }
      messages.push(said, { role: "tool", content: results });
    }
    if (toolbox.findings.length === 0) return yield* this.searchingFirst();
    // With no tool and no tool call in sight, a model can only answer.
    yield* this.#step(this.#messages(toolbox.findings));
  }

  done(): ReplyEvent {
    const { text, cited } = this.#filter;
    if (text === "") throw new ChatFault("gave an empty reply", "Try again, or use another model.");
    return { type: "done", text, citations: [...cited], usage: this.#usage };
  }
}

export async function* writeReply(scope: Scope, question: Question): Events {
  const { chat: settings } = await scope.session.workspace.settings();
  const chat = await chatModel(settings);
  for (const name of scope.withheld) {
    yield notice("brain-withheld", `The brain "${name}" was not used, as it is set to never.`);
  }
  const memory = await startingMemory(scope);
  const writer = new ReplyWriter(scope, question, { chat, memory, timeoutMs: settings.timeoutMs });
  if (question.search) yield* writer.fromSearch(question.search);
  else yield* settings.tools ? writer.withTools() : writer.searchingFirst();
  yield writer.done();
}
