import { ComponentType } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { ACCENT, divider, dotted, panel, text, type Message } from '../../../views/components.js';
import { queueLine } from '../../../views/queue.js';
import { rankOf, type Card, type Rank } from '../rules/cards.js';
import type { SnapView } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { tableButtons } from './buttons.js';
import { lesson } from './examples.js';
import { fit, ROOM, smallLine } from './fit.js';
import { newsLines } from './news.js';
import { ownerLines, playerLines } from './players.js';
import { resultHeading } from './result.js';
import { ACCENT_COLOUR, cardText, rankName, rankText, shortName, variantName } from './words.js';

/** In fixed-width letters. A picture takes two, as does a red suit with the sign that makes it red. */
const CARD_WIDTH = 4;
const QUEUED_NAME_WIDTH = 12;
const PADDING = '\u00a0';
const FACE_DOWN = '░░';
const NO_CARD = '··';
/** The cards' component has this id plus the number of flips. Discord numbers the others from 1. */
const FLIP_IDS_FROM = 1000;

/** Every kind of line is there in every phase of a game, and is cut to fit a phone, so the buttons never move under a thumb. */
export function snapTable(view: SnapTableView, t: Language): Message {
  const { game, options } = view;
  const playing = view.status === 'playing';
  const classic = options.variant === 'classic';
  const listsPlayers = !classic && !view.teaching;
  const cards = view.teaching ? lesson(options, t) : (classic ? ownPiles : sharedPile)(view, t);
  const frame = panel(
    playing && !game.paused ? ACCENT_COLOUR : ACCENT.quiet,
    text(fit(heading(view, t), ROOM.line)),
    listsPlayers && text(...playerLines(view, t)),
    listsPlayers && divider(),
    { id: FLIP_IDS_FROM + game.flips, ...text(...cards) },
    text(...newsLines(view, t)),
  );
  return playing ? { components: [...frame.components, ...tableButtons(view, t)] } : frame;
}

/** How many flips a table's message has shown; null if it doesn't say. Every press brings the message back. */
export function flipsShownBy([frame]: Message['components']): number | null {
  const parts = frame?.type === ComponentType.Container ? frame.components : [];
  const id = parts.find((part) => (part.id ?? 0) >= FLIP_IDS_FROM)?.id;
  return id === undefined ? null : id - FLIP_IDS_FROM;
}

/** The queue takes the title's place, since a line of its own would move the buttons. */
function heading(view: SnapTableView, t: Language): string {
  const next = view.status === 'playing' && queueLine(view, t, QUEUED_NAME_WIDTH);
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
  const piles = view.game.players.flatMap(({ top }, seat) => {
    const [owner, ...facts] = ownerLines(view, seat, t);
    return [`# ${card(top, view)} ${owner}`, ...facts];
  });
  return [...piles, resultHeading(view, t) ?? poolLine(view, t)];
}

/** A race leaves the pile empty, so its result has the last of the large lines. */
function sharedPile(view: SnapTableView, t: Language): string[] {
  const { options, pile, count, lastFlipper } = view.game;
  const owner =
    pile.top && lastFlipper !== null ? shortName(t, view.seats, lastFlipper) : t('snap.table.no-pile');
  const top = `# ${card(pile.top, view)} ${fit(owner, ROOM.owner)}`;
  const result = resultHeading(view, t);
  const size = t('snap.table.pile', pile);
  if (options.variant === 'slapjack') return [top, result ?? `## ${fit(size, ROOM.large)}`];
  const under = beside(card(pile.under, view), t('snap.table.under'));
  if (options.variant === 'single')
    return [top, ...(result ? [poolLine(view, t), result] : [under, poolLine(view, t)]), smallLine(size)];
  const counted = count
    ? beside(
        framed(rankText(count, options), isClosed(count, view.game)),
        t('snap.table.count', { rank: rankName(count, options, t), deck: options.deck }),
      )
    : beside(framed(NO_CARD), t('snap.table.no-count'));
  return [top, under, result ?? counted, smallLine(size)];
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
  // Nobody gets to study a match that the next flip will open.
  const isHidden = game.paused && game.pausedBy !== null && game.closedCalls.length > 0;
  if (countdown !== null || isHidden) return framed(FACE_DOWN);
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
