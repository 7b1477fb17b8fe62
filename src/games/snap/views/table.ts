import { ComponentType } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { range } from '../../../lib/lists.js';
import { takesQueue } from '../../../tables/waiting/queue.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { rulesButton } from '../../../views/lobby.js';
import { nextButton, queueLine } from '../../../views/queue.js';
import { rankOf, type Card, type Rank } from '../rules/cards.js';
import type { SnapView } from '../rules/types.js';
import { RULES } from '../rules/variants.js';
import type { SnapTableView } from '../table/table-view.js';
import { lesson } from './examples.js';
import { fit, ROOM, smallPrint } from './fit.js';
import { newsLines } from './news.js';
import { playerFacts } from './players.js';
import { ACCENT_COLOUR, cardText, rankName, rankText, shortName, variantName } from './words.js';

/** In fixed-width letters. A picture takes two. */
const CARD_WIDTH = 4;
const PADDING = '\u00a0';
const FACE_DOWN = '░░';
const NO_CARD = '··';
/** The cards' component has this id plus the number of flips. Discord numbers the others from 1. */
const FLIP_IDS_FROM = 1000;

/** Every line is there in every phase of a game, and is cut to fit a phone, so the buttons never move under a thumb. */
export function snapTable(view: SnapTableView, t: Language): Message {
  const { game, seats } = view;
  const playing = view.status === 'playing';
  const classic = game.options.variant === 'classic';
  const players = range(classic ? 0 : seats.length).flatMap((seat) => [
    `**${shortName(t, seats, seat)}**`,
    playerFacts(view, seat, t),
  ]);
  const frame = panel(
    playing && !game.paused ? ACCENT_COLOUR : ACCENT.quiet,
    text(fit(heading(view, t), ROOM.line)),
    { id: FLIP_IDS_FROM + game.flips, ...text(...(classic ? ownPiles : sharedPile)(view, t)) },
    divider(),
    !classic && text(...players),
    view.teaching && text(...lesson(view.options, t)),
    text(...newsLines(view, t)),
    playing && callButtons(view, t),
  );
  return playing ? { components: [...frame.components, otherButtons(view, t)] } : frame;
}

/** How many flips a table's message has shown; null if it doesn't say. Every press brings the message back. */
export function flipsShownBy([frame]: Message['components']): number | null {
  const parts = frame?.type === ComponentType.Container ? frame.components : [];
  const id = parts.find((part) => (part.id ?? 0) >= FLIP_IDS_FROM)?.id;
  return id === undefined ? null : id - FLIP_IDS_FROM;
}

/** The queue takes the title's place, since a line of its own would move the buttons. */
function heading(view: SnapTableView, t: Language): string {
  const next = view.status === 'playing' && queueLine(view, t, ROOM.owner);
  return next ? dotted(clock(view, t), next) : dotted(`**${variantName(view.options, t)}**`, clock(view, t));
}

function clock({ status, game: { msLeft } }: SnapTableView, t: Language): string {
  if (status !== 'playing') return t(status === 'finished' ? 'table.over' : 'table.stopped');
  if (msLeft === null) return '';
  const seconds = Math.ceil(msLeft / SECOND);
  return t('snap.table.time-left', {
    time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
  });
}

/** One card under the other, so that the eye compares them in a column. */
function ownPiles(view: SnapTableView, t: Language): string[] {
  const piles = view.game.players.flatMap(({ top }, seat) => [
    `# ${card(top, view)} ${fit(shortName(t, view.seats, seat), ROOM.owner)}`,
    playerFacts(view, seat, t),
  ]);
  return [...piles, poolLine(view, t)];
}

function sharedPile(view: SnapTableView, t: Language): string[] {
  const { options, pile, count, lastFlipper } = view.game;
  const owner =
    pile.top && lastFlipper !== null ? shortName(t, view.seats, lastFlipper) : t('snap.table.no-pile');
  const top = `# ${card(pile.top, view)} ${fit(owner, ROOM.owner)}`;
  const size = smallPrint(t('snap.table.pile', pile));
  if (options.variant === 'slapjack') return [top, size];
  const under = beside(card(pile.under, view), t('snap.table.under'));
  if (options.variant === 'single') return [top, under, poolLine(view, t), size];
  const counted = count
    ? beside(
        framed(rankText(count, options), isClosed(count, view.game)),
        t('snap.table.count', { rank: rankName(count, options, t), deck: options.deck }),
      )
    : beside(framed(NO_CARD), t('snap.table.no-count'));
  return [top, under, counted, size];
}

function poolLine(view: SnapTableView, t: Language): string {
  const { pool, closedCalls } = view.game;
  return beside(
    card(pool.top, view, closedCalls.includes('pool') && !view.game.result),
    t('snap.table.pool', pool),
  );
}

/** A card that a live one may match. */
function beside(shown: string, label: string): string {
  return `## ${shown} ${fit(label, ROOM.label)}`;
}

function card(shown: Card | null, { countdown, game }: SnapTableView, closed?: boolean): string {
  if (!shown) return framed(NO_CARD);
  if (countdown !== null) return framed(FACE_DOWN);
  return framed(cardText(shown, game.options), closed ?? isClosed(rankOf(shown), game));
}

/** Code has a frame and a fixed width, and Discord leaves its suits and emoji as text. */
function framed(face: string, struck = false): string {
  const length = /^\p{Emoji_Presentation}/u.test(face) ? 2 : face.length;
  const padded =
    PADDING.repeat(Math.ceil((CARD_WIDTH - length) / 2)) + face + PADDING.repeat((CARD_WIDTH - length) / 2);
  return struck ? `~~\`${padded}\`~~` : `\`${padded}\``;
}

/** Whether the rank is part of a match that can't be won. */
function isClosed(
  rank: Rank,
  { options, players, pile, pool, rightCalls, closedCalls, result }: SnapView,
): boolean {
  if (result || closedCalls.length === 0 || rightCalls.length > 0) return false;
  if (options.variant !== 'classic') return pile.top !== null && rankOf(pile.top) === rank;
  const cards = [pool.top, ...players.map(({ top }) => top)];
  return cards.filter((it) => it && rankOf(it) === rank).length > 1;
}

/** Never disabled or renamed: Discord checks a press against the message as it stands when the press arrives. */
function callButtons({ id, options }: SnapTableView, t: Language): ReturnType<typeof row> {
  return row(
    ...RULES[options.variant].calls.map((call) =>
      button(t(`snap.call.${call}`), customId(call, id), call === 'snap' ? 'danger' : 'primary'),
    ),
  );
}

/** Under the frame, where three fit across a phone. */
function otherButtons(view: SnapTableView, t: Language): ReturnType<typeof row> {
  const { id, options, game } = view;
  return row(
    options.flip === 'manual' && button(t('snap.table.flip'), customId('flip', id), 'go'),
    rulesButton(id, t),
    takesQueue(view) && nextButton(id, t),
    game.paused && button(t('snap.table.resume'), customId('resume', id), 'go'),
  );
}
