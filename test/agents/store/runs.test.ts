import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { filesHolding, readFile, writeFile } from "../../support/workspace.js";
import { atWork, codeOf, LESSON, rejected } from "./support.js";

test("a run shows what each step saved, and a step can be cited", async () => {
  const { person, coder, dir } = await atWork();
  const run = await coder.runs.start({ title: "Look at billing" });
  const save = ["Balance is 5", "Balance is -5", "balance is 5."];
  const summary = "Read the ledger with API_KEY=sk-abcdef1234567890abcdef";
  const { step, redacted } = await coder.runs.step(run.ref, { summary, save });
  expect([redacted, filesHolding(dir, "abcdef1234567890")]).toEqual([1, []]);

  const memory = await coder.memories.add({
    text: "A ledger",
    evidence: step,
    quote: "the ledger",
  });
  expect(memory.evidence).toMatchObject([{ ref: step, state: "verified" }]);
  expect(await codeOf(coder.memories.add({ text: "B", evidence: `${step}9` }))).toBe("not_found");
  expect(await codeOf(person.as("other").show(step))).toBe("not_found");
  const { steps } = await coder.runs.finish(run.ref);
  expect(steps[0].saved.map(({ title }) => title)).toEqual([...save.slice(0, 2), "A ledger"]);
  expect((await person.show(steps[0].saved[0].ref)).evidence[0].state).toBe("verified");
  expect(await codeOf(coder.runs.step(run.ref, { summary: "Late" }))).toBe("conflict");

  writeFile(dir, run.path, readFile(dir, run.path).replace("the ledger", "a log"));
  expect((await person.show(memory.ref)).evidence[0].state).toBe("changed");
});

test("only a person or a named reviewer rejects a run", async () => {
  const { person, coder } = await atWork();
  const checker = person.as("checker");
  const { ref } = await coder.runs.start({ title: "Make CI green" });
  const why = { reason: "It deleted a failing test" };
  expect(await codeOf(coder.runs.reject(ref, why))).toBe("not_permitted");
  expect(await codeOf(checker.runs.reject(ref, why))).toBe("not_found");
  const own = person.agents.settings({ agent: "coder", reviewers: ["Coder"] });
  expect(await codeOf(own)).toBe("invalid_input");
  await person.agents.settings({ agent: "coder", reviewers: ["checker"] });

  expect((await checker.runs.list({ agent: "coder" })).total).toBe(1);
  const { lesson, status } = await checker.runs.reject(ref, why);
  expect(status).toBe("rejected");
  expect(lesson).toMatchObject({
    text: 'When the task is "Make CI green": It deleted a failing test',
    run: ref,
    author: "agent:checker",
  });
  expect(await codeOf(checker.lessons.show(lesson.ref))).toBe("not_found");
  expect(await codeOf(person.runs.reject(ref, why))).toBe("conflict");
});

test("a lesson needs its form, and a rejected run or a failed step", async () => {
  const { person, coder } = await atWork();
  const { ref } = await coder.runs.start({ title: "Deploy" });
  const { step } = await coder.runs.step(ref, { summary: "Built" });
  for (const call of [
    () => coder.lessons.add({ text: LESSON }),
    () => coder.lessons.add({ text: LESSON, run: step }),
    () => person.lessons.add({ text: LESSON, run: ref }),
    () => coder.runs.step(ref, { summary: "Fine", lesson: LESSON }),
    () => person.runs.reject(ref, { reason: "No", lesson: "Be careful" }),
  ]) {
    expect(await codeOf(call())).toBe("invalid_input");
  }
  const failed = await coder.runs.step(ref, { summary: "Pushed", failed: true });
  expect((await person.lessons.list()).total).toBe(0);
  const lesson = await coder.lessons.add({ text: LESSON });
  expect(lesson).toMatchObject({ run: ref, evidence: [{ ref: failed.step, state: "verified" }] });
  expect((await coder.lessons.retire(lesson.ref)).status).toBe("retired");
});

test("a repeat strengthens the first, and only a person undoes a review or a retirement", async () => {
  const { person, coder } = await atWork();
  const first = await rejected(person);
  const { ref } = first.lesson;
  const second = await rejected(person, `${LESSON.toUpperCase()}.`);
  expect(second.lesson).toMatchObject({ ref, text: LESSON, strength: 2, duplicate: true });
  expect(second.lesson.evidence.map((cited) => cited.ref)).toEqual([first.ref, second.ref]);
  expect(await codeOf(coder.lessons.retire(ref))).toBe("not_permitted");
  expect(await codeOf(coder.forget(ref))).toBe("not_permitted");

  await person.lessons.retire(ref);
  expect((await person.lessons.list()).total).toBe(0);
  expect((await person.lessons.list({ all: true })).total).toBe(1);
  expect(await codeOf(coder.lessons.restore(ref))).toBe("not_permitted");
  expect(await coder.lessons.add({ text: LESSON })).toMatchObject({ ref, status: "retired" });
  expect((await person.lessons.restore(ref)).status).toBe("active");
});

test("a lesson is labelled if its run read outside content, however late that is known", async () => {
  const { person, coder } = await atWork();
  expect((await rejected(person)).lesson.outside).toBeUndefined();
  expect((await rejected(person, "When a: b", { outside: true })).lesson.outside).toBe(true);
  expect((await rejected(person, "When a: b")).lesson.outside).toBeUndefined();
  const { ref } = await coder.runs.start({ title: "Read the docs" });
  const { lessons } = await coder.runs.step(ref, {
    summary: "x",
    failed: true,
    lesson: "When c: d",
  });
  await coder.runs.finish(ref, { outside: true });
  expect((await person.lessons.show(lessons[0])).outside).toBe(true);
});

test("the commands carry a run from its start to a retired lesson", async () => {
  const { json, text } = commandLine();
  const { ref } = await json(["runs", "start", "Make CI green", "--agent", "Claude Code"]);
  await text(["runs", "step", ref, "Ran tests", "--save", "Tests take four minutes", "--outside"]);
  const { lesson } = await json(["runs", "reject", ref, "--reason", "No", "--lesson", LESSON]);
  expect(await text(["runs", "show", ref])).toMatch(/saved memory:\w+ +Tests take four minutes/);
  expect(await text(["agents", "show", "claude-code"])).toMatch(/What it knows.*four minutes/s);
  expect(await text(["lessons", "list"])).toContain(`${LESSON}  [from outside content]`);
  await text(["lessons", "retire", lesson.ref.slice(7)]);
  expect((await json(["lessons", "list", "--status", "retired"])).total).toBe(1);
  await text(["agents", "export", "claude-code"]);
  const report = await json(["agents", "import", "claude-code.json"]);
  expect(report).toMatchObject({ imported: 0, unchanged: 2 });
});

test("a lesson may be in Spanish, and a reason that reads as one stays as it is", async () => {
  const { person } = await atWork();
  const reason = "Cuando falla una prueba: corrige la causa";
  const run = await person.runs.start({ title: "Arreglar CI", agent: "coder" });
  expect((await person.runs.reject(run.ref, { reason })).lesson.text).toBe(reason);
  expect(await person.lessons.add({ text: reason, run: run.ref })).toMatchObject({ strength: 2 });
});

test("a lesson that is widened stays one, and is no longer the agent's to retire", async () => {
  const { person, coder } = await atWork();
  const run = await coder.runs.start({ title: "Make CI green" });
  await coder.runs.step(run.ref, { summary: "Ran the tests", failed: true, lesson: LESSON });
  const { ref } = await person.lessons.add({ text: LESSON, run: run.ref, everywhere: true });
  const { items } = await person.lessons.list();
  expect(items.map((lesson) => [lesson.ref, lesson.project])).toEqual([[ref, undefined]]);
  expect(await codeOf(coder.lessons.retire(ref))).toBe("not_permitted");
});
