import { basename } from "node:path";
import type { Command } from "commander";
import type { Acervo, ErrorCode, OpenOptions } from "../../index.js";
import { unmarkDashedText } from "./dashed-text.js";
import type { Output } from "./output.js";
import { lastShown, type Printed, remember } from "./shown-versions.js";
import { invalid } from "./values.js";

export interface GlobalOptions {
  dir?: string;
  brain?: string[];
  as?: string;
  userId?: string;
  /** The folder of a connected client's bindings, which then name the workspace and the agent. */
  connection?: string;
}

/** Gives a named command its arguments, options and action. */
export type Define = (command: Command, cli: Cli) => void;

type Action = (...args: unknown[]) => Promise<void>;

const isPrinted = <Result extends object>(result: Result): result is Result & Printed =>
  ["ref", "brain", "status"].every((key) => key in result);

/** What a command is given: the global options, the workspace and the output. */
export class Cli {
  readonly output: Output;
  /** Set by a command that prints its result and yet did not wholly succeed. */
  failure: ErrorCode | undefined;
  /** Set by a command that is about the user whom --user-id names, and is not confined to them. */
  namesUser = false;
  readonly #options: () => GlobalOptions;
  #bound: GlobalOptions = {};

  constructor(output: Output, options: () => GlobalOptions) {
    this.output = output;
    this.#options = () => ({ ...unmarkDashedText(options()), ...this.#bound });
  }

  /** The connected client that runs the command. */
  get client(): string | undefined {
    const { connection } = this.#options();
    return connection && basename(connection);
  }

  /** Takes on that client's binding for a folder. False if it is not connected there. */
  async bind(cwd: string, event?: string): Promise<boolean> {
    const { connection } = this.#options();
    if (connection === undefined) return true;
    const bound = await (await import("../../calls/sdk/bound.js")).boundAt(connection, cwd, event);
    if (bound)
      this.#bound = {
        dir: bound.dir,
        as: bound.agent,
        ...(bound.brain && { brain: [bound.brain] }),
      };
    return bound !== undefined;
  }

  get dir(): string | undefined {
    return this.#options().dir;
  }

  get agent(): string | undefined {
    return this.#options().as ?? (process.env.ACERVO_AGENT || undefined);
  }

  get userId(): string | undefined {
    return this.#options().userId;
  }

  get brains(): string[] | undefined {
    return this.#options().brain;
  }

  get brain(): string | undefined {
    const [brain, another] = this.brains ?? [];
    if (another === undefined) return brain;
    throw invalid(
      "--brain was given more than once, and this command works in one brain.",
      "Name one brain. Only search takes several.",
    );
  }

  /** Whether there is a person to ask. */
  get interactive(): boolean {
    return Boolean(process.stdin.isTTY && process.stdout.isTTY) && !this.output.json;
  }

  /** Asks before an action such as "index 3 files". Where nobody can answer, that takes `--yes`. */
  async agrees(action: string): Promise<boolean> {
    if (!this.interactive) {
      throw invalid(`This would ${action}, so it needs --yes.`, "Add --yes if you are sure.");
    }
    const { confirm } = await import("./prompts.js");
    const agreed = await confirm(`${action.charAt(0).toUpperCase()}${action.slice(1)}?`);
    if (!agreed) this.output.print({}, () => "Nothing was done.");
    return agreed;
  }

  async withWorkspace(work: (acervo: Acervo) => Promise<void>, options: OpenOptions = {}) {
    const { open } = await import("../../index.js");
    const acervo = await open({
      dir: this.dir,
      agent: this.agent,
      brain: "brain" in options ? options.brain : this.brain,
      project: process.cwd(),
      create: false,
      watch: false,
      onProgress: (progress) => this.output.progress(progress),
      onWarning: (message) => this.output.warn(message),
      ...options,
    });
    try {
      await work(this.userId === undefined || this.namesUser ? acervo : acervo.user(this.userId));
    } finally {
      await acervo.close();
    }
  }

  /** Remembers what a person has been shown of these items. */
  showed(acervo: Acervo, items: Printed[]): void {
    if (this.agent === undefined && acervo.userId === undefined && items.length > 0)
      remember(acervo.dir, items);
  }

  /** The `seen` of a decision on these refs, or on any. */
  seen(acervo: Acervo, refs?: string[]): Record<string, string> {
    return this.agent === undefined ? lastShown(acervo.dir, refs) : {};
  }

  /** Makes a person's own change to an item. If they had read it as it was, they know it as it is. */
  async changing<Result extends object>(
    acervo: Acervo,
    ref: string,
    change: () => Promise<Result>,
  ) {
    const seen = this.seen(acervo, [ref]);
    const read = (one: string) => (one.startsWith("article:") ? acervo.articles : acervo).show(one);
    const known: string[] = [];
    for (const [one, version] of Object.entries(seen)) {
      // One that is gone was not the one meant, or the change will say so.
      const before = await read(one).catch(() => undefined);
      if (before && isPrinted(before) && before.version === version) known.push(one);
    }
    const result = await change();
    const now = isPrinted(result) && known.includes(result.ref) && (await read(result.ref));
    if (now && isPrinted(now)) this.showed(acervo, [now]);
    return result;
  }

  /** A commander action that is given the command's arguments, then its options. */
  action<Args extends unknown[]>(work: (...args: Args) => Promise<void>): Action {
    return (...args: unknown[]) => work(...(unmarkDashedText(args.slice(0, -1)) as Args));
  }

  /** The usual action: make one call to the SDK, and print its result. */
  call<Args extends unknown[], Result extends object>(
    work: (acervo: Acervo, ...args: Args) => Promise<Result>,
    render: (result: Result) => string,
  ): Action {
    return this.action((...args: Args) =>
      this.withWorkspace(async (acervo) => {
        const result = await work(acervo, ...args);
        this.output.print(result, render);
        if (isPrinted(result)) this.showed(acervo, [result]);
      }),
    );
  }
}
