import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { dotted, image, panel, text, type Notice } from '../../../views/components.js';
import type { Reader, Summary } from '../../../views/game-views.js';
import { plainSeatName, seatName, teamName } from '../../../views/words.js';
import { endingDrawing, roundDrawing } from '../art/drawings.js';
import { boxOf } from '../rules/box.js';
import { gemsSoFar } from '../rules/results.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { RoundResult } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardReader } from './cards.js';
import { ACCENT_COLOUR, leftoversLine, memberNames, roundScore, scoreItems, sideName } from './parts.js';
import { endingSpec, roundSpec } from './pictures.js';
import { forcedNote, playSentence, snarkasShout } from './play-words.js';

/** The message that a round leaves in the channel. */
export function roundNotice(
  { table, game, standIns, forced }: SnarkasTableView,
  index: number,
  reader: Reader,
): Notice {
  const { t } = reader;
  const result = at(game.rounds, index);
  const { lastPlay } = result;
  const [round, goal] = [index + 1, game.options.goal];
  const sides = game.sides.map((side, place) => ({
    members: memberNames(t, table.seats, side, plainSeatName),
    label: sideName(t, table.seats, side),
    score: at(result.scores, place),
  }));
  const [name, turn] = [seatName(t, table.seats, lastPlay.seat), round * PLAYS_PER_ROUND - 1];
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
    message: (picture) =>
      panel(
        ACCENT_COLOUR,
        text(
          `### ${t('snarkas.score.heading', { round })}`,
          lastPlay.snarkas && snarkasShout(t),
          dotted(
            playSentence(name, lastPlay, cardReader(reader, game.options), standIns.has(turn)),
            forced?.has(turn) && forcedNote(name, t),
          ),
          leftoversLine(result, table.seats, t),
        ),
        text(
          ...sides.map(({ label, score }) => roundScore(label, score, t)),
          tiedAtGoal(result, goal) && `\n${t('snarkas.score.tied')}`,
        ),
        picture && image(picture, t('snarkas.score.alt', { round, sides: spoken.join(' ') })),
      ),
  };
}

export function snarkasSummary({ table, game }: SnarkasTableView, t: Language): Summary {
  const { goal } = game.options;
  const sides = game.sides.map((side, place) => {
    const members = memberNames(t, table.seats, side, plainSeatName);
    const winners = members.filter((_, index) => table.winners.includes(at(side.seats, index)));
    return { members, winners, totals: game.rounds.map((round) => at(round.scores, place).total) };
  });
  // An unfinished round's gems are nobody's to keep, but they tell who was behind.
  const lines = game.sides
    .map((side) => ({ side, soFar: game.winners ? 0 : gemsSoFar(side, boxOf(game.options)) }))
    .sort((a, b) => b.side.total + b.soFar - a.side.total - a.soFar)
    .map(({ side, soFar }) =>
      dotted(
        t('snarkas.side-score', {
          name: `**${sideName(t, table.seats, side)}**`,
          total: side.total,
          soFar: 0,
        }),
        soFar > 0 && t('snarkas.ending.unfinished', { gems: soFar }),
      ),
    );
  if (game.rounds.length === 0) return { lines: [...lines, `-# ${t('snarkas.ending.no-round')}`] };
  const spoken = sides.map(({ members, totals }) =>
    t('snarkas.ending.alt-side', { name: teamName(t, members), totals: t.list(totals.map(t.number)) }),
  );
  const altText = t('snarkas.ending.alt', { goal, sides: spoken.join(' ') });
  return { lines, picture: { drawing: endingDrawing(endingSpec(goal, sides, t)), altText } };
}

function tiedAtGoal({ scores }: RoundResult, goal: number): boolean {
  const best = Math.max(...scores.map((score) => score.total));
  return best >= goal && scores.filter((score) => score.total === best).length > 1;
}
