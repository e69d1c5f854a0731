import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { texts } from "./support.js";

/** Each row is a text, and other forms of a word in it. */
const ROWS = [
  ["Все накладные лежат в синей папке", "накладная", "накладной"],
  ["Die Rechnungen liegen in der blauen Mappe", "Rechnung"],
  ["Herr Müller kommt am Montag mit dem Zug", "Mueller", "Muller"],
  ["Frau Schroeder ist nicht im Haus", "Schröder"],
  ["Les journaux sont dans la cave", "journal"],
  ["أرسلت الفاتورة يوم الاثنين", "فاتورة"],
  ["Le fatture sono nella scatola", "fattura"],
  ["De klanten wachten op een antwoord", "klant"],
  ["Os relatórios estão com o diretor e não com ela", "relatório"],
  ["Bilarna står på gatan och det är kallt", "bilar"],
  ["Οι πελάτες περιμένουν", "πελάτης"],
  ["Kitaplar masanın üstünde ve bu çok iyi", "kitap"],
];

test("a keyword finds its other forms, and nothing else", async () => {
  const acervo = await openWorkspace();
  for (const [text] of ROWS) await acervo.memories.add({ text });
  await acervo.memories.add({ text: "Mark is at the door, and he has the keys" });
  for (const [text, ...queries] of ROWS) {
    for (const query of queries) expect.soft(await texts(acervo, { query }), query).toEqual([text]);
  }
  expect(await texts(acervo, { query: "market" })).toEqual([]);
});

test("a note of one word is found by another form of it", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "Rechnung" });
  expect(await texts(acervo, { query: "Rechnungen" })).toEqual(["Rechnung"]);
});
