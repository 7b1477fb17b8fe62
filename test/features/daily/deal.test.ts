import { expect, test } from 'vitest';
import { chooseDeal, SKILL_MARGIN } from '../../../src/features/daily/choose-deal.js';
import { streakOf } from '../../../src/features/daily/days.js';
import { dealFrom } from '../../../src/games/snarkas/seeded-round/round.js';
import playOn, { type Trial } from '../../../src/features/daily/trial.js';
import { promotionFrom } from '../../../src/features/standings/rules/levels.js';
import type { Job } from '../../../src/lib/job.js';
import { range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Supervisor } from '../../../src/lib/supervisor.js';
import type { Level } from '../../../src/tables/level.js';

test('a deal follows from its seed, and begins with the person in turn', () => {
  const deals = ['a', 'b', 'c', 'd', 'a'].map((seed) => dealFrom(seed, 0).state);
  expect(new Set(deals.map((it) => JSON.stringify(it))).size).toBe(4);
  expect(deals.map(({ turn }) => turn)).toEqual([0, 0, 0, 0, 0]);
});

type Request = Parameters<typeof playOn>[0];

function thinkerOf(play: (request: Request) => Trial | null): Supervisor {
  return {
    runInSpareTime: async ({ input }: Job<unknown>) => play(input as Request),
  } as unknown as Supervisor;
}

const scoreOf = ({ state: { sides } }: Trial) => sides[0]!.total - sides[1]!.total;

test('deals are passed over until one shows skill, and no job holds more than one search', async () => {
  const tried: { easy: number[]; par: number }[] = [];
  const easy: number[] = [];
  const thinker = thinkerOf((request) => {
    const trial = playOn(request);
    if (trial.level === 'hard')
      expect(trial.state.turnNumber - request.state.turnNumber).toBeLessThanOrEqual(2);
    if (!trial.state.winners) return trial;
    if (trial.level === 'easy') easy.push(scoreOf(trial));
    else tried.push({ easy: easy.splice(0), par: scoreOf(trial) });
    return trial;
  });
  const deal = await chooseDeal({ thinker, random: seededRandom(3) });
  const shows = tried.map(({ par, easy }) => par - sum(easy) / 8 >= SKILL_MARGIN);
  expect(shows).toEqual([...shows.slice(1).map(() => false), true]);
  expect(deal?.par).toBe(tried.at(-1)?.par);
});

test('a trial comes out the same in one job or in many', () => {
  for (const whim of range(5)) {
    const start: Trial = { state: dealFrom('a', 0).state, level: 'easy', whim };
    let trial = start;
    while (!trial.state.winners) trial = playOn({ ...trial, turns: 1 });
    expect(trial).toEqual(playOn({ ...start, turns: Infinity }));
  }
});

test.each(['easy', 'hard'])('there is no deal if the thread fails while %s tries it', async (level) => {
  const thinker = thinkerOf((request) => (request.level === level ? null : playOn(request)));
  expect(await chooseDeal({ thinker, random: seededRandom(3) })).toBeNull();
});

test.each([
  [[], 0],
  [['03-01'], 1],
  [['02-27', '02-28'], 2],
  [['02-25', '02-28', '03-01'], 2],
  [['02-26', '02-27'], 0],
])('on 1 March, results on %j are a streak of %i', (days, streak) => {
  const results = days.map((day) => ({ day: `2031-${day}`, score: 0, par: 0 }));
  expect(streakOf(results, '2031-03-01')).toBe(streak);
});

test.each<[Level, number, Level | undefined]>([
  ['easy', 2, undefined],
  ['easy', 3, 'normal'],
  ['normal', 4, 'hard'],
  ['hard', 3, undefined],
])('against %s, %i wins in a row lead to an offer of %s', (level, streak, offer) => {
  const records = [{ level, wins: 5, losses: 1, streak }];
  expect(promotionFrom(level, records)?.to).toBe(offer);
});
