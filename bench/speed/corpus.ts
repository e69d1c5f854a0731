import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** As much of `speaker: text` as Acervo embeds, so that a passage's vector stands for all of it. */
const PASSAGE_LENGTH = 640;
const START = Date.UTC(2023, 0, 1);
const MINUTE = 60_000;
const SETS = ["locomo", "longmemeval"];

interface Said {
  speaker: string;
  text: string;
}

interface Case {
  conversations: { messages: Said[] }[];
  questions: { text: string }[];
}

export interface Passage extends Said {
  /** The real messages that it was spliced from. Absent if it is one itself. */
  parents?: [number, number];
}

export const embeddedText = ({ speaker, text }: Said) =>
  `${speaker}: ${text}`.slice(0, PASSAGE_LENGTH);

/** Passage number `index` is said this many minutes after the first. */
export const timeOf = (index: number) => new Date(START + index * MINUTE).toISOString();

function readSet(data: string, name: string): Case[] {
  const lines = gunzipSync(readFileSync(join(data, "memory", `${name}.jsonl.gz`))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const middleOf = (text: string) => Math.max(0, text.indexOf(" ", text.length / 2));

/** The distinct messages of the memory sets, then as many splices of two of them as are asked for. */
export class Corpus {
  readonly messages: Said[];
  readonly #questions: string[][];

  constructor(data: string) {
    const sets = SETS.map((name) => readSet(data, name));
    const distinct = new Map<string, Said>();
    for (const { conversations } of sets.flat()) {
      for (const said of conversations.flatMap(({ messages }) => messages)) {
        const text = said.text.slice(0, PASSAGE_LENGTH - said.speaker.length - ": ".length);
        if (text.trim()) distinct.set(embeddedText(said), { speaker: said.speaker, text });
      }
    }
    this.messages = [...distinct.values()];
    this.#questions = sets.map((cases) => cases.flatMap((one) => one.questions.map((q) => q.text)));
  }

  /** Real questions, taken in turn from each set and evenly from all of it. */
  questions(count: number): string[] {
    return Array.from({ length: count }, (_, place) => {
      const set = this.#questions[place % SETS.length] ?? [];
      return set[Math.floor((place / count) * set.length)] ?? "";
    });
  }

  passage(index: number): Passage {
    const total = this.messages.length;
    const [round, first] = [Math.floor(index / total), index % total];
    const head = this.#message(first);
    if (round === 0) return head;
    const second = (first * 7919 + round * 104_729) % total;
    const tail = this.#message(second).text;
    const text = head.text.slice(0, middleOf(head.text)) + tail.slice(middleOf(tail));
    return { speaker: head.speaker, text, parents: [first, second] };
  }

  /** The passages from number `from` on, as one conversation. */
  conversation(from: number, count: number) {
    const messages = Array.from({ length: count }, (_, place) => {
      const { speaker, text } = this.passage(from + place);
      return { id: String(from + place), speaker, at: timeOf(from + place), text };
    });
    return { id: `c${from}`, messages };
  }

  #message(index: number): Said {
    const said = this.messages[index];
    if (!said) throw new Error("The memory sets hold no messages.");
    return said;
  }
}
