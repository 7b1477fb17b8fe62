// Where the sides stand, and what is left to play for.
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { dotted } from '../../../views/components.js';
import { smallPrint } from '../../../views/fit/forms.js';
import { contestsIn, isLastRound, leaderOf, totalsOf, type Race } from '../rules/race.js';
import { ONE_ROUND } from '../rules/scoring.js';
import type { SnarkasView } from '../rules/types.js';
import { sideTotal, type Naming } from './parts.js';

/** By side, as in the pictures. */
const TRACK_COLOURS = ['🟦', '🟥', '🟩'];
const TRACK_LENGTH = 10;

/** From the tallest: a line and a track for each side, a line for each, the same in small print, and one line for all. */
export type RaceForm = 'tracks' | 'lines' | 'small' | 'line';

/** One total for each side, and how far it is from the goal. */
export function totalLines(race: Race, { sides }: Naming, form: RaceForm, t: Language): string[] {
  const { goal } = race.options;
  const totals = totalsOf(race);
  const lines = sides.map(({ side, name }) => {
    const total = at(totals, side);
    const standing = sideTotal(name, total, t) + (side === leaderOf(totals) ? '\u00a0👑' : '');
    const distance = goal !== ONE_ROUND && t('snarkas.race.to-go', { gems: Math.max(0, goal - total) });
    if (form === 'line') return distance ? `${standing} (${distance})` : standing;
    return dotted(standing, distance);
  });
  if (form === 'line') return [smallPrint(dotted(...lines))];
  if (form !== 'tracks') return form === 'small' ? lines.map(smallPrint) : lines;
  const length = goal === ONE_ROUND ? Math.max(...totals, 2 * TRACK_LENGTH) : goal;
  return sides.flatMap(({ side }, place) => [
    at(lines, place),
    smallPrint(
      `${track(side, at(totals, side) / length)}${goal === ONE_ROUND ? '' : '🏁'} ${trophies(race, side)}`.trim(),
    ),
  ]);
}

/** The first gem shows, and only the goal fills it. */
function track(side: number, part: number): string {
  const done = part >= 1 ? TRACK_LENGTH : Math.min(TRACK_LENGTH - 1, Math.ceil(part * TRACK_LENGTH));
  return at(TRACK_COLOURS, side).repeat(done) + '▫️'.repeat(TRACK_LENGTH - done);
}

/** The marks of its moments stay beside a side's track for the round. */
function trophies({ sides }: Race, side: number): string {
  const prizes = contestsIn(sides).filter(({ winner }) => winner === side);
  return (
    '💥'.repeat(at(sides, side).snarkasCount) +
    prizes.map(({ prize }) => (prize === 'mostCards' ? '🃏' : '🤖')).join('')
  );
}

/** Each open bonus and the leftovers, with who is nearest to it unless the line must be `brief`. */
export function stakesLine(
  game: Race & Pick<SnarkasView, 'lastCollector' | 'stockSize'>,
  naming: Naming,
  t: Language,
  brief = false,
): string {
  const stakes = contestsIn(game.sides)
    .filter(({ isOpen }) => isOpen)
    .map(({ prize, gems, counts }) => {
      const stake = t(`snarkas.stake.${prize}`, { gems });
      const name = naming.sides.find(({ side }) => side === leaderOf(counts))?.name;
      if (brief || !name) return stake;
      const [most = 0, next = 0] = counts.toSorted((a, b) => b - a);
      return prize === 'mostCards'
        ? t('snarkas.stake.ahead', { stake, name, count: most - next })
        : t('snarkas.stake.begun', { stake, name, count: most });
    });
  // Who collected last matters only in the last deal.
  const { lastCollector, stockSize } = game;
  const leftovers =
    lastCollector === null || stockSize > 0
      ? t('snarkas.stake.leftovers')
      : t('snarkas.stake.leftovers.held', { name: naming.seat(lastCollector) ?? t('name.you') });
  return smallPrint(t('snarkas.race.at-stake', { stakes: dotted(...stakes, leftovers) }));
}

/** Nothing in a game of one round, which is called that, until a tie has added another. */
export function lastRoundLine(game: Race & Pick<SnarkasView, 'rounds'>, t: Language): string {
  return !isOnlyRound(game) && isLastRound(game) ? t('snarkas.race.last-round') : '';
}

export function isOnlyRound({ options, rounds }: Pick<SnarkasView, 'options' | 'rounds'>): boolean {
  return options.goal === ONE_ROUND && rounds.length === 0;
}
