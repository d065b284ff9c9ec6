/** Output rows are read and written this many at a time, so that they share each load of the centre's vector. */
const BLOCK = 4;

/**
 * Skip-gram's two tables, and one step of gradient descent on a centre word's loss,
 * -sum(log sigmoid(centre . context)) - sum(weight * log sigmoid(-centre . negative)).
 */
export class SkipGram {
  /** [ids, width] */
  readonly inputs: Float32Array;
  /** [ids + 1, width]. The last row stays zero, and fills up a block. */
  readonly outputs: Float32Array;
  readonly #width: number;
  readonly #spareId: number;
  /** The step's contexts and negatives, each once: a block with one row twice would lose an update. */
  readonly #targets: Int32Array;
  #targetCount = 0;
  readonly #positiveWeights: Float64Array;
  readonly #totalWeights: Float64Array;
  readonly #centre: Float64Array;
  readonly #change: Float64Array;

  constructor(idCount: number, width: number) {
    this.inputs = new Float32Array(idCount * width);
    this.outputs = new Float32Array((idCount + 1) * width);
    this.#width = width;
    this.#spareId = idCount;
    this.#targets = new Int32Array(idCount + BLOCK);
    this.#positiveWeights = new Float64Array(idCount + 1);
    this.#totalWeights = new Float64Array(idCount + 1);
    this.#centre = new Float64Array(width);
    this.#change = new Float64Array(width);
  }

  addContext(id: number): void {
    this.#positiveWeights[id] = (this.#positiveWeights[id] ?? 0) + 1;
    this.#addTarget(id, 1);
  }

  /** `weight` is above 0. */
  addNegative(id: number, weight: number): void {
    this.#addTarget(id, weight);
  }

  /** Takes the step for the contexts and negatives added since the last one. */
  update(centreId: number, learningRate: number): void {
    const [inputs, centre, change, width] = [this.inputs, this.#centre, this.#change, this.#width];
    const start = centreId * width;
    for (let column = 0; column < width; column++) centre[column] = inputs[start + column] ?? 0;
    change.fill(0);
    while (this.#targetCount % BLOCK !== 0) this.#targets[this.#targetCount++] = this.#spareId;
    for (let first = 0; first < this.#targetCount; first += BLOCK) this.#updateBlock(first, learningRate);
    for (let column = 0; column < width; column++)
      inputs[start + column] = (centre[column] ?? 0) + (change[column] ?? 0);
    this.#targetCount = 0;
  }

  #addTarget(id: number, weight: number): void {
    const before = this.#totalWeights[id] ?? 0;
    if (before === 0) this.#targets[this.#targetCount++] = id;
    this.#totalWeights[id] = before + weight;
  }

  /** Minus the loss's slope in a target's score. Clears the target's weights. */
  #takeSlope(id: number, score: number): number {
    const slope = (this.#positiveWeights[id] ?? 0) - (this.#totalWeights[id] ?? 0) / (1 + Math.exp(-score));
    this.#positiveWeights[id] = 0;
    this.#totalWeights[id] = 0;
    return slope;
  }

  #updateBlock(first: number, learningRate: number): void {
    const { outputs } = this;
    const centre = this.#centre;
    const change = this.#change;
    const width = this.#width;
    const id0 = this.#targets[first] ?? 0;
    const id1 = this.#targets[first + 1] ?? 0;
    const id2 = this.#targets[first + 2] ?? 0;
    const id3 = this.#targets[first + 3] ?? 0;
    const start0 = id0 * width;
    const start1 = id1 * width;
    const start2 = id2 * width;
    const start3 = id3 * width;
    let score0 = 0;
    let score1 = 0;
    let score2 = 0;
    let score3 = 0;
    for (let column = 0; column < width; column++) {
      const value = centre[column] ?? 0;
      score0 += value * (outputs[start0 + column] ?? 0);
      score1 += value * (outputs[start1 + column] ?? 0);
      score2 += value * (outputs[start2 + column] ?? 0);
      score3 += value * (outputs[start3 + column] ?? 0);
    }
    const step0 = learningRate * this.#takeSlope(id0, score0);
    const step1 = learningRate * this.#takeSlope(id1, score1);
    const step2 = learningRate * this.#takeSlope(id2, score2);
    const step3 = learningRate * this.#takeSlope(id3, score3);
    for (let column = 0; column < width; column++) {
      const value = centre[column] ?? 0;
      const output0 = outputs[start0 + column] ?? 0;
      const output1 = outputs[start1 + column] ?? 0;
      const output2 = outputs[start2 + column] ?? 0;
      const output3 = outputs[start3 + column] ?? 0;
      change[column] =
        (change[column] ?? 0) + (step0 * output0 + step1 * output1) + (step2 * output2 + step3 * output3);
      outputs[start0 + column] = output0 + step0 * value;
      outputs[start1 + column] = output1 + step1 * value;
      outputs[start2 + column] = output2 + step2 * value;
      outputs[start3 + column] = output3 + step3 * value;
    }
  }
}
