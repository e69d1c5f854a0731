import { requireDevice } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";
import { AcervoError } from "../../errors.js";
import { headlessClients } from "../../models/client-commands.js";
import { clientReader, headlessClient } from "./reader.js";
import { describeDistilling } from "./settings.js";

/** What `connect` can offer: this client's own command as the reader of chats. Throws if that is `wanted` and cannot be. */
export async function offerOf(session: Session, name: string, wanted: boolean) {
  if (wanted) requireDevice(session);
  const client = headlessClient(name);
  if (wanted && !client) {
    throw new AcervoError(
      "invalid_input",
      `${name} has no command that can read chats.`,
      `These have one: ${headlessClients.join(", ")}. Nothing was changed.`,
    );
  }
  if (!client || !session.mayUseDevice) return undefined;
  const now = await describeDistilling(session.workspace);
  const on = now.auto === "on" && now.client === client;
  return { client, provider: clientReader(client).provider, on };
}
