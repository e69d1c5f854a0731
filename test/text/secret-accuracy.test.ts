import { expect, test } from "vitest";
import { findSecrets, redact } from "../../src/text/secrets.js";
import { expected, score, written } from "./secret-samples/score.js";
import { harmless } from "./secret-samples/tuning-harmless.js";
import { guesses, keys } from "./secret-samples/tuning-secrets.js";

test("the labelled set is redacted with a precision of 0.97 and a recall of 0.9", () => {
  const { precision, recall, wrong } = score([...keys, ...guesses], harmless);
  expect(harmless.length).toBeGreaterThanOrEqual(keys.length + guesses.length);
  expect(precision, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.97);
  expect(recall, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.9);
});

test("keys of a known shape go even when guesses are kept, and nothing else does", () => {
  const keeping = (sample) => redact(written(sample), { keepGuesses: true }).text;
  expect(keys.map(keeping)).toEqual(keys.map(expected));
  const others = [...guesses, ...harmless];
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
