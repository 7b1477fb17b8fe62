/** Work for another process: the default export of a built file, called with `input`. */
export interface Job<Result> {
  /** From the package's root. */
  readonly file: string;
  readonly input: unknown;
  /** Never set: it carries the type. */
  readonly result?: Result;
}

/** A job that gives a PNG. */
export type Drawing = Job<Uint8Array>;

/** Makes the jobs of one source file, such as `games/NAME/art/faces`, without loading it in this process. */
export function jobsFor<Input, Result = Uint8Array>(source: string): (input: Input) => Job<Result> {
  return (input) => ({ file: `dist/src/${source}.js`, input });
}
