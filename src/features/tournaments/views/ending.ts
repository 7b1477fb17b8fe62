import { at } from '../../../lib/lists.js';
import { gameOf } from '../../../tables/game.js';
import { ACCENT, image, panel, row, text, type Notice } from '../../../views/components.js';
import type { Offer } from '../../../views/game-views.js';
import { distinctNames, listedNames, pictureName } from '../../../views/words.js';
import { championDrawing } from '../art/drawing.js';
import { mayWin, ranking } from '../rules/ranking.js';
import { ranItsCourse } from '../rules/tournament.js';
import type { Tournament } from '../rules/types.js';
import { standingsList, statusButton } from './board.js';

const PODIUM = 3;
const CHAMPION_WIDTH = 20;
const PLACES_SHOWN = 8;

/** The last message of a tournament that ran its course; null for any other. */
export function endingNotice(cup: Tournament, { t, games }: Offer): Notice | null {
  const { ending, entrants, rounds } = cup;
  if (!ending || !ranItsCourse(ending.reason)) return null;
  const champion = entrants[ending.champion ?? -1];
  const places = ranking(cup);
  const top = places.slice(0, PODIUM);
  const [first, second] = places.filter(({ entrant }) => mayWin(cup, entrant));
  const facts = { game: gameOf(games, cup).views.name(t), players: entrants.length, rounds: rounds.length };
  const names = distinctNames(t, entrants, CHAMPION_WIDTH);
  const podium = top.map(({ entrant, points }, index) => ({
    name: pictureName(t, [at(names, entrant)], index, names),
    place: t.number(index + 1),
    points: t('cup.points', { points }),
  }));
  return {
    drawing: champion ? championDrawing({ caption: t('cup.picture.caption', facts), podium }) : null,
    message: (picture) =>
      panel(
        champion ? ACCENT.gold : ACCENT.quiet,
        text(
          `## ${champion ? t('cup.champion', { name: at(listedNames(t, entrants, CHAMPION_WIDTH), entrants.indexOf(champion)) }) : t('cup.no-champion')}`,
          t('cup.summary', facts),
          ending.reason === 'no-pairing' && t('cup.ended.no-pairing', { round: rounds.length }),
          champion && first?.points === second?.points && t('cup.by-tie-break'),
        ),
        picture &&
          champion &&
          image(picture, t('cup.picture.alt', { name: at(names, entrants.indexOf(champion)) })),
        text(standingsList(cup, PLACES_SHOWN, 16, t)),
        row(statusButton(cup, t)),
      ),
  };
}
