import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { searchedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { brainsField } from "../../core/workspace/input.js";
import { toAcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { searchModes } from "../../search/search-input.js";
import type { Lookup, ReplyEvent, Usage } from "./events.js";
import { writeReply } from "./reply-writer.js";
import { scopeOf } from "./scope.js";
import { MOST_HITS } from "./tools.js";

const askInput = z.strictObject({
  question: z.string().trim().min(1).max(limits.queryLength),
  /** Of the one search to answer from (default: hybrid). In `agent` the model does the looking. */
  mode: z.enum([...searchModes, "agent"]).optional(),
  /** As in a search. In `agent` mode, naming just one lets the model save to it. */
  brains: brainsField.optional(),
  /** How many hits that one search gives. */
  limit: z.int().min(1).max(MOST_HITS).optional(),
});

export type AskOptions = Omit<z.input<typeof askInput>, "question">;

type Without<Type extends ReplyEvent["type"]> = Omit<Extract<ReplyEvent, { type: Type }>, "type">;

export interface Answer {
  text: string;
  /** The refs in the text, each of which exists. */
  citations: string[];
  lookups: Lookup[];
  saved: Without<"saved">[];
  notices: Without<"notice">[];
  usage: Usage;
}

async function* answering(session: Session, input: z.output<typeof askInput>) {
  const { question, mode, limit, brains: given = [] } = input;
  try {
    const { brains, withheld } = await searchedBrains(session, given);
    const isOneNamed = given.length === 1 || (given.length === 0 && session.brain !== undefined);
    const own = isOneNamed ? await searchedBrains(session, given, true) : undefined;
    const scope = scopeOf(session, { brains, withheld, home: own?.brains[0] });
    const query = mode === "recall" ? undefined : question;
    const search = mode === "agent" ? undefined : { query, mode, limit };
    yield* writeReply(scope, { earlier: [], text: question, search });
  } catch (error) {
    throw toAcervoError(error);
  }
}

export const streamAnswer = operation({
  input: askInput,
  access: { agentsToo: "read" },
  run: async (session, input): Promise<AsyncIterable<ReplyEvent>> => answering(session, input),
});

export const answer = operation({
  input: askInput,
  access: { agentsToo: "read" },
  async run(session, input): Promise<Answer> {
    const usage = { input: 0, output: 0 };
    const whole: Answer = { text: "", citations: [], lookups: [], saved: [], notices: [], usage };
    for await (const event of answering(session, input)) {
      if (event.type === "lookup") whole.lookups.push(event.lookup);
      else if (event.type === "notice") whole.notices.push(untyped(event));
      else if (event.type === "saved") whole.saved.push(untyped(event));
      else if (event.type === "done") Object.assign(whole, untyped(event));
    }
    return whole;
  },
});

const untyped = <Event extends ReplyEvent>({ type: _, ...fields }: Event) => fields;
