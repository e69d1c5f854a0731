export interface Memory {
  id: string;
  folder: string;
  text: string;
  entities: { name: string; type?: string | undefined }[];
  relationships: { source: string; target: string; type: string }[];
}

/** What a right proposal is about: names, refs, or for a split each part's refs. */
export interface Planted {
  kind: string;
  parts: string[][];
}

/** A generated brain, and the truth about it. */
export class World {
  readonly memories: Memory[] = [];
  readonly planted: Planted[] = [];
  readonly #words = new Set<string>();
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 2654435761) >>> 0;
  }

  random(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  between = (low: number, high: number) => low + Math.floor(this.random() * (high - low + 1));

  some<T>(list: T[], count: number): T[] {
    const rest = [...list];
    return Array.from({ length: count }).flatMap(() =>
      rest.splice(this.between(0, rest.length - 1), 1),
    );
  }

  /** A new capitalised word. Nothing keeps it from being close to another by chance. */
  word(): string {
    const letter = (from: string) => from.charAt(this.between(0, from.length - 1));
    const syllable = () => letter("bcdfghklmnprstvz") + letter("aeiou");
    const word = Array.from({ length: 4 }, syllable).join("") + letter("knrtx");
    if (this.#words.has(word)) return this.word();
    this.#words.add(word);
    return word.charAt(0).toUpperCase() + word.slice(1);
  }

  words = (count: number) => Array.from({ length: count }, () => this.word());

  /** A memory about one entity and its relationships. Returns its ref. */
  say(folder: string, name?: string, { to = [] as string[], type = "", text = "" } = {}): string {
    const id = `m${this.memories.length.toString(36).padStart(9, "0")}`;
    this.memories.push({
      id,
      folder,
      text: text || `Entry ${this.memories.length} is about ${name}.`,
      entities: name ? [{ name, type: type || undefined }] : [],
      relationships: name ? to.map((target) => ({ source: name, target, type: "USES" })) : [],
    });
    return `memory:${id}`;
  }

  /** New entities, each pair related by this chance. */
  cluster(folder: string, size: number, density: number) {
    const names = this.words(size);
    const refs = names.map((name, at) => {
      const to = names.slice(0, at).filter(() => this.random() < density);
      return this.say(folder, name, { to });
    });
    return { folder, names, refs };
  }

  /** A record at the top, which has no say in where its entities are filed. */
  relate = (name: string, to: string[]) => this.say("", name, { to });

  plant = (kind: string, ...parts: string[][]) => this.planted.push({ kind, parts });
}
