import type { Workspace } from "../../core/workspace/workspace.js";
import { chatEndpoint, chatState } from "../../models/chat-settings.js";
import {
  clientCommands,
  type HeadlessClient,
  headlessClients,
} from "../../models/client-commands.js";
import { readState } from "./state.js";

/** The model that reads chats. */
export interface Reader {
  client?: HeadlessClient;
  /** Who gets the chats, in words for a person. */
  provider: string;
  /** The same, exactly. Consent is given to this, and lapses when it changes. */
  recipient: string;
}

export const headlessClient = (name: string | undefined) =>
  headlessClients.find((client) => client === name);

export function clientReader(client: HeadlessClient): Reader {
  const { provider, name } = clientCommands[client];
  return { client, provider: `${provider}, through \`${name}\``, recipient: client };
}

/** The chosen client's command, or else the workspace's chat model. Undefined if there is neither. */
export async function readerOf(
  workspace: Workspace,
  { client: chosen } = readState(workspace, "choices"),
): Promise<Reader | undefined> {
  const client = headlessClient(chosen);
  if (client) return clientReader(client);
  const { chat } = await workspace.settings();
  if (chatState(chat).state !== "ready") return undefined;
  const { provider, model, url, host, keyEnv } = chatEndpoint(chat);
  // A gateway passes text on to whichever provider has the model.
  const recipient = JSON.stringify([provider, url, model, keyEnv]);
  return { provider: `${model} at ${host}`, recipient };
}

/** Whether the person has agreed that chats go, as they end, to the reader that there is now. */
export async function hasConsent(workspace: Workspace): Promise<boolean> {
  const choices = readState(workspace, "choices");
  if (choices.consent === undefined) return false;
  return choices.consent === (await readerOf(workspace, choices))?.recipient;
}
