import { AcervoError } from "../../errors.js";
import type { Acervo } from "../../index.js";

export interface ToolkitOptions {
  /** The agent that the model acts as. Needed unless the workspace was opened as one, or is one user's. */
  agent?: string | undefined;
  /** Told when a call cannot be added to the log. By default, `process.emitWarning`. */
  onWarning?: ((message: string) => void) | undefined;
}

export const warnerOf = ({ onWarning }: ToolkitOptions) =>
  onWarning ?? ((message: string) => process.emitWarning(message));

/** A model never gets the person's powers, whoever opened the workspace. */
export function actingAgent(acervo: Acervo, { agent }: ToolkitOptions): Acervo {
  if (typeof acervo?.as !== "function") {
    throw new AcervoError(
      "invalid_input",
      "The first argument is not an open workspace.",
      "Pass the result of `await open()`.",
    );
  }
  if (agent !== undefined && agent !== acervo.agent) return acervo.as(agent);
  if (acervo.agent !== undefined) return acervo;
  if (acervo.userId !== undefined) return acervo.as("assistant");
  throw new AcervoError(
    "invalid_input",
    "These tools act as an agent, and none is named.",
    'Pass { agent: "name" }, here or to open().',
  );
}
