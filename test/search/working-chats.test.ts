import { describe, expect, test } from "vitest";
import { ndcgAt10, recallAt10 } from "../../bench/quality/metrics.js";
import { codingChats } from "../../bench/quality/sets/coding-chats.js";
import { openWorkspace, writeFile } from "../support/workspace.js";
import { texts } from "./support.js";

const chat = (id, lines, at = "2026-03-02T09:00:00Z") => ({
  id,
  messages: lines.map(([speaker, text]) => ({ speaker, text, at })),
});

const ASIDE =
  "I went through the pipeline one stage at a time, starting from the checkout and the cache, and " +
  "compared each log with last Tuesday's. The lint and the unit tests behave as they always have, " +
  "and the image builds in the usual four minutes, so none of those is at fault. ";
const FIX =
  `The deploy failed because the migration lock was never released. ${ASIDE}To fix it, run ` +
  `\`migrate unlock\` and then start the deploy again. ${ASIDE}${ASIDE}`;

describe.each([
  ["with vectors", { vectors: true }],
  ["by keywords", {}],
])("%s", (_, options) => {
  test("a question about a solution gets the reply that holds it, however long", async () => {
    const acervo = await openWorkspace(options);
    await acervo.conversations.add(
      chat("deploy", [
        ["user", "There is a typo in the footer."],
        ["assistant", "Fixed the typo."],
        ["user", "Thanks. Now the release is red."],
        ["assistant", FIX],
      ]),
    );
    for (const query of ["how do I fix the failed deploy", "how to fix the failed deploy"]) {
      expect((await texts(acervo, { query }))[0], query).toBe(FIX);
    }
  });

  test("a question about the asker gets their words before the assistant's", async () => {
    const acervo = await openWorkspace(options);
    const own = "The laptop I use is a ThinkPad, by the way, and the fan never stops.";
    await acervo.conversations.add(
      chat("laptop", [
        ["user", own],
        ["assistant", "Which laptop to use depends on the work. A laptop for Docker needs memory."],
      ]),
    );
    expect((await texts(acervo, { query: "Which laptop do I use?" }))[0]).toBe(own);
  });

  test("of two statements in a chat the later goes first, unless the past is asked for", async () => {
    const acervo = await openWorkspace(options);
    const [first, second] = [
      "We will use MongoDB as the billing database.",
      "Change of plan, after the load test. We will use PostgreSQL as the billing database.",
    ];
    await acervo.conversations.add(
      chat("billing", [
        ["user", first],
        ["assistant", "Noted."],
        ["user", "Please add a README."],
        ["assistant", "Added."],
        ["user", second],
        ["assistant", "Understood."],
        ["user", "Is the billing database that we use backed up?"],
      ]),
    );
    for (const query of ["Which database do we use for billing?", "billing database"]) {
      const found = await texts(acervo, { query });
      expect(
        found.filter((text) => text.includes("We will")),
        query,
      ).toEqual([second, first]);
    }
    const past = await texts(acervo, { query: "Which billing database did we choose originally?" });
    expect(past.indexOf(first)).toBeLessThan(past.indexOf(second));
  });

  const savers = {
    memories: (acervo, text, at) => acervo.memories.add({ text, observed: at }),
    async notes(acervo, text, at) {
      writeFile(acervo.dir, `brains/default/notes/${at.slice(0, 10)}.md`, text);
      await acervo.sync();
    },
    messages: (acervo, text, at) =>
      acervo.conversations.add(chat(at.slice(0, 4), [["Kai", text]], at)),
  };
  test.each(Object.keys(savers))("of two %s the later goes first", async (kind) => {
    const acervo = await openWorkspace(options);
    const [lisbon, oslo] = ["Ana lives in Lisbon", "Ana moved to Oslo and lives there now"];
    await savers[kind](acervo, oslo, "2026-02-01T10:00:00Z");
    await savers[kind](acervo, lisbon, "2025-02-01T10:00:00Z");
    expect(await texts(acervo, { query: "Where does Ana live?" })).toEqual([oslo, lisbon]);
    expect((await texts(acervo, { query: "Where did Ana live in 2025?" }))[0]).toBe(lisbon);
  });
});

test("coding chats keep their floor", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const { conversations, queries } = codingChats("mobile-app");
  for (const conversation of conversations) await acervo.conversations.add(conversation);
  await acervo.sync();
  const answered = queries.filter(({ evidence }) => evidence.length > 0);
  const mean = { recall: 0, ndcg: 0, allWeak: 0 };
  for (const query of answered) {
    const { hits } = await acervo.search({ query: query.text, now: query.askedAt, limit: 10 });
    const answers = hits.map(({ ref }) => ({ id: ref.split("/")[1] }));
    mean.recall += recallAt10.score(answers, query) / answered.length;
    mean.ndcg += ndcgAt10.score(answers, query) / answered.length;
    mean.allWeak += Number(hits.every(({ weak }) => weak)) / answered.length;
  }
  expect(mean.recall).toBeGreaterThan(0.75);
  expect(mean.ndcg).toBeGreaterThan(0.5);
  expect(mean.allWeak).toBeLessThan(0.15);
});
