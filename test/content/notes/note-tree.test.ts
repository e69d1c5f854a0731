import fc from "fast-check";
import { expect, it } from "vitest";
import { asDestination, relativeTarget, replaceLinks } from "../../../src/text/replace-links.js";
import { openWorkspace, readFile, writeFile } from "../../support/workspace.js";

async function linked() {
  const acervo = await openWorkspace();
  const write = (path, text) => writeFile(acervo.dir, `brains/default/notes/${path}`, text);
  write("work/Plan.md", "![](img/a.png) [home](../Home.md) [[Home]]");
  write("work/img/a.png", "pixels");
  write("Home.md", "[[work/Plan|it]] [[Plan]] [p](work/Plan.md#top) `[[work/Plan]]`");
  const [plan, home] = [await acervo.notes.show("work/Plan"), await acervo.notes.show("Home")];
  const memory = await acervo.memories.add({
    text: "There is a plan",
    evidence: [plan.ref, home.ref],
  });
  async function expectIntact() {
    for (const [from, to] of [
      [plan, home],
      [home, plan],
    ]) {
      const { outgoing } = await acervo.links(from.ref);
      expect(outgoing.map(({ ref }) => ref)).toEqual([to.ref]);
      expect((await acervo.notes.show(to.ref)).backlinks.map(({ ref }) => ref)).toContain(from.ref);
    }
    const { evidence } = await acervo.show(memory.ref);
    expect(evidence.map(({ state }) => state)).toEqual(["verified", "verified"]);
  }
  return { acervo, plan, home, write, expectIntact };
}

it("shows notes in their folders, without what another agent proposed", async () => {
  const { acervo } = await linked();
  await acervo.as("one").notes.add({ title: "Idea", text: "x" });
  const work = { name: "work", total: 1, notes: [{ title: "Plan" }] };
  expect(await acervo.as("two").notes.tree()).toMatchObject({
    total: 2,
    items: [{ name: "default", folders: [work], notes: [{ title: "Home" }] }],
  });
  expect((await acervo.notes.tree({ category: "work" })).total).toBe(1);
});

it("keeps links, attachments and evidence working when a note moves", async () => {
  const { acervo, plan, home, expectIntact } = await linked();
  const moved = await acervo.notes.move(plan.ref, { category: "old/2025" });
  expect(moved.text).toBe("![](../../work/img/a.png) [home](../../Home.md) [[Home]]");
  expect((await acervo.show(home.ref)).text).toBe(
    "[[old/2025/Plan|it]] [[Plan]] [p](old/2025/Plan.md#top) `[[work/Plan]]`",
  );
  await expectIntact();
});

it("links by ref, and copies attachments, when a note moves to another brain", async () => {
  const { acervo, plan, expectIntact } = await linked();
  await acervo.brains.create("acme");
  await acervo.notes.move(plan.ref, { brain: "acme" });
  expect(readFile(acervo.dir, "brains/acme/notes/work/img/a.png")).toBe("pixels");
  await expectIntact();
});

it("takes the nearest of two notes of one name", async () => {
  const { acervo, write, home } = await linked();
  write("other/Home.md", "Another");
  write("other/deep/Page.md", "[[Home]]");
  expect((await acervo.notes.show("other/Home")).backlinks).toMatchObject([{ title: "Page" }]);
  expect((await acervo.notes.show(home.ref)).backlinks.map(({ title }) => title)).not.toContain(
    "Page",
  );
});

it("reads any file name back from the link that was written for it", () => {
  const name = fc.string({ unit: "grapheme", minLength: 1 }).map((text) => `a${text}`);
  const property = fc.property(name, (path) => {
    const read = [];
    const destination = (written) => void read.push(relativeTarget(written)?.path);
    replaceLinks(`[x](${asDestination(path)})`, { destination });
    expect(read).toEqual([path]);
  });
  fc.assert(property, { seed: 1 });
});
