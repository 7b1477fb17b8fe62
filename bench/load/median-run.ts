import { at, sum } from '../../src/lib/lists.js';
import { addUp, median } from '../../test/support/statistics.js';
import type { LoadFigures } from './full-house.js';
import type { Traffic } from './meter.js';

/** Each figure's median, since a machine's speed drifts. A fault in any run counts, so those are added up. */
export function medianRun<Run extends Traffic | LoadFigures>(runs: readonly Run[]): Run {
  return {
    ...(medians(runs) as Run),
    unanswered: sum(runs.map((run) => run.unanswered)),
    rateLimitedByRoute: addUp(runs.flatMap((run) => Object.entries(run.rateLimitedByRoute))),
  };
}

function medians(values: readonly unknown[]): unknown {
  const first = at(values, 0);
  if (typeof first === 'number') return median(values as number[]);
  if (Array.isArray(first)) return values.flat();
  const field = (name: string): unknown[] => values.map((value) => (value as Record<string, unknown>)[name]);
  return Object.fromEntries(Object.keys(first as object).map((name) => [name, medians(field(name))]));
}
