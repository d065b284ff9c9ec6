/** Choices among `width` options: the logarithms of their probabilities, and which option was right each time. */
export interface Choices {
  logs: Float32Array;
  width: number;
  right: ArrayLike<number>;
}

/** The temperature stays between 1 / this and this. */
const MAX_TEMPERATURE = 100;
const MAX_STEPS = 60;
const LAST_STEP = 1e-5;

/** The first two derivatives of the summed log loss by the inverse temperature. */
function derivatives({ logs, width, right }: Choices, sharpness: number, smoothing: number) {
  let slope = 0;
  let curvature = 0;
  for (let choice = 0; choice < right.length; choice++) {
    let highest = -Infinity;
    for (let option = 0; option < width; option++) highest = Math.max(highest, logs[choice * width + option] ?? 0);
    let total = 0;
    let sum = 0;
    let sumOfSquares = 0;
    let gaps = 0;
    for (let option = 0; option < width; option++) {
      const gap = (logs[choice * width + option] ?? 0) - highest;
      const weight = Math.exp(sharpness * gap);
      gaps += gap;
      total += weight;
      sum += weight * gap;
      sumOfSquares += weight * gap * gap;
    }
    const rightGap = (logs[choice * width + (right[choice] ?? 0)] ?? 0) - highest;
    slope += sum / total - (1 - smoothing) * rightGap - (smoothing * gaps) / width;
    curvature += sumOfSquares / total - (sum / total) ** 2;
  }
  return { slope, curvature };
}

/**
 * The temperature with the least log loss (Guo et al., 2017), under a standard normal prior on its logarithm.
 * `smoothing` is the share of each truth that is spread over all options.
 */
export function fitTemperature(choices: Choices, smoothing: number): number {
  let high = Math.log(MAX_TEMPERATURE);
  let low = -high;
  let logSharpness = 0;
  // Newton's method, with bisection wherever it would leave the bracket.
  for (let round = 0; round < MAX_STEPS; round++) {
    const sharpness = Math.exp(logSharpness);
    const { slope, curvature } = derivatives(choices, sharpness, smoothing);
    const gradient = sharpness * slope + logSharpness;
    if (gradient > 0) high = logSharpness;
    else low = logSharpness;
    const step = -gradient / (sharpness ** 2 * curvature + Math.max(0, sharpness * slope) + 1);
    if (Math.abs(step) < LAST_STEP) break;
    const next = logSharpness + step;
    logSharpness = next > low && next < high ? next : (low + high) / 2;
  }
  return Math.exp(-logSharpness);
}
