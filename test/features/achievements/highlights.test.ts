import { expect, test } from 'vitest';
import { measuresOf } from '../../../src/features/achievements/measures.js';
import { GAMES } from '../../../src/games/index.js';
import { highlights as snapHighlights } from '../../../src/games/snap/rules/highlights.js';
import type { Box } from '../../../src/games/snarkas/rules/box.js';
import { highlights } from '../../../src/games/snarkas/rules/highlights.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import { feats, standings } from '../../../src/games/snarkas/rules/results.js';
import { range } from '../../../src/lib/lists.js';
import type { PublicRecord } from '../../../src/tables/record.js';
import { playOut } from '../../games/snarkas/rules/positions.js';
import { catalogue } from '../../language/catalogues.js';
import { ANA, BEN, newStore, snarkasGame } from '../../support/sample-games.js';

test('measures and achievements have ids of their own, and each sentence names its goal', () => {
  const measures = measuresOf(GAMES);
  const all = measures.flatMap((it) => it.achievements);
  expect(new Set(measures.map(({ id }) => id)).size).toBe(measures.length);
  expect(new Set(all.map(({ id }) => id)).size).toBe(20);
  for (const code of ['en', 'de', 'es', 'fr', 'pt-BR', 'pl', 'ru', 'ja'])
    for (const { id, goal } of all.filter((it) => it.goal > 2))
      expect(catalogue(code)[`achievement.${id}.how`]?.match(/\d+/g)).toContain(String(goal));
});

test('five times the gems on each card bring no better round and no bigger comeback', () => {
  const { record } = snarkasGame(newStore(), 1);
  const thirteen: Box = { '1': [4, 1], '2': [1, 1], '3': [4, 1], Z: [4, 1] };
  const { log, end } = playOut(2, 3, { gems: thirteen, goal: 150 });
  const readings = (gems: Box) => highlights({ ...record, options: { ...end.options, gems } }, log);
  const usual = readings(thirteen);
  expect(readings({ '1': [4, 5], '2': [1, 5], '3': [4, 5], Z: [4, 5] })).toEqual(usual);
  expect(Math.max(...usual.map((it) => it.comeback))).toBeGreaterThan(0);
});

test('in Snarkas they agree with a full replay, and the computer in a seat earns nothing', () => {
  const store = newStore();
  const seen = { bothSquads: 0, comebacks: 0 };
  for (const seed of range(30)) {
    const { record, log } = snarkasGame(store, seed + 1);
    const { rounds } = record.state!;
    const steps = replaySteps(record.options, 2, log).filter(({ hands }) => hands.flat().length > 0);
    const scores = steps.map((it) => standings(it).map(({ score }) => score));
    highlights(record, log).forEach((found, seat) => {
      const own = rounds.map((it) => it.scores[seat]!);
      const behind = Math.max(0, ...scores.map((it) => it[1 - seat]! - it[seat]!));
      expect(found).toMatchObject({
        snarkases: feats(log, record.seats)[seat]!.count,
        roundSnarkases: Math.max(...own.map((it) => it.snarkasCount)),
        roundGems: Math.max(...own.map((it) => it.gems)),
        squads: Math.max(...own.map((it) => (it.asters + it.jolts) / 4)),
        comeback: record.winners.includes(seat) ? behind : 0,
      });
      seen.bothSquads += Number(found.squads === 2);
      seen.comebacks += Number(found.comeback > 0);
    });
    const stoodIn = log.map((it) => ('by' in it && it.seat === 0 ? { ...it, by: 'computer:normal' } : it));
    const [absent, present] = highlights(record, stoodIn);
    expect(Object.values(absent!)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(present).toEqual(highlights(record, log)[1]);
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});

const race = (winner: number | null, ms = 700) => ({
  type: 'race',
  winner,
  calls: [{ seat: winner ?? 0, ms }],
});
const WON = { seats: [ANA, BEN], status: 'finished', winners: [0] };

test.each([
  [
    'a tie ends a run',
    WON,
    [race(0), race(0, 450), race(null), race(0)],
    { races: 3, racesInRow: 2, cleanRaces: 3, callMs: 450 },
  ],
  [
    'a false call',
    WON,
    [race(0), { type: 'false-call', seat: 0 }, race(0)],
    { racesInRow: 2, cleanRaces: 0 },
  ],
  ['a walkover', WON, [race(0), { type: 'leave' }, { type: 'end' }], { races: 1, cleanRaces: 0 }],
  ['a head start', { ...WON, seats: [ANA, { ...BEN, headStart: 250 }] }, [race(0)], { callMs: undefined }],
])('in Snap: %s', (_, game, log, expected) => {
  expect(snapHighlights(game as unknown as PublicRecord, log)[0]).toMatchObject(expected);
});
