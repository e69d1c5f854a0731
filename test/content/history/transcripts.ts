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
