const POLL_MS = 300;

/** Tells listeners when `mark` gives another value. It polls only while there is a listener. */
export class ChangePoll {
  readonly #listeners = new Set<() => void>();
  readonly #mark: () => string;
  #timer: NodeJS.Timeout | undefined;
  #last = "";

  constructor(mark: () => string) {
    this.#mark = mark;
  }

  add(listener: () => void): () => void {
    if (this.#listeners.size === 0) {
      this.#last = this.#read();
      this.#timer = setInterval(() => this.#check(), POLL_MS).unref();
    }
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.close();
    };
  }

  close(): void {
    this.#listeners.clear();
    clearInterval(this.#timer);
  }

  /** A failure counts as a change: listeners then read again, and it is reported to them. */
  #read(): string {
    try {
      return this.#mark();
    } catch (error) {
      return String(error);
    }
  }

  #check(): void {
    const mark = this.#read();
    if (mark === this.#last) return;
    this.#last = mark;
    for (const listener of this.#listeners) listener();
  }
}
