import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, isSolo } from '../../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  menu,
  note,
  panel,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import type { HandState, Reader } from '../../../views/game-views.js';
import { myHandButton, PICKING, playMenuId, slowTag } from '../../../views/turns.js';
import { handEnding } from '../../../views/verdict.js';
import { relativeTime, seatName, teamName } from '../../../views/words.js';
import { boxOf } from '../rules/box.js';
import { isCard } from '../rules/cards.js';
import { gemsSoFar } from '../rules/results.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { Side } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardName, cardReader, type CardReader } from './cards.js';
import { hintLines } from './hint.js';
import { bigCards, cardsLeft, flopLines, roundScore, sideName, sideScore } from './parts.js';
import { plainMenu, playMenu, valueOf } from './play-menu.js';
import { forcedNote, playLine, playsSince } from './play-words.js';

const CUSTOM_ID_LENGTH = 100;

/** A private round has presses and an aim of its own. */
export interface RoundFrame {
  readonly aim: string;
  readonly playPress: string;
  readonly pagePress: string;
}

/** A hand at a table, or in a private round. */
export interface SnarkasHandView extends SnarkasTableView {
  readonly round?: RoundFrame & { readonly warning?: string | undefined };
}

export function snarkasHand(view: SnarkasHandView, seat: number, state: HandState, to: Reader): Message {
  const { table, game } = view;
  const reader = cardReader(to, game.options);
  const { t } = reader;
  if (table.ending) return note(handEnding(table, seat, t));
  const player = at(table.seats, seat);
  const away = isPerson(player) && player.presence !== 'here';
  const choosing = game.turn === seat && !away && !state.waiting;
  const recent = recentPlays(view, seat, reader);
  const result = lastRound(view, seat, t);
  const tag = slowTag(table, t);
  return panel(
    choosing ? ACCENT.turn : ACCENT.quiet,
    text(
      `### ${away ? t('snarkas.hand.away') : headline(view, seat, t)}`,
      result.length === 0 && `-# ${scores(view, seat, t)}`,
      tag && `-# ${tag}`,
    ),
    view.round?.warning && text(view.round.warning),
    result.length > 0 && text(...result),
    recent.length > 0 && text(...recent),
    (away || view.lastChance) && text(t(away ? 'turns.seat-taken' : 'turns.last-chance')),
    // Starting against the computer skips the lobby, where this is said first.
    choosing && !view.hint && game.turnNumber < table.seats.length && text(`-# ${t('snarkas.nutshell')}`),
    divider(),
    text(flopLines(game.flop, reader)),
    text(
      `-# ${dotted(t('snarkas.hand'), cardsLeft(game, t))}`,
      game.hand.length > 0 ? bigCards(game.hand, reader) : t('snarkas.hand.empty'),
    ),
    ...(choosing ? choices(view, state.page, reader) : [game.hand.length > 0 && row(idleMenu(view, t))]),
    away && row(myHandButton(table.id, t)),
  );
}

function choices(
  { table, game, hint, round, pick }: SnarkasHandView,
  wanted: number,
  reader: CardReader,
): Optional<ReturnType<typeof row | typeof text>>[] {
  const { t } = reader;
  const solo = isSolo(table) && !round;
  const menuId = round
    ? customId(round.playPress, table.id, game.turnNumber)
    : playMenuId(table.id, game.turnNumber);
  const turnTo = (page: number): string =>
    customId(round?.pagePress ?? 'hand-page', table.id, game.turnNumber, page);
  const picked = isCard(pick) ? pick : null;
  const ids = { menu: () => menuId, turnTo };
  const { menuRow, pageButtons } =
    game.options.menu === 'plain'
      ? plainMenu(
          game,
          picked,
          wanted,
          picked ? ids : { turnTo, menu: () => customId(menuId, PICKING) },
          reader,
        )
      : playMenu(game, wanted, ids, reader);
  const playHint = hint && customId(menuId, valueOf(hint));
  return [
    menuRow,
    hint && text(hintLines(game, hint, t)),
    (pageButtons.length > 0 || solo) &&
      row(
        ...pageButtons,
        solo &&
          button(t('snarkas.hint'), customId('hint', table.id, game.turnNumber), 'plain', !!(hint ?? picked)),
        // Beside Hint, so that a second tap on that plays nothing.
        playHint && playHint.length <= CUSTOM_ID_LENGTH && button(t('snarkas.hint.play'), playHint, 'go'),
      ),
  ];
}

/** Nobody can open it, so it needn't list the plays; Discord wants one option all the same. */
function idleMenu({ table, game }: SnarkasTableView, t: Language): ReturnType<typeof menu> {
  const card = at(game.hand, 0);
  const placeholder = t(game.turn === game.seat ? 'snarkas.hand.one-moment' : 'snarkas.hand.wait');
  return menu(
    playMenuId(table.id, game.turnNumber),
    placeholder,
    [{ label: cardName(card, boxOf(game.options), t), value: card }],
    true,
  );
}

function headline({ table, game, deadline }: SnarkasTableView, seat: number, t: Language): string {
  if (game.turn !== seat) return t('turns.to-play', { name: seatName(t, table.seats, game.turn) });
  return dotted(t('turns.yours'), deadline !== null && t('turns.ends', { when: relativeTime(deadline) }));
}

/** The sides, the reader's own first, each under the name that the reader knows it by. */
function namedSides(
  { table, game }: SnarkasTableView,
  seat: number,
  t: Language,
): { side: Side; name: string }[] {
  const isOwn = (side: Side): boolean => side.seats.includes(seat);
  return game.sides
    .toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)))
    .map((side) => {
      if (!isOwn(side)) return { side, name: sideName(t, table.seats, side) };
      const partners = side.seats.filter((it) => it !== seat).map((it) => seatName(t, table.seats, it, 12));
      return { side, name: teamName(t, [t('name.you'), ...partners]) };
    });
}

function scores(view: SnarkasHandView, seat: number, t: Language): string {
  const sides = namedSides(view, seat, t).map(({ side, name }) =>
    sideScore(t, name, side, gemsSoFar(side, boxOf(view.game.options))),
  );
  return dotted(...sides, view.round?.aim ?? t('snarkas.hand.goal', { goal: view.game.options.goal }));
}

/** The round before, until the seat has played in this one. The new table and hand push its message off the screen. */
function lastRound(view: SnarkasTableView, seat: number, t: Language): string[] {
  const { rounds, plays, sides, options } = view.game;
  const result = rounds.at(-1);
  if (!result || plays.some((play) => play.seat === seat)) return [];
  const { length } = view.table.seats;
  const lastTurn = rounds.length * PLAYS_PER_ROUND - 1 - ((result.lastPlay.seat - seat + length) % length);
  return [
    ...(view.forced?.has(lastTurn) ? [`*${t('snarkas.hand.last-card-made')}*`] : []),
    `-# ${t('snarkas.hand.last-round', { round: rounds.length, goal: options.goal })}`,
    ...namedSides(view, seat, t).map(({ side, name }) =>
      roundScore(name, at(result.scores, sides.indexOf(side)), t),
    ),
    t('snarkas.hand.new-round', { round: rounds.length + 1 }),
  ];
}

/** The last play that the seat chose, and all since. */
function recentPlays(view: SnarkasTableView, seat: number, reader: CardReader): string[] {
  const { t } = reader;
  return playsSince(view, (play) => play.seat === seat).map(({ play, byStandIn, forced }) => {
    const name = play.seat === seat ? null : seatName(t, view.table.seats, play.seat);
    return dotted(playLine(name, play, reader, byStandIn), forced && forcedNote(name, t));
  });
}
