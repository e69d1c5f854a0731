import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openWorkspace } from "../../support/workspace.js";

const texts = async (acervo, input) => (await acervo.search(input)).hits.map((hit) => hit.text);

describe("facts", () => {
  it("supersedes only once accepted, shows the chain, and answers as of a date", async () => {
    const acervo = await openWorkspace();
    const old = await acervo.facts.add({
      type: "decision",
      text: "Billing uses MySQL",
      occurred: "2025-01-10",
    });
    const next = await acervo.as("bot").facts.add({
      type: "decision",
      text: "Billing uses Postgres",
      occurred: "2025-06-01",
      supersedes: old.ref,
    });
    expect(await texts(acervo, { query: "billing" })).toEqual(["Billing uses MySQL"]);
    await acervo.facts.accept(next.ref);
    expect(await texts(acervo, { query: "billing" })).toEqual(["Billing uses Postgres"]);
    expect(await texts(acervo, { query: "billing", asOf: "2025-03-01" })).toEqual([
      "Billing uses MySQL",
    ]);
    expect(await texts(acervo, { query: "billing", asOf: "2024-03-01" })).toEqual([]);
    const back = await acervo.facts.add({
      type: "decision",
      text: "Billing uses MySQL",
      supersedes: next.ref,
    });
    expect((await acervo.facts.show(next.ref)).chain).toMatchObject([
      { ref: old.ref, status: "superseded" },
      { ref: next.ref, status: "superseded" },
      { ref: back.ref, status: "accepted" },
    ]);
  });

  it("refuses a second replacement for one fact, and says how to go on", async () => {
    const acervo = await openWorkspace();
    const old = await acervo.facts.add({ type: "fact", text: "The rate is 100" });
    const propose = (text) =>
      acervo.as("bot").facts.add({ type: "fact", text, supersedes: old.ref });
    const [first, second] = [await propose("The rate is 110"), await propose("The rate is 120")];
    await acervo.facts.accept(first.ref);
    await expect(acervo.facts.accept(second.ref)).rejects.toMatchObject({
      code: "conflict",
      hint: expect.stringContaining(first.ref),
    });
    await acervo.facts.add({ type: "fact", text: "The rate is 120", supersedes: first.ref });
    expect(await texts(acervo, { query: "rate" })).toEqual(["The rate is 120"]);
  });
});

describe("actions", () => {
  it("makes exactly one task, on the account that would act, however often it is approved", async () => {
    const acervo = await openWorkspace();
    const other = await openWorkspace({ dir: acervo.dir });
    const errand = {
      kind: "send_email",
      provider: "gmail",
      account: "me@example.com",
      payload: { to: ["a"], copies: 2, draft: null },
    };
    const action = await acervo.actions.propose({ ...errand, reason: "Chase the invoice" });
    expect(action.status).toBe("proposed");
    const results = await Promise.allSettled([
      acervo.actions.approve(action.ref),
      other.actions.approve(action.ref),
    ]);
    expect(results.map((result) => result.value?.status ?? result.reason.code).sort()).toEqual([
      "approved",
      "conflict",
    ]);
    const { items } = await acervo.tasks.list();
    expect(items).toMatchObject([{ ...errand, status: "open", action: action.ref }]);
    expect((await acervo.tasks.done(items[0].ref)).status).toBe("done");
    await expect(acervo.tasks.dismiss(items[0].ref)).rejects.toMatchObject({ code: "conflict" });
  });
});

describe("agents", () => {
  it("can decide nothing, even when trusted", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.trust("bot", { brain: "default" });
    const bot = acervo.as("bot");
    const { ref, status } = await bot.memories.add({ text: "Trusted at once" });
    expect(status).toBe("confirmed");
    await acervo.memories.confirm(ref);
    const correction = await bot.memories.add({ text: "A correction", supersedes: ref });
    const fact = await bot.facts.add({ type: "fact", text: "A fact" });
    const action = await bot.actions.propose({ kind: "deploy", reason: "Ready" });
    expect([correction.status, fact.status, action.status]).toEqual([
      "proposed",
      "proposed",
      "proposed",
    ]);
    const attempts = [
      () => bot.memories.confirm(correction.ref),
      () => bot.memories.reject(correction.ref),
      () => bot.memories.stale(ref),
      () => bot.memories.pin(ref),
      () => bot.memories.edit(ref, { text: "Changed" }),
      () => bot.memories.add({ text: "Pinned", pin: true }),
      () => bot.facts.accept(fact.ref),
      () => bot.actions.approve(action.ref),
      () => bot.review.decide({ accept: [fact.ref] }),
      () => bot.move(ref, { category: "elsewhere" }),
    ];
    for (const attempt of attempts)
      await expect(attempt()).rejects.toMatchObject({ code: "not_permitted" });
    expect(await acervo.show(ref)).toMatchObject({
      status: "confirmed",
      text: "Trusted at once",
      pinned: false,
    });
  });
});

it("agrees with a simple model over random sequences of decisions", async () => {
  const acervo = await openWorkspace();
  const model = {
    proposed: { confirm: "confirmed", reject: "rejected" },
    confirmed: { stale: "stale" },
    stale: { confirm: "confirmed" },
  };
  let count = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.boolean(),
      fc.array(fc.constantFrom("confirm", "reject", "stale"), { maxLength: 6 }),
      async (byAgent, verbs) => {
        const word = `word${count++}x`;
        const { ref } = await (byAgent ? acervo.as("bot") : acervo).memories.add({ text: word });
        let status = byAgent ? "proposed" : "confirmed";
        for (const verb of verbs) {
          const outcome = await acervo.memories[verb](ref).then(
            (item) => item.status,
            (error) => error.code,
          );
          expect(outcome).toBe(model[status]?.[verb] ?? "conflict");
          status = model[status]?.[verb] ?? status;
        }
        expect((await texts(acervo, { query: word, limit: 100 })).includes(word)).toBe(
          status === "confirmed",
        );
      },
    ),
    { seed: 5, numRuns: 30 },
  );
});
