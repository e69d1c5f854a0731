import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Acervo } from "../../src/index.js";

interface Input {
  unit: string;
  usual: number;
  /** Makes `count` units in `folder`, and returns the work to measure. */
  prepare(count: number, folder: string): (acervo: Acervo) => Promise<unknown>;
}

const times = <Value>(count: number, make: (n: number) => Value) =>
  Array.from({ length: count }, (_, n) => make(n));

const sentence = (n: number) =>
  `Order ${n} of client c${n % 97} left depot d${n % 13} late, so the walrus team sent part p${n} again.`;

function saved(folder: string, name: string, lines: string[]): string {
  writeFileSync(join(folder, name), lines.join("\n"));
  return join(folder, name);
}

const imported = (
  name: string,
  unit: string,
  usual: number,
  line: (n: number) => string,
): Input => ({
  unit,
  usual,
  prepare(count, folder) {
    const path = saved(folder, name, times(count, line));
    return (acervo) => acervo.import(path);
  },
});

function transcriptLine(n: number): string {
  const type = n % 2 === 0 ? "user" : "assistant";
  return JSON.stringify({
    type,
    uuid: `u${n}`,
    parentUuid: n === 0 ? null : `u${n - 1}`,
    sessionId: "s1",
    timestamp: new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString(),
    message: { role: type, content: sentence(n) },
  });
}

export const inputs: Record<string, Input> = {
  Note: imported("a.md", "sections", 1000, (n) => `## Part ${n}\n\n${sentence(n)}\n`),
  CSV: imported("a.csv", "rows", 2000, (n) => `${n},c${n % 97},"${sentence(n)}"`),
  HTML: imported("a.html", "paragraphs", 1000, (n) => `<p><b>${n}</b> ${sentence(n)}</p>`),
  Transcript: {
    unit: "messages",
    usual: 1000,
    prepare(count, folder) {
      const path = saved(folder, "s1.jsonl", times(count, transcriptLine));
      return (acervo) => acervo.history.import(path);
    },
  },
  Conversation: {
    unit: "messages",
    usual: 1000,
    prepare(count) {
      const messages = times(count, (n) => ({ id: `m${n}`, speaker: "Kai", text: sentence(n) }));
      return (acervo) => acervo.conversations.add({ id: "s1", messages });
    },
  },
  Folder: {
    unit: "files",
    usual: 200,
    prepare(count, folder) {
      const top = join(folder, "project");
      mkdirSync(top);
      for (let n = 0; n < count; n++) saved(top, `${n}.md`, [sentence(n)]);
      return (acervo) => acervo.folders.add(top);
    },
  },
  Memories: {
    unit: "added one by one",
    usual: 100,
    prepare: (count) => async (acervo) => {
      for (const text of times(count, sentence)) await acervo.memories.add({ text });
    },
  },
};
