// Private answers that point a player somewhere.
import type { APIButtonComponent, APIComponentInMessageActionRow } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { gameOf, type Game } from '../tables/game.js';
import { isSeated, type PublicRecord } from '../tables/record.js';
import type { Refusal } from '../tables/refusal.js';
import { TABLE_LIMITS } from '../tables/registry/admission.js';
import {
  button,
  customId,
  linkButton,
  menu,
  MENU_SIZE,
  note,
  paragraph,
  row,
  rows,
  text,
  type Message,
} from './components.js';
import type { Reader } from './game-views.js';
import { newGameButton } from './main-menu.js';
import { openButton, type Wish } from './open-button.js';
import { myHandButton } from './turns.js';
import { plainSeatName } from './words.js';

const CHANNELS_LISTED = 10;

/** After these, the only way on is another table. */
const DEAD_ENDS: readonly Refusal[] = [
  'game-over',
  'locked',
  'no-table',
  'not-challenged',
  'not-seated',
  'queue-full',
  'removed',
];

export function refusalText(refusal: Refusal, { t }: Reader): string {
  return t(`refusal.${refusal}`, TABLE_LIMITS);
}

export function refusalNote(refusal: Refusal, reader: Reader, ...buttons: APIButtonComponent[]): Message {
  if (refusal === 'too-many-for-person') buttons.unshift(button(reader.t('seats.show'), customId('seats')));
  const isDeadEnd = buttons.length === 0 && DEAD_ENDS.includes(refusal);
  return note(refusalText(refusal, reader), ...(isDeadEnd ? [newGameButton(reader.t)] : buttons));
}

/** For a press on a hand that changed nothing: the hand itself may be what is out of date. */
export function handRefusalNote(refusal: Refusal, tableId: string, reader: Reader): Message {
  const stale = ['old-menu', 'not-your-turn', 'illegal-play', 'picked'].includes(refusal);
  return refusalNote(refusal, reader, ...(stale ? [myHandButton(tableId, reader.t)] : []));
}

/** For somebody who looked for a game of their own, and has none. */
export function noTableNote(refusal: 'no-table' | 'not-seated', game: Game, reader: Reader): Message {
  return refusalNote(refusal, reader, openButton(reader.t('table.open'), { game }));
}

export function leftNote(table: PublicRecord, reader: Reader): Message {
  const { t } = reader;
  if (table.status === 'lobby') return note(t('left.lobby'));
  if (table.status === 'stopped') return note(t('left.last'));
  return hasHands(table, reader) ? note(t('left.turns'), myHandButton(table.id, t)) : note(t('left.game'));
}

/** For somebody who tried to open a table where they have one, or a second of a game that allows one. */
export function tableInTheWay(
  table: PublicRecord,
  userId: string,
  link: string,
  reader: Reader,
  inThread: Wish | null,
): Message {
  const { t } = reader;
  const game = gameName(table, reader);
  if (!isSeated(table, userId))
    return note(
      t('table.channel-taken', { game, status: table.status, threads: inThread ? 'yes' : 'no' }),
      ...(inThread ? [openButton(t('table.open-in-thread'), inThread)] : []),
      goToTable(link, t),
    );
  const leave = button(t('lobby.leave'), customId('quit', table.id), 'danger');
  // Leave is never first in a line, where the ending that it brings has Rematch.
  const buttons = hasHands(table, reader)
    ? [myHandButton(table.id, t), leave, goToTable(link, t)]
    : [goToTable(link, t), leave];
  return note(t('table.already-yours', { game }), ...buttons);
}

export function tableElsewhere(table: PublicRecord, link: string, reader: Reader): Message {
  const values = { game: gameName(table, reader), channel: `<#${table.channelId}>` };
  return note(reader.t('table.elsewhere', values), goToTable(link, reader.t));
}

export function tableInThread(table: PublicRecord, link: string, reader: Reader): Message {
  const key = hasHands(table, reader) ? 'table.hand-in-thread' : 'table.in-thread';
  return note(reader.t(key, { channel: `<#${table.channelId}>` }), goToTable(link, reader.t));
}

/** For somebody who would bring a table down where the others can't see it. */
export function tableStays(link: string, t: Language): Message {
  return note(t('table.stays'), goToTable(link, t));
}

/** All that is left of an earlier copy of a table or a hand, where it can't be deleted. */
export function movedNote(what: 'table' | 'hand', t: Language): Message {
  return note(`-# ${what === 'hand' ? t('turns.hand-moved') : t('table.moved')}`);
}

export function wrongChannel(allowed: readonly string[], t: Language): Message {
  if (allowed.length === 0) return note(t('table.wrong-channel.hidden'));
  const channels = t.and(allowed.slice(0, CHANNELS_LISTED).map((id) => `<#${id}>`));
  return note(t('table.wrong-channel', { channels }));
}

/** For a moderator in a channel with several tables. */
export function whichToStop(tables: readonly PublicRecord[], t: Language): Message {
  const options = tables.slice(0, MENU_SIZE).map(({ id, seats, status, shelvedAt }) => ({
    label: t.list(seats.map((_, seat) => plainSeatName(t, seats, seat, 11))),
    description: t(
      `table.status.${status === 'lobby' ? status : shelvedAt === null ? 'playing' : 'put-away'}`,
    ),
    value: id,
  }));
  return { components: [text(t('stop.several')), row(menu(customId('stop'), t('stop.choose'), options))] };
}

function gameName(table: PublicRecord, { t, games }: Reader): string {
  return gameOf(games, table).views.name(t);
}

function hasHands(table: PublicRecord, { games }: Reader): boolean {
  return table.status === 'playing' && gameOf(games, table).views.hand !== undefined;
}

function goToTable(url: string, t: Language): APIButtonComponent {
  return linkButton(t('table.go'), url);
}

/**
 * Puts one row under a private message: the features' ways back and, since it covers its reader's `running` game,
 * the button that brings that back.
 */
export function withWaysBack(
  message: Message,
  ways: readonly APIButtonComponent[],
  running: PublicRecord | undefined,
  { t, games }: Reader,
): Message {
  const back =
    running && (gameOf(games, running).views.backButton?.(running.id, t) ?? myHandButton(running.id, t));
  const lacksIt = back && !JSON.stringify(message.components).includes(`"${back.custom_id}"`);
  return { ...message, components: [...message.components, ...rows(lacksIt ? [back, ...ways] : ways)] };
}

/** Stands in for what is being worked out. A stop may leave it for good, so it has the button that asks again. */
export function waitingNote(sentence: string, again: APIComponentInMessageActionRow, t: Language): Message {
  return note(paragraph(sentence, `-# ${t('trouble.waiting')}`), again);
}
