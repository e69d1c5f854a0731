import { digest } from "../../text/digest.js";
import type { PassageOwner } from "../passage-index.js";

// A slot is what filtering and scoring need to know of a passage: six integers, then two doubles.
export const SLOT_WORDS = 10;
const [ITEM, POSITION, LENGTH, FLAGS, ORDER] = [1, 2, 3, 4, 5];
const [AT, BRAIN] = [3, 4];
const [IN_FORCE, MESSAGE] = [1, 2];

/** A name as 52 bits, so that slots have a fixed size and keep no deleted name. */
export const nameKey = (name: string) => Number.parseInt(digest(name).slice(0, 13), 16);

interface Slot {
  id: number;
  position: number;
  length: number;
  at: number;
  isMessage: boolean;
}

export function slotEncoder(owner: PassageOwner): (slot: Slot) => Uint8Array {
  const brain = nameKey(owner.brain);
  const order = nameKey(owner.path) % 2 ** 31;
  return ({ id, position, length, at, isMessage }) => {
    const flags = (owner.inForce ? IN_FORCE : 0) | (isMessage ? MESSAGE : 0);
    const ints = Int32Array.of(id, owner.id, position, length, flags, order, 0, 0, 0, 0);
    new Float64Array(ints.buffer).set([at, brain], AT);
    return new Uint8Array(ints.buffer);
  };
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

  length(id: number): number {
    return this.#ints[id * SLOT_WORDS + LENGTH] ?? 0;
  }

  inForce(id: number): boolean {
    return ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) & IN_FORCE) !== 0;
  }

  isMessage(id: number): boolean {
    return ((this.#ints[id * SLOT_WORDS + FLAGS] ?? 0) & MESSAGE) !== 0;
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
