import { wrapLanguageModel } from "ai";
import type { Workspace } from "../../core/workspace/workspace.js";
import { ChatFault, type ChatModel } from "../../models/chat-model.js";
import { textOf } from "../../models/client-model.js";
import { today } from "../../text/dates/time-zone.js";
import { estimateTokens } from "../../text/tokens.js";
import { REPLY_TOKENS } from "./prompt.js";
import { dailyCap } from "./settings.js";
import { writeState } from "./state.js";

export class CapReached extends ChatFault {
  constructor() {
    super("has too little left of today's cap", "It goes on tomorrow.");
  }
}

function spend(workspace: Workspace, tokens: number): void {
  const used = dailyCap(workspace).usedToday + tokens;
  writeState(workspace, "usage", { day: today(undefined), tokens: Math.max(0, used) });
}

/** The model, refusing a request that would pass the daily cap. Only the holder of the lease may use it. */
export function capped(workspace: Workspace, chat: ChatModel): ChatModel {
  const model = wrapLanguageModel({
    model: chat.model,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ params, doGenerate }) {
        const estimate = estimateTokens(textOf(params.prompt)) + REPLY_TOKENS;
        const { dailyTokens, usedToday } = dailyCap(workspace);
        if (usedToday + estimate > dailyTokens) throw new CapReached();
        // Counted first, as a request that is cut off may be billed all the same.
        spend(workspace, estimate);
        try {
          const result = await doGenerate();
          const { inputTokens, outputTokens } = result.usage;
          const counted = (inputTokens.total ?? 0) + (outputTokens.total ?? 0);
          if (counted > 0) spend(workspace, counted - estimate);
          return result;
        } catch (error) {
          if (!params.abortSignal?.aborted) spend(workspace, -estimate);
          throw error;
        }
      },
    },
  });
  const fault = (error: unknown) => (error instanceof CapReached ? error : chat.fault(error));
  return { name: chat.name, model, fault };
}
