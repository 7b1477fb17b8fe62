// Private answers that point a player somewhere.
import { ButtonStyle, ComponentType, type APIButtonComponent } from 'discord.js';
import { isSeated, type PublicRecord } from '../tables/record.js';
import type { Refusal } from '../tables/refusal.js';
import { button, customId, menu, MENU_SIZE, note, row, text, type Message } from './components.js';
import { REFUSALS } from './refusals.js';
import { myHandButton } from './snarkas/table.js';
import { listed, plainSeatName } from './words.js';

const GAME_NAMES = { snarkas: 'Snarkas', snap: 'Snap' } as const;
const CHANNELS_LISTED = 10;

export const NOTES = {
  leftLobby: 'You have left the table.',
  leftSnarkas:
    'You have left. While others play on, the computer has your seat, and **My hand** takes it back.',
  leftSnap: 'You have left the game.',
  leftLast: 'You have left, and the table is closed. Gems already won are kept.',
  stopped: 'The table is stopped. Gems already won are kept.',
  noThread:
    'The bot couldn’t create a thread here, so the table is in this channel. It needs Create Public Threads and Send Messages in Threads.',
  noSnapTable: 'There is no Snap table in this channel. `/snap start` opens one.',
} as const;

export function refusalNote(refusal: Refusal): Message {
  return note(REFUSALS[refusal]);
}

/** For a press on a hand that changed nothing: the hand itself may be what is out of date. */
export function handRefusalNote(refusal: Refusal, tableId: string): Message {
  const stale = refusal === 'old-menu' || refusal === 'not-your-turn' || refusal === 'illegal-play';
  return stale ? note(REFUSALS[refusal], myHandButton(tableId)) : refusalNote(refusal);
}

/** For somebody who tried to open a table where they have one, or a second Snap table. */
export function wayBack(table: PublicRecord, userId: string, link: string): Message {
  if (!isSeated(table, userId)) {
    const advice =
      table.status === 'lobby' ? 'Press **Join** on it' : 'Wait for it to end, or start one in a thread';
    return note(`This channel already has its Snap table. ${advice}.`, goToTable(link));
  }
  const hasHand = table.kind === 'snarkas' && table.status === 'playing';
  return note(
    `You already have a ${GAME_NAMES[table.kind]} table in this channel.`,
    ...(hasHand ? [myHandButton(table.id)] : []),
    goToTable(link),
    button('Leave', customId('quit', table.id), 'danger'),
  );
}

export function tableElsewhere(table: PublicRecord, link: string): Message {
  return note(
    `Your ${GAME_NAMES[table.kind]} table is in <#${table.channelId}>. Use the command there.`,
    goToTable(link),
  );
}

export function tableInThread(table: PublicRecord, link: string): Message {
  const hand = table.kind === 'snarkas' && table.status === 'playing' ? ' Press **My hand** there.' : '';
  return note(`Your table is in <#${table.channelId}>.${hand}`, goToTable(link));
}

export function wrongChannel(allowed: readonly string[]): Message {
  const channels = allowed.slice(0, CHANNELS_LISTED).map((id) => `<#${id}>`);
  return note(`This server keeps its games in ${listed(channels)}.`);
}

/** For a moderator in a channel with several tables. */
export function whichToStop(tables: readonly PublicRecord[]): Message {
  const options = tables.slice(0, MENU_SIZE).map((table) => ({
    label: table.seats.map((_, seat) => plainSeatName(table.seats, seat, 11)).join(', '),
    description: table.status === 'lobby' ? 'Not started' : table.shelvedAt === null ? 'Playing' : 'Put away',
    value: table.id,
  }));
  return {
    components: [
      text('This channel has several tables.'),
      row(menu(customId('stop'), 'Choose the one to stop', options)),
    ],
  };
}

function goToTable(url: string): APIButtonComponent {
  return { type: ComponentType.Button, style: ButtonStyle.Link, label: 'Go to the table', url };
}
