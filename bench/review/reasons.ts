// Whether the coach's words are true, and whether they explain.
import { range, sum } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { fixed, percent, sampled, target, type Target } from '../targets.js';
import { audit } from './audit.js';
import { STYLES, variedGame } from './games.js';

const EXPLAINED = 0.9;
const HALF = 0.5;

export function measureReasons(
  count: number,
  seed: number,
): { figures: Record<string, unknown>; targets: Target[] } {
  const seeds = seededRandom(seed);
  const games = range(count).map((index) => {
    const gameSeed = seeds.int(2 ** 32);
    const { steps, style } = variedGame(index, gameSeed);
    return { style, seats: steps[0]?.hands.length, ...audit(steps, gameSeed) };
  });
  const coverage = (
    of: string,
    some: typeof games,
  ): { of: string; plays: number; covered: number; byOneFact: number } => {
    const plays = some.flatMap(({ costliest }) => costliest ?? []);
    const share = (part: 'cover' | 'alone'): number =>
      plays.filter((it) => it[part] >= HALF).length / plays.length;
    return { of, plays: plays.length, covered: share('cover'), byOneFact: share('alone') };
  };
  const all = coverage('all', games);
  const explained = [
    all,
    ...STYLES.slice(1).map((style) =>
      coverage(
        style,
        games.filter((it) => it.style === style),
      ),
    ),
    ...[2, 3, 4].map((seats) =>
      coverage(
        `${seats} seats`,
        games.filter((it) => it.seats === seats),
      ),
    ),
  ].map((it) => ({ ...it, covered: percent(it.covered, 1), byOneFact: percent(it.byOneFact, 1) }));
  const faults = games.flatMap((it) => it.faults);
  const [reasons, hints] = [sum(games.map((it) => it.reasons)), sum(games.map((it) => it.hints))];
  return {
    figures: { explained, faults },
    targets: [
      sampled('Reasons checked', reasons),
      sampled('Hints checked', hints),
      target(`Nothing false or impossible in ${fixed(count)} games`, faults.length, faults.length === 0),
      target(
        `${percent(EXPLAINED)} of costliest plays have a reason for half their cost`,
        `${percent(all.covered, 1)} of ${all.plays}`,
        all.covered >= EXPLAINED,
      ),
    ],
  };
}
