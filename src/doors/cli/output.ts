import type { AcervoError, Progress } from "../../index.js";
import { mapStrings } from "./map-strings.js";
import { ProgressMeter } from "./progress-meter.js";
import { styleFor } from "./render/style.js";

export interface Streams {
  out(text: string): void;
  err(text: string): void;
}

// Control characters but for tab and line feed, and those that reorder the text around them.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text that a terminal shows and does not obey. */
export const harmless = (text: string) => text.replaceAll("\r\n", "\n").replace(UNSAFE, "\ufffd");

function toJson(value: unknown): string {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0).replace(UNSAFE, escaped)}\n`;
}

/** Results go to stdout, and warnings, progress and errors to stderr. */
export class Output {
  readonly json: boolean;
  readonly #streams: Streams;
  readonly #warned = new Set<string>();
  readonly #meter: ProgressMeter;
  #printed = false;

  constructor(streams: Streams, json: boolean) {
    this.json = json;
    this.#streams = streams;
    this.#meter = new ProgressMeter(streams.err);
  }

  /** `render` only ever sees a harmless copy, so no stored text can reach the terminal raw. */
  print<Result extends object>(result: Result, render: (result: Result) => string): void {
    this.#meter.clear();
    if ("warnings" in result && Array.isArray(result.warnings)) {
      for (const warning of result.warnings) this.warn(String(warning));
    }
    this.#printed = true;
    this.#streams.out(this.json ? toJson(result) : `${render(mapStrings(result, harmless))}\n`);
  }

  /** A piece of a reply, as it arrives. With `--json` only the final result is printed. */
  stream(text: string): void {
    this.#meter.clear();
    if (!this.json) this.#streams.out(harmless(text));
  }

  /** A line about the work, which is no part of its result. */
  aside(text: string): void {
    this.#meter.clear();
    if (!this.json) this.#streams.err(`${styleFor("stderr").dim(harmless(text))}\n`);
  }

  /** For a command that goes on running: one line of JSON for programs, and words for people. */
  announce(result: object, words: string): void {
    this.#printed = true;
    this.#streams.out(`${JSON.stringify(result)}\n`);
    this.#streams.err(`${harmless(words)}\n`);
  }

  progress(progress: Progress): void {
    this.#meter.show({ ...progress, task: harmless(progress.task) });
  }

  warn(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.#meter.clear();
    this.#streams.err(`${styleFor("stderr").yellow("Warning:")} ${harmless(message)}\n`);
  }

  fail({ code, message, hint }: AcervoError): void {
    this.#meter.clear();
    if (this.json && !this.#printed) {
      this.#streams.out(toJson({ error: { code, message, hint } }));
      return;
    }
    const { red, dim } = styleFor("stderr");
    this.#streams.err(`${red("Error:")} ${harmless(message)}\n${dim(harmless(hint))}\n`);
  }
}
