import { digest } from "../../text/digest.js";
import { memoize } from "../../text/memoize.js";
import type { MessageTraits } from "../../text/message-traits.js";
import type { NewPassage, PassageOwner } from "../passage-index.js";

// A slot is what filtering and scoring need to know of a passage: six integers, then two doubles.
export const SLOT_WORDS = 10;
const [ITEM, POSITION, LENGTH, FLAGS, ORDER] = [1, 2, 3, 4, 5];
const [AT, BRAIN] = [3, 4];
const [IN_FORCE, MESSAGE, ASKS, SPEAKS_OF_TIME, FIRST_HAND, IN_FILE] = [1, 2, 4, 8, 16, 32];
/** The flags' higher bits are a hash of the speaker's name. */
const SPEAKER_SHIFT = 6;

/** A name as 52 bits, so that slots have a fixed size and keep no deleted name. */
export const nameKey = (name: string) => Number.parseInt(digest(name).slice(0, 13), 16);

interface Slot {
  id: number;
  position: number;
  length: number;
  at: number;
  message: NewPassage["message"];
}

/** A window has no item, so all that goes by items passes over it. */
export function windowSlot(id: number, passage: number, start: number, at: number): Uint8Array {
  const ints = Int32Array.of(id, 0, passage, start, 0, 0, 0, 0, 0, 0);
  new Float64Array(ints.buffer)[AT] = at;
  return new Uint8Array(ints.buffer);
}

export function slotEncoder(owner: PassageOwner): (slot: Slot) => Uint8Array {
  const brain = nameKey(owner.brain);
  const order = nameKey(owner.path) % 2 ** 31;
  const speakerBits = memoize((name) => nameKey(name) << SPEAKER_SHIFT);
  return ({ id, position, length, at, message }) => {
    const flags =
      (owner.inForce ? IN_FORCE : 0) |
      (owner.isFile ? IN_FILE : 0) |
      (message ? MESSAGE | speakerBits(message.speaker) : 0) |
      (message?.asks ? ASKS : 0) |
      (message?.speaksOfTime ? SPEAKS_OF_TIME : 0) |
      (message?.isFirstHand ? FIRST_HAND : 0);
    const ints = Int32Array.of(id, owner.id, position, length, flags, order, 0, 0, 0, 0);
    new Float64Array(ints.buffer).set([at, brain], AT);
    return new Uint8Array(ints.buffer);
  };
}

/** Numbers the passages of these slots, and their items, from 1 up. Returns their former numbers. */
export function renumber(ints: Int32Array): { ids: Int32Array; items: number[] } {
  const ids = new Int32Array(ints.length / SLOT_WORDS).map((_, id) => ints[id * SLOT_WORDS] ?? 0);
  const places = new Map(Array.from(ids, (id, place) => [id, place]));
  const items = new Map([[0, 0]]);
  for (let row = SLOT_WORDS; row < ints.length; row += SLOT_WORDS) {
    const item = ints[row + ITEM] ?? 0;
    if (!items.has(item)) items.set(item, items.size);
    ints[row + ITEM] = items.get(item) ?? 0;
    if (item === 0) ints[row + POSITION] = places.get(ints[row + POSITION] ?? 0) ?? 0;
  }
  return { ids, items: [...items.keys()] };
}

/** Reads the slots of a mirror, by passage id. */
export class Slots {
  readonly size: number;
  readonly #ints: Int32Array;
  readonly #doubles: Float64Array;

  constructor(mirror: { size: number; ints: Int32Array }) {
    this.size = mirror.size;
    this.#ints = mirror.ints;
    this.#doubles = new Float64Array(mirror.ints.buffer);
  }

  /** 0 if there is no such passage. */
  item(id: number): number {
    return this.#ints[id * SLOT_WORDS + ITEM] ?? 0;
  }

  position(id: number): number {
    return this.#ints[id * SLOT_WORDS + POSITION] ?? 0;
  }

  /** The passage that this is a window of, or 0. */
  windowOf(id: number): number {
    return this.item(id) === 0 ? this.position(id) : 0;
  }

  windowStart(id: number): number {
    return this.length(id);
  }

  length(id: number): number {
    return this.#ints[id * SLOT_WORDS + LENGTH] ?? 0;
  }

  inForce(id: number): boolean {
    return ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) & IN_FORCE) !== 0;
  }

  isMessage(id: number): boolean {
    return ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) & MESSAGE) !== 0;
  }

  isInFile(id: number): boolean {
    return ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) & IN_FILE) !== 0;
  }

  /** The same for all messages of one speaker, and 0 for any other passage. */
  speaker(id: number): number {
    return this.isMessage(id)
      ? 1 + ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) >>> SPEAKER_SHIFT)
      : 0;
  }

  traits(id: number): MessageTraits {
    const flags = this.#ints[id * SLOT_WORDS + FLAGS] ?? 0;
    return {
      asks: (flags & ASKS) !== 0,
      speaksOfTime: (flags & SPEAKS_OF_TIME) !== 0,
      isFirstHand: (flags & FIRST_HAND) !== 0,
    };
  }

  /** A hash of its file's path, which unlike an id is the same in a rebuilt index. */
  order(id: number): number {
    return this.#ints[id * SLOT_WORDS + ORDER] ?? 0;
  }

  at(id: number): number {
    return this.#doubles[(id * SLOT_WORDS) / 2 + AT] ?? 0;
  }

  brain(id: number): number {
    return this.#doubles[(id * SLOT_WORDS) / 2 + BRAIN] ?? 0;
  }

  /** Newest first. Within a file, later messages and earlier chunks come first. */
  readonly compare = (a: number, b: number): number =>
    this.at(b) - this.at(a) ||
    this.order(a) - this.order(b) ||
    (this.position(a) - this.position(b)) * (this.isMessage(a) ? -1 : 1);
}
