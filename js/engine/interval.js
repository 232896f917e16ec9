// The 95% Clopper-Pearson interval of stats.py.

const INTERVAL_TAIL = 0.025; // on each side

// What Stirling's formula leaves out of log (n - 1)!.
function stirlingError(n) {
  if (n > 15) return 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5) - 1 / (1680 * n ** 7);
  let factorial = 1;
  for (let factor = 2; factor < n; factor++) factorial *= factor;
  return Math.log(factorial / Math.sqrt(2 * Math.PI)) - (n - 0.5) * Math.log(n) + n;
}

// x^a (1 - x)^b / B(a, b), written about its peak so that large counts keep their digits.
function betaFactor(a, b, x) {
  const peak = a / (a + b);
  const fall = a * Math.log1p((x - peak) / peak) + b * Math.log1p((peak - x) / (1 - peak));
  const error = stirlingError(a + b) - stirlingError(a) - stirlingError(b);
  return Math.exp(fall + error) * Math.sqrt((peak * b) / (2 * Math.PI));
}

// The chance of `wins` or more at a rate `x` below wins / games. It is the incomplete beta
// function, summed as a continued fraction by Lentz's method.
function chanceOfAtLeast(wins, games, x) {
  const [a, b] = [wins, games - wins + 1];
  let [fraction, above, below] = [1, 1, 0];
  const deepen = (term) => {
    above = 1 + term / above;
    below = 1 / (1 + term * below);
    fraction *= above * below;
    return Math.abs(above * below - 1);
  };
  for (let m = 0, change = 1; change > 1e-14; m++) {
    change = deepen((-(a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1)));
    change += deepen(((m + 1) * (b - m - 1) * x) / ((a + 2 * m + 1) * (a + 2 * m + 2)));
  }
  return betaFactor(a, b, x) / (a * fraction);
}

function lowerLimit(wins, games) {
  let [low, high] = [0, wins / games];
  for (let middle = high / 2; low < middle && middle < high; middle = (low + high) / 2) {
    if (chanceOfAtLeast(wins, games, middle) < INTERVAL_TAIL) low = middle;
    else high = middle;
  }
  return low;
}

export function clopperPearson(wins, games) {
  return [lowerLimit(wins, games), 1 - lowerLimit(games - wins, games)];
}
