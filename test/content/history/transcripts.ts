export const jsonl = (lines) => `${lines.map((line) => JSON.stringify(line)).join("\n")}\n`;

/** A Claude Code transcript. Each turn is a type, its content and any further fields. */
export const claudeChat = (cwd, turns, sessionId = "s1") =>
  jsonl(
    turns.map(([type, content, more], place) => ({
      type,
      uuid: `m${place}`,
      sessionId,
      cwd,
      timestamp: new Date(Date.UTC(2026, 2, 16, 9, place)).toISOString(),
      message: { role: type, content },
      ...more,
    })),
  );

export function chatgptChat(id, question) {
  const node = (parent, role, text, more = {}) => ({
    parent,
    message: { author: { role }, create_time: 1.7e9, content: { parts: [text] }, ...more },
  });
  const mapping = {
    a: node(null, "user", question),
    dropped: node("a", "assistant", "A first try"),
    call: node("a", "assistant", "search()", { recipient: "browser" }),
    b: node("call", "assistant", "In Lisbon【3†source】."),
  };
  return { id, title: "Trip", current_node: "b", mapping };
}

export async function turnsOf(acervo, ref) {
  const { messages } = await acervo.history.show(ref);
  return messages.map(({ speaker, text }) => `${speaker}: ${text}`);
}

export function claudeAiChat(uuid) {
  const created_at = "2026-05-01T10:00:00.000000Z";
  const placeholder = "```\nThis block is not supported on your current device yet.\n```\n";
  const content = [
    { type: "thinking", thinking: "Hm" },
    { type: "tool_use", name: "web_search" },
    { type: "text", text: "8080." },
  ];
  const chat_messages = [
    { uuid: "m0", sender: "human", text: "Which port?", content: [], created_at },
    { uuid: "m1", sender: "assistant", text: `Hm\n${placeholder}8080.`, content, created_at },
  ];
  return { uuid, name: "Ports", created_at, chat_messages };
}
