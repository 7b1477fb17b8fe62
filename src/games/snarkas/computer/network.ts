// A small neural network: sparse inputs, two ReLU layers, one output.

export const INPUTS = 201;
export const FIRST = 48;
export const SECOND = 16;

/** Where each block starts in the one array of weights. Input 0 is always 1, and serves as the first bias. */
export const SECOND_WEIGHTS = INPUTS * FIRST;
export const SECOND_BIASES = SECOND_WEIGHTS + FIRST * SECOND;
export const OUTPUT_WEIGHTS = SECOND_BIASES + SECOND;
export const WEIGHT_COUNT = OUTPUT_WEIGHTS + SECOND;

/** Weights are stored as 16-bit fixed-point numbers, in base64. */
export const STORED_SCALE = 2048;

/** The inputs that are not 0. */
export class Inputs {
  readonly rows = new Int32Array(INPUTS);
  readonly values = new Float64Array(INPUTS);
  count = 0;
  /** How many inputs have been set or skipped. */
  width = 0;

  reset(): void {
    this.count = 0;
    this.width = 0;
    this.number(1);
  }

  /** Sets the next input. */
  number(value: number): void {
    if (value !== 0) {
      this.rows[this.count] = this.width * FIRST;
      this.values[this.count++] = value;
    }
    this.width++;
  }

  flag(isSet: boolean): void {
    this.number(isSet ? 1 : 0);
  }

  /** Sets one of the next `choices` inputs; the last stands for everything above too. */
  oneOf(choice: number, choices: number): void {
    this.rows[this.count] = (this.width + Math.min(choice, choices - 1)) * FIRST;
    this.values[this.count++] = 1;
    this.width += choices;
  }

  skip(count: number): void {
    this.width += count;
  }
}

export class Network {
  /** The last run's sums, before the ReLU. */
  readonly first = new Float64Array(FIRST);
  readonly second = new Float64Array(SECOND);

  constructor(readonly weights: Float64Array) {}

  run({ rows, values, count }: Inputs): number {
    const { weights, first, second } = this;
    // Four units at a time, so that their sums stay in registers.
    for (let unit = 0; unit < FIRST; unit += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let input = 0; input < count; input++) {
        const place = ((rows[input] ?? 0) + unit) & 0xffff;
        const value = values[input] ?? 0;
        a += value * (weights[place] ?? 0);
        b += value * (weights[place + 1] ?? 0);
        c += value * (weights[place + 2] ?? 0);
        d += value * (weights[place + 3] ?? 0);
      }
      first[unit] = a;
      first[unit + 1] = b;
      first[unit + 2] = c;
      first[unit + 3] = d;
    }

    for (let unit = 0; unit < SECOND; unit++) second[unit] = weights[SECOND_BIASES + unit] ?? 0;
    for (let from = 0; from < FIRST; from++) {
      const value = first[from] ?? 0;
      if (value <= 0) continue;
      const row = SECOND_WEIGHTS + from * SECOND;
      for (let unit = 0; unit < SECOND; unit++)
        second[unit] = (second[unit] ?? 0) + value * (weights[row + unit] ?? 0);
    }

    let output = 0;
    for (let unit = 0; unit < SECOND; unit++)
      output += Math.max(0, second[unit] ?? 0) * (weights[OUTPUT_WEIGHTS + unit] ?? 0);
    return output;
  }
}

export function decodeWeights(text: string): Float64Array {
  const bytes = Buffer.from(text, 'base64');
  return new Float64Array(WEIGHT_COUNT).map((_, index) => bytes.readInt16LE(index * 2) / STORED_SCALE);
}
