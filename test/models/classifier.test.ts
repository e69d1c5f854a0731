import { expect, test } from "vitest";
import { fit } from "../../scripts/classifiers/logistic-regression.js";
import { classifier } from "../../src/models/classifier.js";

const chance = classifier(
  {
    model: "small",
    withVector: {
      bias: 1,
      features: { now: 1 },
      scale: 0.5,
      vector: Buffer.from([4, 248]).toString("base64"),
    },
    wordsAlone: { bias: -1, features: { now: 3 } },
  },
  (text) => text.split(" "),
);
const logit = (p) => Math.log(p / (1 - p));

test("a classifier adds the vector's weights to those of the features, each once", () => {
  const embedding = { model: "small", vector: [0.6, 0.8] };
  expect(logit(chance("now now constructor", embedding))).toBeCloseTo(1 + 1 + 1.2 - 3.2);
});

test("it goes by words alone without a vector of its own model", () => {
  for (const other of [undefined, { model: "large", vector: [1, 0] }]) {
    expect(logit(chance("now", other))).toBeCloseTo(2);
  }
});

test("training finds the odds of each group", () => {
  const rows = [0, 0, 0, 0, 1, 1, 1, 1].map((x) => [x]);
  const { bias, slopes } = fit(rows, [1, 0, 0, 0, 1, 1, 1, 0], 0);
  expect(bias).toBeCloseTo(-Math.log(3));
  expect(bias + slopes[0]).toBeCloseTo(Math.log(3));
});
