import { expect, test } from "vitest";
import { sentences, spanishWith } from "../../web/i18n/spanish/index.js";
import { serverSentences } from "./server-sentences.js";

const toSpanish = spanishWith({
  stale: "Obsoleto",
  confirmed: "Confirmado",
  rejected: "Rechazado",
  superseded: "Sustituido",
});

test("every sentence of the server has its Spanish, and none is left over", () => {
  const worded = serverSentences();
  expect([...worded].filter(([sentence]) => !(sentence in sentences))).toEqual([]);
  expect(Object.keys(sentences).filter((sentence) => !worded.has(sentence))).toEqual([]);
});

test("no translation asks for a value that its sentence lacks", () => {
  const places = (text) => text.match(/\{~?\d?\}/g)?.length ?? 0;
  expect(Object.entries(sentences).filter(([en, es]) => places(es) > places(en))).toEqual([]);
});

test.each([
  [
    'There is already a brain called "Try again. Stale". Choose another name, or edit that brain.',
    "Ya hay un cerebro llamado «Try again. Stale». Elige otro nombre, o edita ese cerebro.",
  ],
  ["`title` is required. Nothing was changed.", "El título es obligatorio. No se cambió nada."],
  [
    "memory:a123456789 is stale, so it cannot become confirmed. From here it can become: rejected, superseded.",
    "memory:a123456789 tiene el estado «obsoleto», así que no puede pasar a «confirmado». Desde aquí puede pasar a: rechazado, sustituido.",
  ],
  [
    "empty: It is protected by a password.\nb.xlsx: Left out: hidden text, the hidden sheet empty.",
    "empty: Está protegido con contraseña.\nb.xlsx: Se omitió: el texto oculto, la hoja oculta empty.",
  ],
  [
    "The chat model at a.test refused the key (401: no).",
    "El modelo de chat en a.test rechazó la clave (401: no).",
  ],
  [
    "Nothing in http://a.test could be imported. http://a.test/: The server answered 404.",
    "No se pudo importar nada de http://a.test. http://a.test/: El servidor respondió 404.",
  ],
  ["Acme: 2 entities, 1 relationship.", "Acme: 2 entidades, 1 relación."],
  ["The cat is on the mat.", "The cat is on the mat."],
])("%j is translated, and users' text is kept", (english, spanish) => {
  expect(toSpanish(english)).toBe(spanish);
});
