import { InvalidArgumentError } from 'commander';

/** A commander parser for whole numbers from `least` up. */
export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,15}$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`It must be a whole number, at least ${least}.`);
    return Number(text);
  };
}
