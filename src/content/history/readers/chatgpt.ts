import {
  isJson,
  type Json,
  objectOf,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";
import { withoutMarks } from "./chatgpt-marks.js";

const sentAt = (node: unknown) => timeOf(objectOf(objectOf(node).message).create_time) ?? 0;

/** The branch that was on screen, oldest first. Edited and regenerated turns are left out. */
function branchOf(nodes: Map<string, unknown>, current: string | undefined): [string, Json][] {
  const newest = () => [...nodes].sort(([, a], [, b]) => sentAt(a) - sentAt(b)).at(-1)?.[0];
  const branch = new Map<string, Json>();
  let id = current !== undefined && nodes.has(current) ? current : newest();
  while (id !== undefined && !branch.has(id)) {
    const node = objectOf(nodes.get(id));
    branch.set(id, objectOf(node.message));
    id = stringOf(node.parent);
  }
  return [...branch].reverse();
}

export const chatgpt: Reader = {
  app: "chatgpt",
  places: () => [],
  recognises: (entry) => isJson(entry.mapping),
  wholeChats: true,
  begin: (chat) => (entry) => {
    chat.id = stringOf(entry.conversation_id) ?? stringOf(entry.id);
    chat.title = stringOf(entry.title);
    chat.started = timeOf(entry.create_time);
    const nodes = new Map(Object.entries(objectOf(entry.mapping)));
    for (const [id, message] of branchOf(nodes, stringOf(entry.current_node))) {
      const speaker = objectOf(message.author).role;
      const isHidden = objectOf(message.metadata).is_visually_hidden_from_conversation;
      const isForTool = (message.recipient ?? "all") !== "all";
      if ((speaker !== "user" && speaker !== "assistant") || isHidden || isForTool) continue;
      const text = withoutMarks(textsOf(objectOf(message.content).parts).join("\n\n"));
      chat.messages.push({ id, speaker, at: timeOf(message.create_time), text });
    }
  },
};
