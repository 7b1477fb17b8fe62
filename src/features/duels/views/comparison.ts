import { PLAYS_PER_ROUND } from '../../../games/snarkas/rules/round.js';
import { PERSON_SEAT } from '../../../games/snarkas/seeded-round/round.js';
import { cardReader } from '../../../games/snarkas/views/cards.js';
import { ACCENT_COLOUR, bigCards, flopLines } from '../../../games/snarkas/views/parts.js';
import { playLine } from '../../../games/snarkas/views/play-words.js';
import { at } from '../../../lib/lists.js';
import {
  button,
  customId,
  divider,
  dotted,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
import type { Reader } from '../../../views/game-views.js';
import { signed } from '../../../views/words.js';
import { isVoid, type Duel } from '../duel.js';
import { gainsByDeal, partingsOf, type Steps } from '../partings.js';
import { heading, nameOf, outcomeLine, scoresLine } from './card.js';

/** One page for each place where the two rounds parted. */
export function comparison(duel: Duel, rounds: readonly [Steps, Steps], wanted: number, to: Reader): Message {
  const reader = cardReader(to, at(rounds[0], 0).options);
  const { t } = reader;
  const top = text(`### ${heading(duel, t)}`, scoresLine(duel, t), isVoid(duel) && outcomeLine(duel, t));
  const partings = partingsOf(...rounds);
  const pages = partings.length;
  const page = Math.min(wanted, pages - 1);
  const parting = partings[page];
  if (!parting) return panel(ACCENT_COLOUR, top, text(t('duel.compare.same')));

  const { turn, flop, hand, choices } = parting;
  const next = partings[page + 1];
  const turnTo = (label: string, to: number): ReturnType<typeof button> =>
    button(label, customId('duel-parting', duel.id, to), 'plain', to < 0 || to >= pages);
  const shown = (cut: number): Message =>
    panel(
      ACCENT_COLOUR,
      top,
      text(t(page === 0 ? 'duel.compare.first' : 'duel.compare.again', { turn, turns: PLAYS_PER_ROUND / 2 })),
      text(flopLines(flop, reader)),
      text(`-# ${t('duel.compare.hand')}`, bigCards(hand, reader)),
      divider(),
      ...choices.map(({ plays, gain }, side) => {
        const name = `**${nameOf(duel, at(duel.sides, side), t)}**`;
        const values = { gain: signed(t, gain) };
        return text(
          ...plays
            .slice(0, cut < 2 ? undefined : 1)
            .map((play) =>
              play.seat === PERSON_SEAT
                ? playLine(name, play, reader)
                : `-# ${playLine(t('name.computer'), play, reader)}`,
            ),
          next ? t('duel.compare.until', { turn: next.turn, ...values }) : t('duel.compare.to-end', values),
        );
      }),
      cut < 1 &&
        text(
          `-# ${t('duel.compare.deals')}`,
          ...rounds.map((steps, side) => {
            const gains = gainsByDeal(steps).map((it) => signed(t, it));
            return `-# ${dotted(`**${nameOf(duel, at(duel.sides, side), t)}**`, ...gains)}`;
          }),
        ),
      pages > 1 && row(turnTo(t('page.previous'), page - 1), turnTo(t('page.next'), page + 1)),
    );
  return shrinking(2, (cut) => squeezing(shown(cut)));
}
