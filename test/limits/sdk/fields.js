const text = (length) => "a".repeat(length);
const message = { speaker: "Kai", text: "a" };

/** For each limit, a call whose input has the size `over`. */
const calls = {
  recordBytes: (acervo, over) => acervo.memories.add({ text: text(over) }),
  "recordBytes, of a payload": (acervo, over) =>
    acervo.actions.propose({ kind: "send", reason: "a", payload: text(over - 2) }),
  noteBytes: (acervo, over) => acervo.notes.add({ title: "T", text: text(over) }),
  messageBytes: (acervo, over) =>
    acervo.conversations.add({ id: "s", messages: [{ ...message, text: text(over) }] }),
  messagesPerCall: (acervo, over) =>
    acervo.conversations.add({ id: "s", messages: Array(over).fill(message) }),
  recordsPerCall: (acervo, over) => acervo.memories.addMany(Array(over).fill({ text: "a" })),
  userIdLength: async (acervo, over) => acervo.user(text(over)).memories.list(),
  conversationBytes(acervo, over) {
    const messages = Array(200).fill({ ...message, text: text(Math.ceil(over / 200)) });
    return acervo.conversations.add({ id: "s", messages });
  },
  crawlPages: (acervo, over) => acervo.kb.crawl("docs", "not an address", { maxPages: over }),
  crawlDepth: (acervo, over) => acervo.kb.crawl("docs", "not an address", { maxDepth: over }),
  titleLength: (acervo, over) => acervo.memories.add({ text: "a", title: text(over) }),
  nameLength: (acervo, over) => acervo.memories.add({ text: "a", tags: [text(over)] }),
  brainNameLength: (acervo, over) => acervo.brains.create(text(over)),
  categoryLevels: (acervo, over) => acervo.memories.add({ text: "a", category: "a/".repeat(over) }),
  categoryBytes: (acervo, over) => acervo.memories.add({ text: "a", category: text(over) }),
  refLength: (acervo, over) => acervo.memories.show(text(over)),
  quoteLength: (acervo, over) => acervo.memories.add({ text: "a", quote: text(over) }),
  "quoteLength, of a reason": (acervo, over) =>
    acervo.memories.reject("memory:a", { reason: text(over) }),
  queryLength: (acervo, over) => acervo.search({ query: text(over) }),
  ...Object.fromEntries(
    ["tags", "links", "evidence", "entities", "relationships"].map((field) => [
      `listLength, of ${field}`,
      (acervo, over) => {
        const entry = field === "relationships" ? { source: "a", target: "b", type: "c" } : "a";
        return acervo.memories.add({ text: "a", [field]: Array(over).fill(entry) });
      },
    ]),
  ),
  hits: (acervo, over) => acervo.search({ query: "a", limit: over }),
  contextTokens: (acervo, over) => acervo.context({ budget: over }),
  stepLength: (acervo, over) => acervo.runs.start({ agent: "bot", title: text(over) }),
  "stepLength, of a step": (acervo, over) => acervo.runs.step("run:a", { summary: text(over) }),
  "stepLength, of an error": (acervo, over) =>
    acervo.runs.step("run:a", { summary: "a", error: text(over) }),
  "stepLength, of a reason": (acervo, over) => acervo.runs.reject("run:a", { reason: text(over) }),
  lessonLength: (acervo, over) => acervo.runs.reject("run:a", { reason: "a", lesson: text(over) }),
};

export const fields = Object.fromEntries(
  Object.entries(calls).map(([name, call]) => [
    name,
    ({ acervo, over, refused }) => refused(() => call(acervo, over)),
  ]),
);
