import { describe, expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { texts } from "./support.js";

const NOW = "2026-06-20T12:00:00Z";

const CHATS = {
  "2026-03-02": [
    "Ines: Morning Tomas! How was the weekend?",
    "Tomas: Busy. I finally adopted a dog from the shelter yesterday, a greyhound.",
    "Ines: Lovely! What did you call him?",
    "Tomas: Biscuit, because of the colour.",
    "Ines: I have always wanted a dog, but my landlord forbids pets.",
    "Tomas: That is a pity. Dogs make a flat feel like home.",
  ],
  "2026-04-14": [
    "Ines: I signed up for a ceramics course at the arts centre, and I love the wheel.",
    "Tomas: Nice. Which instrument did you play at school?",
    "Ines: The oboe, for six long years.",
    "Tomas: My favourite food is still my grandmother's lentil stew.",
    "Ines: My favourite food is grilled octopus with paprika.",
  ],
  "2026-05-09": [
    "Tomas: We went hiking along the coast and saw dolphins from the cliffs.",
    "Ines: Do you still run the billing service on MySQL?",
    "Tomas: The billing service has been slow, the database needs attention.",
    "Ines: The billing service database keeps coming up in meetings.",
    "Tomas: Billing again! We should talk about that database.",
  ],
  "2026-06-11": [
    "Tomas: We went hiking in the mountains and slept in a stone hut.",
    "Ines: Me mudé a Valparaíso porque mi hermana vive allí.",
    "Tomas: My passport expires in November, so I must renew it before the trip.",
  ],
};

const MEMORIES = [
  "The billing service uses PostgreSQL as its database.",
  "Ines is allergic to walnuts.",
  "Tomas prefers meetings on Friday mornings.",
  "Tomas wants to travel more, and likes long walks with friends.",
  "Ines enjoys concerts and follows the local music scene.",
  "Deploys are frozen during the last week of each quarter.",
];

const NOTES = {
  "Office guide":
    "The wifi password is on the fridge. Bicycles go in the basement, behind the lift.",
  "Dog care": "A dog needs two walks a day, fresh water and a yearly visit to the vet.",
  Reembolsos: "Los gastos de viaje se devuelven a fin de mes, al presentar la factura.",
};

async function mixedWorkspace(options) {
  const acervo = await openWorkspace(options);
  for (const [day, lines] of Object.entries(CHATS)) {
    const messages = lines.map((line) => {
      const [speaker, text] = line.split(": ");
      return { speaker, text, at: `${day}T10:00:00Z` };
    });
    await acervo.conversations.add({ id: day, messages });
  }
  for (const text of MEMORIES) await acervo.memories.add({ text });
  for (const [title, text] of Object.entries(NOTES)) await acervo.notes.add({ title, text });
  return acervo;
}

/** Each row is a query, a word of its answer, and the worst place that the answer may have. */
async function expectPlaces(acervo, rows) {
  for (const [query, word, worst] of rows) {
    const found = await texts(acervo, { query, now: NOW, limit: worst });
    expect.soft(found.join("\n"), query).toContain(word);
  }
}

describe("among messages, memories and notes", () => {
  test("the real model puts each answer at or near the top", async () => {
    const acervo = await mixedWorkspace({ vectors: true });
    await expectPlaces(acervo, [
      // A memory or a note is not buried under chatter on its subject.
      ["Which database does the billing service use?", "PostgreSQL", 1],
      ["What food must Ines avoid?", "walnuts", 2],
      ["When does Tomas like to meet?", "Friday", 1],
      ["Where do I leave my bike?", "basement", 1],
      // Nor is a message buried under records.
      ["When did Tomas adopt a dog?", "greyhound", 1],
      ["What hobby did Ines take up?", "ceramics", 3],
      // The answer shares no word with the query, but the question before it does.
      ["Which instrument did Ines play?", "oboe", 1],
      ["What did Tomas call his dog?", "Biscuit", 2],
      // Who spoke, and when.
      ["What is Ines's favourite food?", "octopus", 1],
      ["What is Tomas's favourite food?", "lentil", 1],
      ["Where did Tomas go hiking in May?", "dolphins", 1],
      ["Where did Tomas go hiking last week?", "stone hut", 1],
      // Across languages.
      ["Why did Ines move to another city?", "Valparaíso", 1],
      ["How are travel expenses refunded?", "factura", 1],
      ["¿Quién tiene alergia a las nueces?", "walnuts", 1],
      // A word or two.
      ["allergies", "walnuts", 1],
      ["pottery", "ceramics", 1],
      ["release policy", "Deploys", 2],
    ]);

    const similarity = async (query) =>
      (await acervo.search({ query, mode: "semantic" })).hits[0]?.similarity ?? 0;
    expect(await similarity("Is Ines allergic to nuts?")).toBeGreaterThan(0.7);
    expect(await similarity("How do neutron stars form?")).toBeLessThan(0.2);
  });

  test("keywords alone still use speakers, dates and records", async () => {
    await expectPlaces(await mixedWorkspace(), [
      ["Which database does the billing service use?", "PostgreSQL", 1],
      ["When did Tomas adopt a dog?", "greyhound", 1],
      ["Which instrument did Ines play?", "oboe", 2],
      ["What is Ines's favourite food?", "octopus", 1],
      ["What is Tomas's favourite food?", "lentil", 1],
      ["hiking in May", "dolphins", 1],
      ["hiking on 9 June", "stone hut", 1],
      ["hiking on 7 May", "dolphins", 1],
    ]);
  });
});

test("scores fall down the list and stay above 0, even for a query of many words", async () => {
  const acervo = await mixedWorkspace();
  const query = [...MEMORIES, ...Object.values(CHATS).flat()].join(" ");
  const scores = (await acervo.search({ query, limit: 100 })).hits.map((hit) => hit.score);
  expect(scores.length).toBeGreaterThan(20);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(scores.at(-1)).toBeGreaterThan(0);
});
