/** Input past these is refused. docs/limits.md states them. */
export const limits = {
  recordBytes: 1_000_000,
  noteBytes: 10_000_000,
  messageBytes: 1_000_000,
  conversationBytes: 100_000_000,
  settingsBytes: 1_000_000,
  citedFileBytes: 10_000_000,
  titleLength: 1000,
  nameLength: 200,
  refLength: 2000,
  quoteLength: 10_000,
  queryLength: 10_000,
  listLength: 200,
  messagesPerCall: 100_000,
  hits: 1000,
} as const;
