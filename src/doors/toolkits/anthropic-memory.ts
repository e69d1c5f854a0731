import { loggedCall } from "../../calls/sdk/logged-call.js";
import type { Acervo, MemoryCommand } from "../../index.js";
import { actingAgent, type ToolkitOptions, warnerOf } from "./acting-agent.js";

export type { MemoryCommand, ToolkitOptions };

/** Fits `MemoryToolHandlers` of `@anthropic-ai/sdk`, which Acervo itself does not need. */
export type MemoryHandlers = Record<
  MemoryCommand["command"],
  (command: MemoryCommand) => Promise<string>
>;

/**
 * A backend for Anthropic's memory tool, to pass to `betaMemoryTool`. A handler resolves to the
 * text of the tool result, or throws an `AcervoError` whose message is written for the model.
 */
export function memoryHandlers(acervo: Acervo, options: ToolkitOptions = {}): MemoryHandlers {
  const agent = actingAgent(acervo, options);
  const warn = warnerOf(options);
  let last: Promise<unknown> = Promise.resolve();

  // The SDK starts the calls of one turn together, and a later one may build on an earlier one.
  const inTurn = (name: string) => (command: MemoryCommand) => {
    const run = async () => (await agent.memoryFiles.run(command)).text;
    const result = last.then(() => loggedCall(agent, `memory.${name}`, run, warn));
    last = Promise.allSettled([result]);
    return result;
  };

  return {
    view: inTurn("view"),
    create: inTurn("create"),
    str_replace: inTurn("str_replace"),
    insert: inTurn("insert"),
    delete: inTurn("delete"),
    rename: inTurn("rename"),
  };
}
