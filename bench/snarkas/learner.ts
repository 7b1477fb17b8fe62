import {
  FIRST,
  Network,
  OUTPUT_WEIGHTS,
  SECOND,
  SECOND_BIASES,
  SECOND_WEIGHTS,
  WEIGHT_COUNT,
  type Inputs,
} from '../../src/games/snarkas/computer/network.js';
import { fraction, type Random } from '../../src/lib/random.js';

const MOMENTUM = 0.9;
const SCALE_MEMORY = 0.999;
const WEIGHT_DECAY = 0.01;

/** Fits a network by least squares, with AdamW. */
export class Learner {
  readonly network: Network;
  private readonly gradient = new Float64Array(WEIGHT_COUNT);
  private readonly velocity = new Float64Array(WEIGHT_COUNT);
  private readonly scale = new Float64Array(WEIGHT_COUNT);
  private readonly secondErrors = new Float64Array(SECOND);
  private steps = 0;

  constructor(random: Random) {
    const spreadAt = (index: number): number => (index < SECOND_WEIGHTS ? 0.3 : 0.5);
    this.network = new Network(
      Float64Array.from({ length: WEIGHT_COUNT }, (_, index) => (fraction(random) - 0.5) * spreadAt(index)),
    );
  }

  /** Runs the network, and adds the gradient toward the target that `targetFor` makes of its output. */
  learn(inputs: Inputs, targetFor: (output: number) => number): void {
    const { gradient, secondErrors } = this;
    const { weights, first, second } = this.network;
    const output = this.network.run(inputs);
    const error = output - targetFor(output);

    for (let unit = 0; unit < SECOND; unit++) {
      const value = Math.max(0, second[unit] ?? 0);
      const unitError = value > 0 ? error * (weights[OUTPUT_WEIGHTS + unit] ?? 0) : 0;
      secondErrors[unit] = unitError;
      gradient[OUTPUT_WEIGHTS + unit] = (gradient[OUTPUT_WEIGHTS + unit] ?? 0) + error * value;
      gradient[SECOND_BIASES + unit] = (gradient[SECOND_BIASES + unit] ?? 0) + unitError;
    }

    const { rows, values, count } = inputs;
    for (let from = 0; from < FIRST; from++) {
      const value = first[from] ?? 0;
      if (value <= 0) continue;
      let fromError = 0;
      for (let unit = 0; unit < SECOND; unit++) {
        const place = SECOND_WEIGHTS + from * SECOND + unit;
        fromError += (secondErrors[unit] ?? 0) * (weights[place] ?? 0);
        gradient[place] = (gradient[place] ?? 0) + (secondErrors[unit] ?? 0) * value;
      }
      for (let input = 0; input < count; input++) {
        const place = (rows[input] ?? 0) + from;
        gradient[place] = (gradient[place] ?? 0) + fromError * (values[input] ?? 0);
      }
    }
  }

  /** Moves the weights by the gradient gathered since the last step. */
  step(rate: number): void {
    const { gradient, velocity, scale } = this;
    const { weights } = this.network;
    const warmUp = Math.sqrt(1 - SCALE_MEMORY ** ++this.steps);
    for (let index = 0; index < WEIGHT_COUNT; index++) {
      const slope = gradient[index] ?? 0;
      // The small constants keep unused weights from decaying into denormal numbers, which are slow.
      const speed = MOMENTUM * (velocity[index] ?? 0) + (1 - MOMENTUM) * slope + 1e-30;
      const size = SCALE_MEMORY * (scale[index] ?? 0) + (1 - SCALE_MEMORY) * slope * slope + 1e-30;
      const weight = weights[index] ?? 0;
      velocity[index] = speed;
      scale[index] = size;
      weights[index] = weight - rate * ((warmUp * speed) / (Math.sqrt(size) + 1e-4) + WEIGHT_DECAY * weight);
    }
    gradient.fill(0);
  }
}
