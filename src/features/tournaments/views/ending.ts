import { gameOf } from '../../../tables/game.js';
import {
  ACCENT,
  image,
  panel,
  row,
  text,
  type Message,
  type Notice,
  type Picture,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
import type { Offer } from '../../../views/game-views.js';
import { distinctNames, listedNames, pictureName } from '../../../views/words.js';
import { championDrawing } from '../art/drawing.js';
import { mayWin, ranking } from '../rules/ranking.js';
import { ranItsCourse } from '../rules/tournament.js';
import type { Tournament } from '../rules/types.js';
import { placeLines, standingsList, statusButton } from './board.js';

const NAME_WIDTH = 20;
const PLACES_SHOWN = 8;

/** The last message of a tournament that ran its course; null for any other. */
export function endingNotice(cup: Tournament, { t, games }: Offer): Notice | null {
  const { ending, entrants, rounds } = cup;
  if (!ending || !ranItsCourse(ending.reason)) return null;
  const names = distinctNames(t, entrants, NAME_WIDTH);
  const champion = names[ending.champion ?? -1];
  const name = listedNames(t, entrants, NAME_WIDTH)[ending.champion ?? -1];
  const [first, second] = ranking(cup).filter(({ entrant }) => mayWin(cup, entrant));
  const facts = { game: gameOf(games, cup).views.name(t), players: entrants.length, rounds: rounds.length };
  const places = placeLines(cup, t);
  const message = (picture: Picture | null, count: number): Message =>
    panel(
      champion ? ACCENT.gold : ACCENT.quiet,
      text(
        `## ${name ? t('cup.champion', { name }) : t('cup.no-champion')}`,
        t('cup.summary', facts),
        ending.reason === 'no-pairing' && t('cup.ended.no-pairing', { round: rounds.length }),
        champion && first?.points === second?.points && t('cup.by-tie-break'),
      ),
      picture && champion && image(picture, t('cup.picture.alt', { name: champion })),
      text(standingsList(cup, places.slice(0, count), t, places.length - count)),
      row(statusButton(cup, t)),
    );
  return {
    drawing: champion
      ? championDrawing({
          caption: t('cup.picture.caption', facts),
          name: pictureName(t, [champion], 0, names),
        })
      : null,
    message: (picture) =>
      shrinking(PLACES_SHOWN - 1, (cut) => squeezing(message(picture, PLACES_SHOWN - cut))),
  };
}
