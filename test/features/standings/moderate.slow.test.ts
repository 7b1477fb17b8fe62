import { describe, expect, it } from 'vitest';
import { Moderation } from '../../../src/features/moderation/sql.js';
import { BOARD_FIGURES } from '../../../src/features/standings/rules/board.js';
import { PERIODS } from '../../../src/features/standings/rules/periods.js';
import { rerate } from '../../../src/features/standings/sql/rerating.js';
import { startSeason } from '../../../src/features/standings/sql/seasons.js';
import { Standings } from '../../../src/features/standings/sql/standings.js';
import { DAY, HOUR } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { isSanctioned } from '../../../src/store/sanctions.js';
import type { Store } from '../../../src/store/store.js';
import {
  ANA,
  BEN,
  CLUB,
  exportOf,
  importText,
  newStore,
  NOON,
  playSnarkas,
} from '../../support/sample-games.js';
import { savePastGame } from './past-games.js';

describe('voiding', () => {
  const people = range(5).map((index) => ({ id: String(index + 1), name: `P${index}` }));

  /** Forty games over two seasons, many of them among the same two in one day. */
  function history(store: Store, seed: number, without = -1) {
    const random = seededRandom(seed);
    let at = NOON;
    return range(40).map((index) => {
      at += random.int(4) === 0 ? 3 * DAY : HOUR;
      if (index === 25) startSeason(store, CLUB, at - 1);
      const first = random.int(3) === 0 ? random.int(5) : 0;
      const pair = [first, (first + 1 + (random.int(3) === 0 ? random.int(4) : 0)) % 5];
      const players = (random.int(2) ? pair : pair.toReversed()).map((it) => ({
        ...people[it]!,
        gems: [1 + random.int(30)],
        ms: 200 + random.int(900),
      }));
      const game = { guildId: CLUB, at, kind: random.int(3) ? 'snap' : 'snarkas', players };
      return { at, id: index === without ? '' : savePastGame(store, game) };
    });
  }

  const figures = (store: Store, times: number[]) => [
    people.map(({ id }) => new Standings(store).profile(CLUB, id, times.at(-1)!)),
    times.flatMap((now) =>
      BOARD_FIGURES.flatMap((by) =>
        PERIODS.map(
          (period) => new Standings(store).board(CLUB, '1', { by, game: 'both', period }, 0, now).rows,
        ),
      ),
    ),
  ];

  it.each([1, 2, 7, 24, 39])(
    'game %i gives the figures of a server without it, and undoing restores them',
    async (index) => {
      const [store, without] = [newStore(), newStore()];
      const games = history(store, index);
      history(without, index, index);
      const times = [games[index]!.at, games.at(-1)!.at];
      const before = figures(store, times);
      const act = { guildId: CLUB, moderatorId: '9', measure: 'void', targetId: games[index]!.id } as const;
      new Moderation(store).act({ ...act, id: '1', undone: false });
      await rerate(store);
      expect(figures(store, times)).toEqual(figures(without, times));
      expect(figures(store, times)).not.toEqual(before);
      store.rebuild(CLUB);
      expect(figures(store, times)).toEqual(figures(without, times));
      new Moderation(store).act({ ...act, id: '2', undone: true });
      await rerate(store);
      expect(figures(store, times)).toEqual(before);
    },
  );

  it('survives an export and an import, as hiding and barring do', () => {
    const [source, target] = [newStore(), newStore()];
    for (const id of [1, 2]) playSnarkas(source, id);
    importText(target, exportOf(source));
    const acts = [
      ['void', '1'],
      ['hide', ANA.userId],
      ['bar', BEN.userId],
    ] as const;
    for (const [index, [measure, targetId]] of acts.entries())
      new Moderation(source).act({
        guildId: CLUB,
        id: String(index + 1),
        moderatorId: '9',
        measure,
        targetId,
        undone: false,
      });
    importText(target, exportOf(source));
    expect(acts.map(([measure, id]) => isSanctioned(target, CLUB, measure, id))).toEqual([true, true, true]);
    expect(new Standings(target).profile(CLUB, ANA.userId, NOON)).toMatchObject({
      total: { games: 1 },
      place: null,
    });
  });
});
