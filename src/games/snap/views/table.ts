import { ComponentType, type APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { isPerson } from '../../../tables/record.js';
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
import { relativeTime } from '../../../views/words.js';
import type { Card } from '../rules/cards.js';
import type { PlayerView, SnapView } from '../rules/types.js';
import { RULES } from '../rules/variants.js';
import type { SnapTableView } from '../table/table-view.js';
import { newsLine, raceTime } from './news.js';
import { ACCENT_COLOUR, cardText, rankName, shortName, variantName } from './words.js';

/** More than this wrap on a phone, and only sometimes, which would move the buttons. */
const CARDS_PER_LINE = 3;
const GAP = ' \u2003';
const DIGIT_SPACE = '\u2007';
const NO_CARD = '—';
/** The cards' component has this id plus the number of flips. Discord numbers the others from 1. */
const FLIP_IDS_FROM = 1000;

/** Every line is there in every phase of a game and fits a phone, so the buttons never move under a thumb. */
export function snapTable(view: SnapTableView, t: Language): Message {
  const { game } = view;
  const playing = view.status === 'playing';
  return panel(
    playing && !game.paused ? ACCENT_COLOUR : ACCENT.quiet,
    text(dotted(`**${variantName(view.options, t)}**`, clock(view, t))),
    { id: FLIP_IDS_FROM + game.flips, ...text(...headings(view, t), ...middle(game, t)) },
    divider(),
    text(statusLine(view, t), ...game.players.map((player, seat) => playerLine(view, player, seat, t))),
    ...(playing ? [text(`-# ${hint(view, t)}`), ...buttons(view, t)] : []),
  );
}

/** How many flips a table's message has shown; null if it doesn't say. Every press brings the message back. */
export function flipsShownBy([frame]: Message['components']): number | null {
  const parts = frame?.type === ComponentType.Container ? frame.components : [];
  const id = parts.find((part) => (part.id ?? 0) >= FLIP_IDS_FROM)?.id;
  return id === undefined ? null : id - FLIP_IDS_FROM;
}

function clock({ status, game: { msLeft } }: SnapTableView, t: Language): string {
  if (status !== 'playing') return t(status === 'finished' ? 'table.over' : 'table.stopped');
  if (msLeft === null) return '';
  const seconds = Math.ceil(msLeft / SECOND);
  return t('snap.table.time-left', {
    time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
  });
}

function headings({ countdown, game }: SnapTableView, t: Language): string[] {
  const lines = game.options.variant === 'classic' ? ownPiles(game) : [sharedPile(game, t)];
  if (countdown === null) return lines.map((line) => `# ${line.trimEnd()}`);
  return [`# ${t('snap.table.ready')}${lines.length === 1 ? ' ' : '\n# '}${countdown}`];
}

function ownPiles({ players }: SnapView): string[] {
  const cards = players.map(({ top }) => slot(top));
  if (cards.length <= CARDS_PER_LINE) return [cards.join(GAP)];
  const half = Math.ceil(cards.length / 2);
  return [cards.slice(0, half).join(GAP), cards.slice(half).join(GAP)];
}

function sharedPile({ pile, count }: SnapView, t: Language): string {
  return count ? `${slot(pile.top)} ${t('snap.table.count', { rank: rankName(count, t) })}` : slot(pile.top);
}

/** Padded to about the width of a 10, so that a flip doesn't push its neighbours aside. */
function slot(card: Card | null): string {
  return card ? cardText(card).padEnd(3, DIGIT_SPACE) : `${NO_CARD}${DIGIT_SPACE} `;
}

/** The cards that a match may depend on, besides the live ones. */
function middle({ options: { variant }, pile, pool }: SnapView, t: Language): string[] {
  const pooled = pool.top
    ? t('snap.table.pool', { card: cardText(pool.top), size: pool.size })
    : t('snap.table.no-pool');
  if (variant === 'classic') return [pooled];
  const size = t('snap.table.pile', pile);
  const under = dotted(
    t('snap.table.under', { card: pile.under ? `**${cardText(pile.under)}**` : NO_CARD }),
    size,
  );
  return { single: [under, pooled], irish: [under], slapjack: [size] }[variant];
}

function statusLine(view: SnapTableView, t: Language): string {
  const { paused, options, nextFlipper } = view.game;
  if (view.status !== 'playing') return newsLine(view, t) ?? t('snap.table.final');
  if (paused) return t(`snap.paused.${paused}`);
  if (view.waitingForDiscord) return t('snap.table.waiting');
  if (view.countdown !== null) return t('snap.table.watch');
  const byHand = options.flip === 'manual' && isPerson(view.seats[nextFlipper]);
  return (
    newsLine(view, t) ??
    (byHand
      ? t('snap.table.press-flip', { name: shortName(t, view.seats, nextFlipper) })
      : t('snap.table.watch'))
  );
}

function playerLine(
  view: SnapTableView,
  { status, cards, lockedOut }: PlayerView,
  seat: number,
  t: Language,
): string {
  const name = shortName(t, view.seats, seat);
  if (status !== 'in') return `▫️ ${name} · ${t(`snap.status.${status}`)}`;
  const playing = view.status === 'playing';
  const mark = playing && seat === view.game.nextFlipper ? '▶️' : '▫️';
  const note = playing && lockedOut ? t('snap.table.locked') : raceTime(view, seat, t);
  return `${mark} ${name} · ${note ? `**${cards}** · ${note}` : t('snap.table.cards', { cards })}`;
}

function hint({ stopsAt, game: { options, paused, pool } }: SnapTableView, t: Language): string {
  if (paused && stopsAt !== null) return t('snap.table.resume-by', { when: relativeTime(stopsAt) });
  return t(pool.top ? 'snap.table.pool-hint' : `snap.${options.variant}.hint`);
}

/** Never disabled or renamed: Discord checks a press against the message as it stands when the press arrives. */
function buttons({ id, options, game: { paused } }: SnapTableView, t: Language): APIComponentInContainer[] {
  return [
    row(
      ...RULES[options.variant].calls.map((call) =>
        button(t(`snap.call.${call}`), customId(call, id), call === 'snap' ? 'danger' : 'primary'),
      ),
    ),
    row(
      options.flip === 'manual' && button(t('snap.table.flip'), customId('flip', id), 'go'),
      rulesButton(id, t),
      paused && button(t('snap.table.resume'), customId('resume', id), 'go'),
    ),
  ];
}
