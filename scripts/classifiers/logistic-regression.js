const STEPS = 400;

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

/**
 * Fits an L2-regularised logistic regression by accelerated gradient descent, from zero and with
 * no randomness. `penalty` weighs half the squared norm against the summed log loss.
 */
export function fit(rows, labels, penalty) {
  const mean = rows[0].map((_, at) => rows.reduce((sum, row) => sum + row[at], 0) / rows.length);
  // Centred columns converge far sooner. The last one is the bias.
  const centred = rows.map((row) => Float64Array.of(...row.map((x, at) => x - mean[at]), 1));
  const rate = 1 / (centred.reduce((sum, row) => sum + dot(row, row), 0) / 4 + penalty);
  let weights = new Float64Array(mean.length + 1);
  let ahead = weights;
  for (let step = 0; step < STEPS; step++) {
    const gradient = ahead.map((weight, at) => (at < mean.length ? penalty * weight : 0));
    for (const [index, row] of centred.entries()) {
      const error = sigmoid(dot(row, ahead)) - labels[index];
      for (let at = 0; at < row.length; at++) gradient[at] += error * row[at];
    }
    const next = ahead.map((weight, at) => weight - rate * gradient[at]);
    ahead = next.map((weight, at) => weight + (step / (step + 3)) * (weight - weights[at]));
    weights = next;
  }
  const slopes = [...weights.subarray(0, -1)];
  return { slopes, bias: weights.at(-1) - dot(slopes, mean) };
}

/** Each row's chance, from a fit that did not see it. */
export function crossValidate(rows, labels, penalty, folds = 5) {
  const fits = Array.from({ length: folds }, (_, fold) => {
    const isSeen = (_, at) => at % folds !== fold;
    return fit(rows.filter(isSeen), labels.filter(isSeen), penalty);
  });
  return rows.map((row, at) => sigmoid(dot(row, fits[at % folds].slopes) + fits[at % folds].bias));
}
