import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";

const chat = (id, count) => ({
  id,
  messages: Array.from({ length: count }, (_, n) => ({
    id: `m${n}`,
    speaker: "Kai",
    at: "2026-03-16T09:30Z",
    text: `${"harbour ".repeat(1 + (n % 3))}crate ${id}${n}`,
  })),
});

test("a running process scores a common word as a new one does, after every kind of change", async () => {
  const running = await openWorkspace();
  const scores = async (acervo) => {
    const { hits } = await acervo.search({ query: "harbour", mode: "keyword", limit: 1000 });
    return hits.map(({ ref, score }) => [ref, score]);
  };
  const newest = async () => (await running.memories.search({ query: "always" })).hits[0].ref;
  const changes = [
    [300, () => running.conversations.add(chat("a", 300))],
    [340, () => running.conversations.add(chat("b", 40))],
    [300, () => running.conversations.remove("conversation:b")],
    [300, () => running.memories.add({ text: "A quay takes the place of a deleted message" })],
    [301, () => running.memories.add({ text: "The harbour, always the harbour" })],
    [
      300,
      async () => running.memories.edit(await newest(), { text: "The pier", title: "The pier" }),
    ],
    [300, () => running.sync({ rebuild: true })],
    [1000, () => running.conversations.add(chat("c", 1300))],
  ];
  for (const [count, change] of changes) {
    await change();
    const fresh = await openWorkspace({ dir: running.dir });
    const found = await scores(running);
    expect(found).toHaveLength(count);
    expect(found).toEqual(await scores(fresh));
    await fresh.close();
  }
});

test("a new process scores a few passages as one does that has read the whole index", async () => {
  const running = await openWorkspace();
  for (const [at, text] of ["The harbour crate", "Harbour, harbour and quay", "A quay"].entries()) {
    await running.conversations.add(chat(`c${at}`, 150));
    await running.memories.add({ text, tags: at > 0 ? ["late"] : [] });
  }
  await running.conversations.add(chat("short", 9));
  await running.search({ query: "harbour" });
  for (const [count, filter] of [
    [3, { types: ["memory"] }],
    [2, { tags: ["late"] }],
    [0, { tags: ["none"] }],
    [9, { source: "conversation:short" }],
    [150, { source: "conversation:c1" }],
  ]) {
    const fresh = await openWorkspace({ dir: running.dir });
    const request = { query: "harbour quay", mode: "keyword", limit: 1000, ...filter };
    const { hits } = await fresh.search(request);
    expect(hits).toHaveLength(count);
    expect(hits).toEqual((await running.search(request)).hits);
  }
});
