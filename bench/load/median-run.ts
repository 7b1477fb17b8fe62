import { at, sum } from '../../src/lib/lists.js';
import { addUp, median } from '../../test/support/statistics.js';
import type { LoadFigures } from './full-house.js';
import type { Traffic } from './meter.js';

/** Each figure's median, since a machine's speed drifts. A fault in any run counts, so counts are added up. */
export function medianRun<Run extends Traffic | LoadFigures>(runs: readonly Run[]): Run {
  const totals = (counts: readonly object[]): Record<string, number> =>
    addUp(counts.flatMap((it) => Object.entries(it)));
  const loads = runs.filter((run): run is Run & LoadFigures => 'snap' in run);
  return {
    ...(medians(runs) as Run),
    ...(loads.length > 0 && {
      snap: totals(loads.map((run) => run.snap)),
      snarkas: totals(loads.map((run) => run.snarkas)),
    }),
    unanswered: sum(runs.map((run) => run.unanswered)),
    rateLimitedByRoute: totals(runs.map((run) => run.rateLimitedByRoute)),
  };
}

function medians(values: readonly unknown[]): unknown {
  const first = at(values, 0);
  // The other runs must not hide one that measured nothing.
  if (typeof first === 'number') return values.some(Number.isNaN) ? NaN : median(values as number[]);
  if (Array.isArray(first)) return values.flat();
  const field = (name: string): unknown[] => values.map((value) => (value as Record<string, unknown>)[name]);
  return Object.fromEntries(Object.keys(first as object).map((name) => [name, medians(field(name))]));
}
