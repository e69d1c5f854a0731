import fc from "fast-check";
import { expect, test } from "vitest";
import { findSecrets, redact } from "../../src/text/secrets/secrets.js";
import * as heldOut from "./secret-samples/held-out.js";
import { expected, score, written } from "./secret-samples/score.js";
import * as everyday from "./secret-samples/tuning-everyday.js";
import { harmless } from "./secret-samples/tuning-harmless.js";
import { guesses, keys } from "./secret-samples/tuning-secrets.js";

test("the labelled set is redacted with a precision of 0.97 and a recall of 0.9", () => {
  const secrets = [...keys, ...guesses, ...everyday.secrets];
  const others = [...harmless, ...everyday.harmless];
  const { precision, recall, wrong } = score(secrets, others);
  expect(others.length).toBeGreaterThanOrEqual(Math.max(150, secrets.length));
  expect(precision, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.97);
  expect(recall, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.9);
});

test("the held-out set fares no worse than when it was written", () => {
  const { precision, recall, wrong } = score(heldOut.secrets, heldOut.harmless);
  expect(precision, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.97);
  expect(recall, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.81);
});

test("keys of a known shape go even when guesses are kept, and nothing else does", () => {
  const keeping = (sample) => redact(written(sample), { keepGuesses: true }).text;
  expect(keys.map(keeping)).toEqual(keys.map(expected));
  const others = [...guesses, ...harmless, ...everyday.harmless, ...heldOut.harmless];
  expect(others.map(keeping)).toEqual(others.map(written));
});

test("a key is not listed again as a guess, and a redacted text has nothing to list", () => {
  for (const sample of keys) {
    expect(findSecrets(written(sample)), sample).toMatchObject([{ guess: false }]);
  }
  for (const sample of [...keys, ...guesses]) {
    expect(findSecrets(expected(sample)), sample).toEqual([]);
  }
});

const unit = fc.constantFrom(...[...keys, ...guesses, ...harmless].map(written));
const glue = fc.constantFrom("", " ", "\n", "\r\n", ", ", '"', "|", "\\n");
const texts = fc.array(fc.tuple(unit, glue), { maxLength: 5 }).map((all) => all.flat().join(""));

test.each([{}, { keepGuesses: true }, { keepLines: true }])(
  "with %j, a second pass changes nothing, however the samples are run together",
  (how) => {
    const property = fc.property(texts, (text) => {
      const once = redact(text, how).text;
      expect(redact(once, how)).toEqual({ text: once, count: 0 });
      if (how.keepLines) expect(once.split("\n").length).toBe(text.split("\n").length);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  },
);

test.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("in one long document with %s, each sample fares as it does alone", (_, lineEnd) => {
  const samples = [...keys, ...guesses, ...harmless].map(written);
  const document = (parts) => parts.join("\n\n---\n\n").replaceAll("\n", lineEnd);
  expect(redact(document(samples)).text).toBe(document(samples.map((one) => redact(one).text)));
});
