import { addClaims } from "../../content/records/add-claim.js";
import type { Session } from "../../core/access/session.js";
import { holdsQuote } from "../../core/items/gist.js";
import type { Message } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import { isUser } from "../../search/speakers.js";
import { fold } from "../../text/fold.js";
import { REDACTED } from "../../text/secrets/values.js";
import type { Said } from "../distill/user.js";
import { kindOf, statementsIn } from "./statements.js";
import type { Learned } from "./user-conversation.js";

const words = (list: string) =>
  list
    .trim()
    .split(/\s*,\s*/)
    .join("|");

/** People tell an application of themselves, which they seldom do in the chats that the classifier knows. */
const OF_THEMSELVES = new RegExp(
  `(^|[,;:!.] |\\b(and|but|y|pero) )(${words(`
    i( a|)m, i('| ha|)ve (a|an|two|three|got|been|moved|no), i was born, call me, my \\w+( \\w+)? (is|are|has|lives),
    (i|we) (\\w+ly |also |now |just |still )?(live|work|study|speak|own|drive|prefer|like|love|hate|enjoy|avoid|moved|always|never|usually|no longer),
    i (dont|do not|cant|cannot) (eat|drink|like|drive|stand|have),
    (no |ya no |ahora )?(soy|vivo|trabajo|estudio|hablo|tengo|prefiero|odio|como|bebo), (no )?me (llamo|gustan?|encantan?|mude),
    mi \\w+ (es|se llama|tiene|vive)`)})\\b`,
);
/** What holds only for this chat. */
const PASSING = new RegExp(
  `\\b(${words(`
    i( a|)m (\\w+ing|not sure|sorry|here|back|done|fine|good|ok|okay|afraid|curious|confused|bored|tired|hungry|glad),
    (a|one|another|una) (quick )?(question|problem|idea|pregunta|duda), my (question|point|problem|guess),
    (like|love|prefer|hate) (it|that|this|to know), tengo (que|hambre|sueno), today, tonight, right now, hoy`)})\\b`,
);

function isOfThemselves(sentence: string): boolean {
  const plain = fold(sentence).replace(/['’]/g, "");
  return OF_THEMSELVES.test(plain) && !PASSING.test(plain);
}

async function stated({ workspace }: Session, messages: Message[]): Promise<Said[]> {
  const own = messages.filter(({ speaker }) => isUser(speaker));
  const texts = own.map(({ text }) => text);
  return (await statementsIn(workspace, texts, isOfThemselves)).flatMap((text) => {
    const message = own.findLast((one) => holdsQuote(one, text));
    return message ? { text, quote: text, message } : [];
  });
}

/** Keeps what an end user's new messages say of them. Each memory cites its message. */
export async function learnFrom(
  session: Session,
  conversation: string,
  messages: Message[],
  distill: boolean,
): Promise<Learned> {
  const read = distill
    ? await (await import("../distill/user.js")).distillUser(session, messages)
    : undefined;
  const said = [...(read?.said ?? []), ...(await stated(session, read?.unread ?? messages))];
  const claims = said
    .filter(({ text }) => !text.includes(REDACTED))
    .map(({ text, quote, message }) => ({
      text,
      kind: kindOf(text),
      observed: message.at,
      evidence: [{ ref: `msg:${idOf(conversation)}/${message.id}`, quote }],
    }));
  const saved = claims.length > 0 ? await addClaims(session, "memory", claims) : [];
  const captured = saved
    .filter(({ duplicate }) => !duplicate)
    .map(({ ref, text }) => ({ ref, text }));
  return { captured, ...(read?.warnings.length && { warnings: read.warnings }) };
}
