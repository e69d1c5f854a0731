import { expect, onTestFinished, test, vi } from "vitest";
import { writeFile } from "../../support/workspace.js";
import { team } from "./privacy-team.js";

/** Counts the `changed` events that a person gets. The first comes once the stream is open. */
async function listen(person) {
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  const changed = vi.fn();
  void person.events(({ type }) => type === "changed" && changed(), ended.signal);
  await hears(changed, 1);
  return changed;
}

const hears = (changed, times) =>
  vi.waitFor(() => expect(changed.mock.calls.length).toBeGreaterThanOrEqual(times), 60_000);

test("a write in a personal brain sends a live event to its holder alone", async () => {
  const { server, owner, ana, bo, tokenOf } = await team();
  const agent = await tokenOf(ana, { agent: "helper" });
  await owner.memories.add({ text: "Kai meets on Fridays" });
  const [hers, ...others] = await Promise.all([ana, bo, owner].map(listen));
  const writes = [
    () => ana.brains.create("diary"),
    () => agent.brain("diary").memories.add({ text: "Ask for a raise" }),
    () => writeFile(server.dir, "brains/diary@ana/notes/a.md", "By hand"),
    () => ana.brains.delete("diary"),
  ];
  for (const write of writes) {
    hers.mockClear();
    await write();
    await hears(hers, 1);
  }
  for (const changed of others) expect(changed).toHaveBeenCalledOnce();

  await server.cli.text(["remember", "Tea at four"]);
  for (const changed of others) await hears(changed, 2);
});

test("a chat sends live events to those who can open it, or could until then", async () => {
  const { server, owner, ana, bo } = await team();
  await owner.memories.add({ text: "Kai meets on Fridays" });
  const [hers, his, owners] = await Promise.all([ana, bo, owner].map(listen));
  async function heardBy(changed, write) {
    changed.mockClear();
    const result = await write();
    await hears(changed, 1);
    return result;
  }
  const gone = await heardBy(hers, () => ana.chats.create());
  await heardBy(hers, () => ana.chats.delete(gone.id));
  const { id } = await heardBy(hers, () => ana.chats.create());
  expect(owners).toHaveBeenCalledOnce();
  await heardBy(owners, () => server.cli.text(["runs", "start", "Deploy", "--agent", "bot"]));
  expect(his).toHaveBeenCalledOnce();

  await heardBy(his, () => ana.chats.share(id, { workspace: true }));
  await heardBy(his, () => ana.chats.unshare(id, { workspace: true }));
});
