import { expect, it } from "vitest";
import { openWorkspace } from "../support/workspace.js";

it("relates a memory to the earlier one on its point, by words alone", async () => {
  const acervo = await openWorkspace();
  const old = await acervo.memories.add({ text: "The staging server listens on port 8080." });
  await acervo.memories.add({ text: "Kai is allergic to peanuts." });
  const next = await acervo.memories.add({ text: "The staging server now listens on port 9090." });
  const related = [{ ref: old.ref, relation: "replaces" }];
  expect(await acervo.show(next.ref)).toMatchObject({ related });
  await acervo.sync();
  expect(await acervo.show(next.ref)).toMatchObject({ related });
  expect(await acervo.show(old.ref)).toMatchObject({ status: "confirmed", related: [] });
});
