import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fold } from "../../src/text/fold.js";
import { queryTerms, textTerms } from "../../src/text/words/terms.js";

/** Whether the text holds every word of the query that a search would use. */
function finds(query, text) {
  const terms = new Set(textTerms(text).terms);
  const entries = queryTerms(query);
  const content = entries.filter(({ stop }) => !stop);
  const asked = content.length > 0 ? content : entries;
  return asked.length > 0 && asked.every(({ forms }) => forms.some((form) => terms.has(form)));
}

function sharesTerm(query, text) {
  const terms = new Set(textTerms(text).terms);
  return queryTerms(query).some(({ forms }) => forms.some((form) => terms.has(form)));
}

const contentWords = (query) => queryTerms(query).flatMap(({ stop, word }) => (stop ? [] : word));

describe("fold", () => {
  it.each([
    ["Facturación", "facturacion"],
    ["facturacio\u0301n", "facturacion"],
    ["Straße STRAẞE", "strasse strasse"],
    ["İstanbul ıspanak", "istanbul ispanak"],
    ["ΟΔΌΣ οδός", "οδοσ οδοσ"],
    ["ＡＢＣ ﬁn ｶﾞ", "abc fin ガ"],
    ["Động Łódź Søren", "dong lodz soren"],
    ["كَتَبَ", "كتب"],
    ["שָׁלוֹם", "שלום"],
    ["co\u00adoperate", "cooperate"],
  ])("reads %s as %s", (text, folded) => expect(fold(text)).toBe(folded));

  it.each([
    ["काम", "कम"],
    ["ไม่", "ไม้"],
    ["がき", "かき"],
    ["갈", "가"],
  ])("keeps %s apart from %s", (a, b) => expect(fold(a)).not.toBe(fold(b)));
});

describe("a query", () => {
  it.each([
    ["status: done", "Its status: done."],
    ['timeout "error', "A timeout error"],
    ["retry OR", "retry or fail"],
    ["don't", "I don’t know"],
    ["dont", "DON'T PANIC"],
    ["Mel", "Mel's kids"],
    ["obrien", "Ask O'Brien"],
    ["multi-agent", "a multi-agent system"],
    ["multiagent", "a multi-agent system"],
    ["multi agent", "a multi-agent system"],
    ["src/a.ts", "See `src/a.ts`."],
    ["a.ts", "See src/a.ts:10"],
    ["C++", "Written in C/C++."],
    ["c++", "Needs C++17"],
    ["C#", "(in C#)"],
    ["count", "count++;"],
    ["*", "Use * for all"],
    ["*", 'Use "*", always'],
    ["->", "a -> b"],
    ["★", "Động ★ 🎉"],
    ["🎉", "shipped🎉🎉"],
    ["👍", "👍🏽"],
    ["❤", "❤️"],
    ["2026.4.10", "Released 2026.4.10."],
    ["2026.4.10", "Released v2026.4.10"],
    ["8080", "on 127.0.0.1:8080"],
    ["1000", "$1,000"],
    ["lock account", "call lockAccount()"],
    ["lock_account", "call lockAccount()"],
    ["LOCKACCOUNT", "call lock_account()"],
    ["http server", "new HTTPServer"],
    ["init", "__init__"],
    ["api", "two APIs"],
    ["When did Mel paint a sunrise?", "Mel painted a sunrise"],
    ["buy", "She bought it"],
    ["went", "We are going"],
    ["child", "the children's books"],
    ["thought", "my thoughts"],
    ["facturacion", "facturación"],
    ["facturacion", "La facturación de los clientes"],
    ["facturas", "La facturacion de los clientes"],
    ["comer", "Ayer comió con los niños"],
    ["año", "Hace dos años que no viene"],
    ["tecnologia", "Las tecnologías de la empresa"],
    ["meetings", "Los meetings de la semana"],
    ["to be or not to be", "To be, or not to be"],
    ["数据", "我们使用数据库"],
    ["猫", "我的猫很可爱"],
    ["postgres", "我们使用Postgres数据库"],
    ["東京", "明日は東京へ行きます"],
    ["データ", "ﾃﾞｰﾀベースを使う"],
    ["서울", "내일 서울에서 만나요".normalize("NFD")],
    ["집", "우리 집에서"],
    ["ข้าว", "ฉันกินข้าวแล้ว"],
    ["น้ำ", "ดื่มน้ำเย็น"],
    ["किताब", "यह किताब है।"],
    ["МОСКВА", "Москва"],
  ])("%s finds %s", (query, text) => expect(finds(query, text)).toBe(true));

  it.each([
    ["C++", "C and C#"],
    ["2026.4.10", "2026.4.11 and 10.4"],
    ["3.5", "35 or 5.3"],
    ["care", "my car"],
    ["well", "we'll see"],
    ["数据", "数学的根据"],
    ["🇪🇸", "🇸🇪"],
  ])("%s does not find %s", (query, text) => expect(sharesTerm(query, text)).toBe(false));

  it.each([
    ["How old is my son?", ["old", "son"]],
    ["¿Cuáles son los plazos?", ["plazos"]],
    ["the Victorian era", ["victorian", "era"]],
    ["café sin leche", ["cafe", "leche"]],
    ["sin", ["sin"]],
    ["May I deploy?", ["deploy"]],
    ["what happened in may", ["happened", "may"]],
    ["the IT budget for us", ["it", "budget"]],
    ["is it in the US", ["us"]],
    ["what did Will paint or have painted", ["will", "paint"]],
  ])("%s has the content words %j", (query, words) => expect(contentWords(query)).toEqual(words));

  it("keeps 64 words, content first", () => {
    const numbers = Array.from({ length: 100 }, (_, n) => String(n));
    const words = queryTerms(`the of and ${numbers.join(" ")}`).map(({ word }) => word);
    expect(words).toEqual(numbers.slice(0, 64));
  });
});

describe("a text", () => {
  it("repeats content words, gives stop words once and counts only content", () => {
    expect(textTerms("The cat and the cats - lockAccount -")).toEqual({
      terms: ["the", "cat", "and", "cat", "－", "lockaccount", "lock", "account"],
      length: 4,
    });
  });

  it.each(["a", "aB", "a.", "a_", "'", "数", "é", "a\u0301", "1,"])(
    "of %s many times over gives short terms",
    (piece) => {
      const { terms } = textTerms(piece.repeat(70_000));
      expect(new Set(terms.map((term) => term.length > 0 && term.length <= 64))).toEqual(
        new Set([true]),
      );
    },
  );
});

describe("any text", () => {
  const pieces =
    "the de la que son IT May don't Mel's ción ñ ß İ ς ´ ™ … ½ 数据 の 한 น้ำ ★ 🎉 ++ # 1 3.5";
  const piece = fc.oneof(
    fc.constantFrom(...pieces.split(" "), ..."._-/',*\"", " ", " ", "\n", "\u200d", "\ud800"),
    fc.stringMatching(/^[a-zA-Z]{1,9}$/),
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.string({ unit: "grapheme", maxLength: 2 }),
  );
  const text = fc.array(piece, { maxLength: 14 }).map((parts) => parts.join(""));
  const options = { seed: 7, numRuns: 1000 };

  it("is found by each of its words", () => {
    const property = fc.property(text, (sample) => {
      for (const word of sample.split(/\s+/)) {
        if (textTerms(word).terms.length > 0) expect(finds(word, sample)).toBe(true);
      }
    });
    fc.assert(property, options);
  });

  it("has the same terms in every normal form", () => {
    const property = fc.property(text, (sample) => {
      expect(textTerms(sample.normalize("NFD"))).toEqual(textTerms(sample.normalize("NFC")));
    });
    fc.assert(property, options);
  });

  it("has terms that the ascii tokenizer of FTS5 leaves as they are", () => {
    const db = new DatabaseSync(":memory:");
    db.exec(`CREATE VIRTUAL TABLE t USING fts5(terms, tokenize = ascii);
             CREATE VIRTUAL TABLE v USING fts5vocab(t, instance)`);
    const property = fc.property(text, (sample) => {
      const { terms } = textTerms(sample);
      db.exec("DELETE FROM t");
      db.prepare("INSERT INTO t VALUES (?)").run(terms.join(" "));
      const stored = db.prepare("SELECT term FROM v ORDER BY offset").all();
      expect(stored.map(({ term }) => term)).toEqual(terms);
    });
    fc.assert(property, options);
    db.close();
  });
});

it("an endless run of marks leaves the words around it", () => {
  const marks = "\u0301\u0323".repeat(30_000);
  expect(fold(`a${marks} b`)).toBe("a b");
  expect(textTerms(`cat${marks} dog`).terms).toEqual(["cat", "dog"]);
});
