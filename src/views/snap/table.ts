import { ComponentType, type APIComponentInContainer } from 'discord.js';
import { SECOND } from '../../clock.js';
import type { Card } from '../../games/snap/cards.js';
import type { Variant } from '../../games/snap/options.js';
import type { PlayerView, SnapView } from '../../games/snap/types.js';
import { RULES } from '../../games/snap/variants.js';
import { isPerson } from '../../tables/record.js';
import type { SnapSight } from '../../tables/snap-sight.js';
import { ACCENT, button, customId, divider, panel, row, text, type Message } from '../components.js';
import { counted, relativeTime } from '../words.js';
import { snapTitle } from './lobby.js';
import { newsLine, raceTime } from './news.js';
import { cardText, rankName, shortName } from './words.js';

const WHEN_TO_PRESS: Readonly<Record<Variant, string>> = {
  classic: 'SNAP! when two cards share a rank',
  single: 'SNAP! on the same rank twice in a row',
  irish: 'SNAP! on the counted rank, or a repeat',
  slapjack: 'SNAP! when you see a Jack',
};

/** More than this wrap on a phone, and only sometimes, which would move the buttons. */
const CARDS_PER_LINE = 3;
const GAP = ' \u2003';
const DIGIT_SPACE = '\u2007';
const NO_CARD = '—';
/** The cards' component has this id plus the number of flips. Discord numbers the others from 1. */
const FLIP_IDS_FROM = 1000;

/** Every line is there in every phase of a game and fits a phone, so the buttons never move under a thumb. */
export function snapTable(sight: SnapSight): Message {
  const { view } = sight;
  if (!view) return panel(ACCENT.quiet, text(`**${snapTitle(sight.options)}**`));
  const playing = sight.status === 'playing';
  return panel(
    playing && !view.paused ? ACCENT.snap : ACCENT.quiet,
    text(`**${snapTitle(sight.options)}**${clock(sight, view)}`),
    { id: FLIP_IDS_FROM + view.flips, ...text(...headings(sight, view), ...middle(view)) },
    divider(),
    text(
      statusLine(sight, view),
      ...view.players.map((player, seat) => playerLine(sight, view, player, seat)),
    ),
    ...(playing ? [text(`-# ${hint(sight, view)}`), ...buttons(sight, view)] : []),
  );
}

/** How many flips a table's message has shown; null if it doesn't say. Every press brings the message back. */
export function flipsShownBy([frame]: Message['components']): number | null {
  const parts = frame?.type === ComponentType.Container ? frame.components : [];
  const id = parts.find((part) => (part.id ?? 0) >= FLIP_IDS_FROM)?.id;
  return id === undefined ? null : id - FLIP_IDS_FROM;
}

function clock({ status }: SnapSight, { msLeft }: SnapView): string {
  if (status !== 'playing') return status === 'finished' ? ' · game over' : ' · stopped';
  if (msLeft === null) return '';
  const seconds = Math.ceil(msLeft / SECOND);
  return ` · ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} left`;
}

function headings({ countdown }: SnapSight, view: SnapView): string[] {
  const lines = view.options.variant === 'classic' ? ownPiles(view) : [sharedPile(view)];
  if (countdown === null) return lines.map((line) => `# ${line.trimEnd()}`);
  return lines.length === 1 ? [`# Ready… ${countdown}`] : ['# Ready…', `# ${countdown}`];
}

function ownPiles({ players }: SnapView): string[] {
  const cards = players.map(({ top }) => slot(top));
  if (cards.length <= CARDS_PER_LINE) return [cards.join(GAP)];
  const half = Math.ceil(cards.length / 2);
  return [cards.slice(0, half).join(GAP), cards.slice(half).join(GAP)];
}

function sharedPile({ pile, count }: SnapView): string {
  return count ? `${slot(pile.top)} count: ${rankName(count)}` : slot(pile.top);
}

/** Padded to about the width of a 10, so that a flip doesn't push its neighbours aside. */
function slot(card: Card | null): string {
  return card ? cardText(card).padEnd(3, DIGIT_SPACE) : `${NO_CARD}${DIGIT_SPACE} `;
}

/** The cards that a match may depend on, besides the live ones. */
function middle({ options: { variant }, pile, pool }: SnapView): string[] {
  const size = `Pile: ${counted(pile.size, 'card')}`;
  const under = `Under it: ${pile.under ? `**${cardText(pile.under)}**` : NO_CARD} · ${size}`;
  const pooled = `Pool: ${pool.top ? `**${cardText(pool.top)}** · ${counted(pool.size, 'card')}` : 'empty'}`;
  return { classic: [pooled], single: [under, pooled], irish: [under], slapjack: [size] }[variant];
}

function statusLine(sight: SnapSight, { paused, options, nextFlipper }: SnapView): string {
  if (sight.status === 'playing') {
    if (paused)
      return paused === 'idle' ? '⏸️ **Paused:** nobody pressed' : '⏸️ **Paused:** the bot restarted';
    if (sight.waitingForDiscord) return '📡 Waiting for Discord…';
    if (sight.countdown !== null) return '👀 Watch the cards';
  }
  const news = newsLine(sight);
  if (news || sight.status !== 'playing') return news ?? '🏁 Final cards';
  const byHand = options.flip === 'manual' && isPerson(sight.seats[nextFlipper]);
  return byHand ? `👆 **${shortName(sight, nextFlipper)}**, press Flip` : '👀 Watch the cards';
}

function playerLine(sight: SnapSight, view: SnapView, player: PlayerView, seat: number): string {
  const name = shortName(sight, seat);
  if (player.status !== 'in') return `▫️ ${name} · ${player.status}`;
  const playing = sight.status === 'playing';
  const mark = playing && seat === view.nextFlipper ? '▶️' : '▫️';
  const note = playing && player.lockedOut ? '🔒 locked' : raceTime(sight, seat);
  const unit = player.cards === 1 ? 'card' : 'cards';
  return `${mark} ${name} · **${player.cards}** ${note ? `· ${note}` : unit}`;
}

function hint({ stopsAt }: SnapSight, { options, paused, pool }: SnapView): string {
  if (paused && stopsAt !== null) return `Resume, or it stops ${relativeTime(stopsAt)}`;
  return pool.top ? 'SNAP! on a pair · POOL! on the pool’s rank' : WHEN_TO_PRESS[options.variant];
}

/** Never disabled or renamed: Discord checks a press against the message as it stands when the press arrives. */
function buttons({ id, options }: SnapSight, { paused }: SnapView): APIComponentInContainer[] {
  return [
    row(
      button('SNAP!', customId('snap', id), 'danger'),
      RULES[options.variant].calls.includes('pool') && button('SNAP POOL!', customId('pool', id), 'primary'),
    ),
    row(
      options.flip === 'manual' && button('Flip', customId('flip', id), 'go'),
      button('Rules', customId('rules', id)),
      paused && button('Resume', customId('resume', id), 'go'),
    ),
  ];
}
