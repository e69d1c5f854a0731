import { openHead, requireFitToShare } from "../../../core/access/chat-access.js";
import { operation } from "../../../core/access/operation.js";
import type { ChatMessage, ChatVersion } from "../../../core/formats/chat.js";
import {
  chatInput,
  removeDraft,
  settledMessages,
  writeHead,
  writeMessages,
} from "../../../core/formats/chat-files.js";
import { lineField } from "../../../core/workspace/input.js";
import { AcervoError } from "../../../errors.js";
import { chatWithId } from "./chats.js";
import { titleAfter } from "./title.js";
import { setAside, visibleVersions } from "./versions.js";

/** How many of the chat's messages come before this version. */
function placeOf({ after }: ChatVersion, messages: ChatMessage[], versions: ChatVersion[]): number {
  if (after === undefined) return 0;
  const position = messages.findIndex(({ id }) => id === after);
  if (position >= 0) return position + 1;
  const outer = versions.find((version) => version.messages.some(({ id }) => id === after));
  throw new AcervoError(
    "conflict",
    "That version follows a message that is no longer in the chat.",
    outer ? `Restore the version "${outer.id}" first.` : "Copy its text into a new message.",
  );
}

export const restoreVersion = operation({
  input: chatInput.extend({ version: lineField() }),
  access: { onlyPeople: "write", to: "write in a chat" },
  async run(session, { id, version: restored }) {
    const { workspace } = session;
    await openHead(session, id);
    await session.store.write(async ({ save }) => {
      const head = await openHead(session, id);
      const messages = await settledMessages(workspace, id);
      const versions = await visibleVersions(session, head);
      const version = versions.find((one) => one.id === restored);
      if (!version) {
        const hint = "Open the chat again: it may have been restored since.";
        throw new AcervoError("not_found", `The chat has no version "${restored}".`, hint);
      }
      const before = messages.slice(0, placeOf(version, messages, versions));
      const thread = [...before, ...version.messages];
      requireFitToShare(head, thread);
      const title = titleAfter(head, messages, thread);
      const removed = messages.slice(before.length);
      await save([
        writeHead({ ...head, title, updated: new Date().toISOString() }),
        writeMessages(id, thread),
        ...(await setAside(session, head, { before, removed, restored })),
        removeDraft(id),
      ]);
    });
    return chatWithId(session, id);
  },
});
