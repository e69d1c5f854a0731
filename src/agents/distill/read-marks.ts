import { partitionFolder } from "../../core/access/history-scope.js";
import type { Session } from "../../core/access/session.js";
import { decodeText } from "../../text/decode.js";

// The pieces that a model has read, a key to a line. They lie with the project's chats, so they stay
// on the device and follow the workspace when it moves.

const pathOf = (partition: string) => `${partitionFolder(partition)}/distilled.txt`;

async function textOf({ workspace }: Session, partition: string): Promise<string> {
  const file = await workspace.device.engine.documents.read(pathOf(partition));
  return file ? decodeText(file.bytes) : "";
}

export const readMarks = async (session: Session, partition: string) =>
  new Set((await textOf(session, partition)).split(/\s+/));

export const markRead = (session: Session, partition: string, keys: string[]) =>
  session.device.write(async ({ save }) => {
    const content = `${await textOf(session, partition)}${keys.join("\n")}\n`;
    await save([{ kind: "write", path: pathOf(partition), content }]);
  });
