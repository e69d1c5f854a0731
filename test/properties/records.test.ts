import fc from "fast-check";
import { expect, test } from "vitest";
import { loseIndex, openWorkspace } from "../support/workspace.js";
import { check } from "./runs.js";

const line = fc.oneof(
  fc.constantFrom("1.10", "no", "null", "~", "2026-03-16", "a: b", "---", "- x", "*a", "'", "é 🎉"),
  fc.stringMatching(/^[!-~][ -~]{0,8}[!-~]$/).filter((text) => !text.includes("  ")),
);
const text = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));
const claim = {
  title: line,
  scope: fc.constantFrom("personal", "work"),
  confidence: fc.double({ min: 0, max: 1, noNaN: true }),
  entities: fc.array(fc.record({ name: line, description: line }), { minLength: 1, maxLength: 1 }),
};
const payload = fc
  .dictionary(line, fc.jsonValue({ maxDepth: 2 }))
  .map((value) => JSON.parse(JSON.stringify(value)));

test("records of every type read back as given, also from their files alone", async () => {
  const acervo = await openWorkspace();
  const saved = new Map();
  const inputs = [text, fc.record(claim), fc.record({ provider: line, account: line, payload })];
  const property = fc.asyncProperty(...inputs, async (body, fields, deed) => {
    const text = `${body}\nNumber ${saved.size}`;
    const action = await acervo.actions.propose({ kind: "send", reason: text, ...deed });
    const made = [
      [(await acervo.memories.add({ ...fields, text })).ref, fields],
      [(await acervo.facts.add({ ...fields, text, type: "promise" })).ref, fields],
      [(await acervo.actions.approve(action.ref, { reason: body })).task, deed],
      [action.ref, { ...deed, decisions: [{ reason: body }] }],
    ];
    for (const [ref, given] of made) {
      saved.set(ref, await acervo.show(ref));
      expect(saved.get(ref)).toMatchObject({ ...given, text });
    }
  });
  await check(20, property);
  await acervo.sync();
  for (const [ref, shown] of saved) shown.related = (await acervo.show(ref)).related;
  await acervo.close();
  await loseIndex(acervo.dir);
  const again = await openWorkspace({ dir: acervo.dir });
  await again.sync();
  for (const [ref, shown] of saved) expect(await again.show(ref)).toEqual(shown);
});

// The life cycles as the manual gives them: for each verb, the status before and after.
const verbs = {
  memories: {
    confirm: { proposed: "confirmed", stale: "confirmed" },
    reject: { proposed: "rejected" },
    stale: { confirmed: "stale" },
  },
  facts: {
    accept: { proposed: "accepted" },
    reject: { proposed: "rejected" },
    reverse: { accepted: "reversed" },
  },
  notes: { confirm: { proposed: "confirmed" }, reject: { proposed: "rejected" } },
  actions: { approve: { proposed: "approved" }, reject: { proposed: "rejected" } },
  tasks: { done: { open: "done" }, dismiss: { open: "dismissed" } },
};
const inForce = { memories: "confirmed", facts: "accepted", notes: "confirmed" };
const adding = {
  memories: (brain, text, more) => brain.memories.add({ text, ...more }),
  facts: (brain, text, more) => brain.facts.add({ text, type: "fact", ...more }),
  notes: (brain, text) => brain.notes.add({ title: text, text }),
  actions: (brain, reason) => brain.actions.propose({ kind: "send", reason }),
};
const attempt = (call) => call.catch(({ code }) => ({ status: code }));

/** Each makes one call, checks its outcome, and brings the model (`items`) up to date. */
const operations = {
  async add({ brain, items, byAgent, choice, text }) {
    const noun = Object.keys(adding)[choice % 4];
    const { ref } = await adding[noun](brain, text);
    items.push({ ref, noun, status: (!byAgent && inForce[noun]) || "proposed" });
  },
  async decide({ brain, items, item, byAgent, choice }) {
    const choices = Object.entries(verbs[item.noun]);
    const [verb, steps] = choices[choice % choices.length];
    const next = steps[item.status];
    const { status, task } = await attempt(brain[item.noun][verb](item.ref));
    expect(status).toBe(byAgent ? "not_permitted" : (next ?? "conflict"));
    if (byAgent || !next) return;
    item.status = next;
    if (next === "approved") items.push({ ref: task, noun: "tasks", status: "open" });
  },
  async correct({ brain, person, items, item, byAgent, choice, text }) {
    const { noun } = item;
    if (!["memories", "facts"].includes(noun) || item.status !== inForce[noun]) return;
    const { ref } = await adding[noun](brain, text, { supersedes: item.ref });
    const accepted = !byAgent || choice % 2 === 0;
    if (byAgent) {
      expect((await person.show(item.ref)).status).toBe(item.status);
      await person.review.decide({ [accepted ? "accept" : "reject"]: [ref] });
    }
    items.push({ ref, noun, status: accepted ? inForce[noun] : "rejected" });
    if (accepted) item.status = "superseded";
  },
  async forget({ brain, person, items, item, byAgent, choice }) {
    if (item.status !== inForce[item.noun]) return;
    const { ref } = await brain.forget(item.ref, { reason: "Wrong" });
    const accepted = !byAgent || choice % 2 === 0;
    if (byAgent) await person.review.decide({ [accepted ? "accept" : "reject"]: [ref] });
    if (accepted) items.splice(items.indexOf(item), 1);
  },
};

test("what a person and an agent do in any order agrees with a simple model", async () => {
  const acervo = await openWorkspace();
  const step = fc.record({
    name: fc.constantFrom("add", "add", "decide", "decide", "decide", "correct", "forget"),
    byAgent: fc.boolean(),
    choice: fc.noBias(fc.nat(11)),
    target: fc.nat(20),
  });
  let count = 0;
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 30, size: "max" }),
    async (steps) => {
      const { name } = await acervo.brains.create(`b${count++}`);
      const [person, agent] = [acervo.brain(name), acervo.as("bot").brain(name)];
      const items = [];
      for (const step of steps) {
        const item = items[step.target % items.length];
        const scene = { brain: step.byAgent ? agent : person, text: `Claim ${count++}` };
        await operations[item ? step.name : "add"]({ ...step, ...scene, person, items, item });
      }
      const standing = (all) => Object.fromEntries(all.map(({ ref, status }) => [ref, status]));
      const refsOf = (all) => all.map(({ ref }) => ref).sort();
      const pages = await Promise.all(
        Object.keys(verbs).map((noun) => person[noun].list({ limit: 100 })),
      );
      expect(standing(pages.flatMap((page) => page.items))).toEqual(standing(items));
      const waiting = items.filter(({ status }) => status === "proposed");
      expect(refsOf((await person.review.list({ limit: 100 })).items)).toEqual(refsOf(waiting));
      const { hits } = await person.search({ query: "claim", limit: 100 });
      expect(refsOf(hits)).toEqual(refsOf(items.filter((one) => one.status === inForce[one.noun])));
    },
  );
  await check(15, property);
});
