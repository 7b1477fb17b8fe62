import type { Language } from '../../../language/language.js';
import { at, range } from '../../../lib/lists.js';
import { dotted, image, panel, present, text, type Notice } from '../../../views/components.js';
import { shrinking, smallPrint } from '../../../views/fit/forms.js';
import type { Reader, Summary } from '../../../views/game-views.js';
import { plainSeatName, teamName } from '../../../views/words.js';
import { endingDrawing, roundDrawing } from '../art/drawings.js';
import { totalsAt, type RoundPlayed } from '../rules/moments.js';
import { leaderOf, totalsOf } from '../rules/race.js';
import type { RoundResult } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardReader } from './cards.js';
import { endOf, newsFor, newsLines } from './news.js';
import {
  ACCENT_COLOUR,
  leftoversLine,
  memberNames,
  namingFor,
  roundScores,
  scoreItems,
  SHORT_NAME,
  sideTotal,
  type Naming,
} from './parts.js';
import { endingSpec, roundSpec } from './pictures.js';

/** The message that a round leaves in the channel, unless it ends the game. */
export function roundNotice({ table, game }: SnarkasTableView, index: number, { t }: Reader): Notice {
  const result = at(game.rounds, index);
  const [round, goal] = [index + 1, game.options.goal];
  const naming = namingFor(null, table, game, t);
  const sides = game.sides.map((side, place) => ({
    members: memberNames(t, table.seats, side, plainSeatName),
    score: at(result.scores, place),
  }));
  const spoken = sides.map(({ members, score }) =>
    t('snarkas.score.alt-side', {
      name: teamName(t, members),
      items: t.list(scoreItems(score, t)),
      goal,
      ...score,
    }),
  );
  return {
    drawing: roundDrawing(roundSpec(round, goal, sides, t)),
    // The picture has the items too, so they go first. Failing that, it goes in their place.
    message: (picture) =>
      shrinking(picture ? 2 : 0, (cut) =>
        panel(
          ACCENT_COLOUR,
          text(
            `### ${t('snarkas.score.heading', { round })}`,
            smallPrint(leftoversLine(result, naming, t)),
            ...roundScores(result, naming, cut !== 1, t),
            tiedAtGoal(result, goal) && t('snarkas.score.tied'),
          ),
          picture && cut < 2 && image(picture, t('snarkas.score.alt', { round, sides: spoken.join(' ') })),
        ),
      ),
  };
}

/** The final totals, and a chart of how they came about. */
export function snarkasSummary(view: SnarkasTableView, rounds: readonly RoundPlayed[], t: Language): Summary {
  const { table, game } = view;
  const { goal } = game.options;
  const ranked = (width?: number): Naming => {
    const { sides, seat } = namingFor(null, table, game, t, width);
    return { seat, sides: sides.toSorted((a, b) => finalTotal(view, b.side) - finalTotal(view, a.side)) };
  };
  const lines = finalScores(view, ranked(), true, t);
  const summary = { lines, brief: finalScores(view, ranked(SHORT_NAME), false, t), scoresAreGems: true };
  if (game.rounds.length === 0) return summary;

  const course = rounds.map((round) =>
    range(round.plays.length).map((place) => totalsAt(game, round, place + 1)),
  );
  const sides = game.sides.map((side, place) => ({
    members: memberNames(t, table.seats, side, plainSeatName),
    won: side.seats.some((seat) => table.winners.includes(seat)),
    totals: course.map((round) => round.map((totals) => at(totals, place))),
  }));
  const spoken = sides.map(({ members }, place) => {
    const totals = game.rounds.map(({ scores }) => t.number(at(scores, place).total));
    return t('snarkas.ending.alt-side', { name: teamName(t, members), totals: t.list(totals) });
  });
  const altText = t('snarkas.ending.alt', { goal, sides: spoken.join(' ') });
  return { picture: { drawing: endingDrawing(endingSpec(goal, sides, t)), altText }, ...summary };
}

/** What a seat's hand says at the end: the plays that it hasn't seen, and the last round's score. */
export function handSummary(view: SnarkasTableView, seat: number, to: Reader): Summary {
  const { table, game } = view;
  const reader = cardReader(to, game.options);
  const { t } = reader;
  const last = game.winners && game.rounds.at(-1);
  const news = last ? newsFor([seat], view) : [];
  const linesIn = (isBrief: boolean): string[] => {
    const naming = namingFor(seat, table, game, t, isBrief ? SHORT_NAME : undefined);
    return present([
      ...newsLines(isBrief ? endOf(news) : news, game, naming, isBrief ? 'marks' : 'mixed', reader),
      last && smallPrint(leftoversLine(last, naming, t)),
      ...finalScores(view, naming, true, t),
    ]);
  };
  return { lines: linesIn(false), brief: linesIn(true) };
}

/** Each side's total, over what its last round brought. */
function finalScores(view: SnarkasTableView, { sides }: Naming, itemised: boolean, t: Language): string[] {
  const { winners, rounds } = view.game;
  const lines = sides.flatMap(({ side, name }) => {
    const total = finalTotal(view, side);
    const score = winners && rounds.at(-1)?.scores[side];
    const gain =
      score && rounds.length > 1 && t('snarkas.ending.last-round', { round: rounds.length, ...score });
    // An unfinished round's gems are nobody's to keep, but they tell who was behind.
    const unfinished = total - at(view.game.sides, side).total;
    return [
      sideTotal(name, total, t),
      score && itemised && smallPrint(dotted(gain, ...scoreItems(score, t))),
      unfinished > 0 && rounds.length > 0 && smallPrint(t('snarkas.ending.unfinished', { gems: unfinished })),
    ];
  });
  return present([...lines, rounds.length === 0 && smallPrint(t('snarkas.ending.no-round'))]);
}

/** What the verdict went by. */
function finalTotal({ table, game }: SnarkasTableView, side: number): number {
  return table.ending?.standings[side]?.score ?? at(totalsOf(game), side);
}

function tiedAtGoal({ scores }: RoundResult, goal: number): boolean {
  const totals = scores.map(({ total }) => total);
  return Math.max(...totals) >= goal && leaderOf(totals) === null;
}
