import type { Progress } from "../../index.js";

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const PLAIN_LINE_MS = 5000;
const ERASE_LINE = "\r\x1b[2K";

/** A bar that redraws itself on a terminal, and a plain line now and then elsewhere. */
export class ProgressMeter {
  readonly #write: (text: string) => void;
  readonly #shownAt = new Map<string, number>();
  #drawn = false;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  show(progress: Progress): void {
    const onTerminal = process.stderr.isTTY && process.env.TERM !== "dumb";
    const { task, done, total } = progress;
    const last = this.#shownAt.get(task);
    if (done >= total) {
      this.#shownAt.delete(task);
      if (onTerminal) this.clear();
      else if (last !== undefined) this.#write(`${task}: ${amount(progress)}\n`);
      return;
    }
    if (last !== undefined && Date.now() - last < (onTerminal ? REDRAW_MS : PLAIN_LINE_MS)) return;
    this.#shownAt.set(task, Date.now());
    if (onTerminal) this.#draw(progress);
    else this.#write(`${task}: ${amount(progress)}\n`);
  }

  clear(): void {
    if (this.#drawn) this.#write(ERASE_LINE);
    this.#drawn = false;
  }

  #draw(progress: Progress): void {
    const share = Math.max(0, progress.done / progress.total);
    const bar = "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    const meter = ` ${bar} ${Math.floor(share * 100)}%  ${amount(progress)}`;
    // A line that wraps cannot be erased.
    const room = (process.stderr.columns || 80) - 1;
    const task = progress.task.slice(0, Math.max(12, room - meter.length));
    this.#write(ERASE_LINE + `${task}${meter}`.slice(0, room));
    this.#drawn = true;
  }
}

function amount({ done, total, unit }: Progress): string {
  if (unit === "items") return `${done} of ${total}`;
  return `${(done / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
}
