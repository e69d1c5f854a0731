import type { MemoryCommand } from "../memory-files/command.js";
import type { Session } from "../workspace/session.js";

export function memoryFilesApi(session: Session) {
  return {
    memoryFiles: {
      /** Runs a command of Anthropic's memory tool on the calling agent's own store. */
      run: async (command: MemoryCommand) =>
        (await import("../memory-files/run-command.js")).runMemoryCommand(session, command),
    },
  };
}
