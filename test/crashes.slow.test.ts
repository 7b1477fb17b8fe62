import { describe, expect, test } from 'vitest';
import { connect } from '../src/store/database/sqlite.js';
import { PATIENCE } from './support/crashes/recovery.js';
import { runSeries } from './support/crashes/series.js';
import { PLACE_KINDS } from './support/places.js';

function tamper(sql: string) {
  return (database: string) => {
    const db = connect(database);
    db.exec(sql);
    db.close();
  };
}

// A series must outlast its own patience to say what it waited for.
describe.concurrent('kill -9, then a restart', { timeout: 3 * PATIENCE }, () => {
  test('in each kind of place loses no play and no gem, and the old messages work', async () => {
    const aims = ["a round's score", 'a play'] as const;
    const { kills, counts, violations } = await runSeries({ seed: 1, aims });
    expect(violations).toEqual([]);
    expect(kills).toEqual(aims);
    for (const place of PLACE_KINDS)
      for (const checked of ['plays', 'gems', 'oldButtons', 'oldMenus', 'freshTimers', 'pausedSnaps'])
        expect(counts[place]?.[checked], `${checked} in a ${place}`).toBeGreaterThan(0);
    expect(counts.server?.keptDeadlines).toBeGreaterThan(0);
  });

  test('is found out if a gem is credited twice', async () => {
    const { violations } = await runSeries({
      seed: 2,
      places: ['server'],
      aims: ["a round's score"],
      afterKill: tamper('UPDATE tallies SET gems = 2 * gems, practice_gems = 2 * practice_gems'),
    });
    const [, announced, tally] = /was told of (\d+) gems .* and has (\d+)/.exec(violations[0] ?? '') ?? [];
    expect(Number(tally)).toBeGreaterThan(Number(announced));
  });
});
