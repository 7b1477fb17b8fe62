import type { APISelectMenuOption } from 'discord.js';
import { at } from '../lists.js';
import { LEVELS } from '../opponents/level.js';
import { hasTeams, HOST_HEAD_START, isFull, lineUp, SEAT_LIMITS } from '../tables/lobby.js';
import { isPerson, type PublicRecord } from '../tables/record.js';
import { ACCENT, button, customId, divider, menu, panel, row, text, type Message } from './components.js';
import { whyEnded } from './ending.js';
import { snapBlurb, snapOptionsLine, snapTitle } from './snap/lobby.js';
import { IN_A_NUTSHELL } from './snarkas/parts.js';
import { plainSeatName, seatName } from './words.js';

export function gameTitle(table: Pick<PublicRecord, 'kind' | 'options'>): string {
  return 'goal' in table.options ? `Snarkas · first to ${table.options.goal} gems` : snapTitle(table.options);
}

export function lobby(table: PublicRecord): Message {
  const { id, kind } = table;
  const changes = computerChanges(table);
  return panel(
    ACCENT[kind],
    text(`### ${gameTitle(table)}`, ...introduction(table)),
    divider(),
    text(...players(table)),
    text(`-# ${waitingFor(table)}`),
    row(
      button('Join', customId('join', id), 'primary'),
      button('Leave', customId('leave', id)),
      button('Add computer', customId('add-computer', id)),
      button('Start', customId('start', id), 'go'),
    ),
    changes.length > 0 &&
      row(menu(customId('computer', id, lineUp(table)), 'Change or remove a computer', changes)),
    row(
      button('Rules', customId('rules', id)),
      hasTeams(table) && button('Change teams', customId('teams', id)),
    ),
  );
}

/** What is left of a table that ended without a game to show. */
export function closedLobby(table: PublicRecord): Message {
  return panel(
    ACCENT.quiet,
    text(
      `**${gameTitle(table)} · closed**`,
      `-# ${(table.ending && whyEnded(table, table.ending)) ?? ''} \`/${table.kind} start\` opens a new table.`,
    ),
  );
}

function introduction(table: PublicRecord): string[] {
  if (table.kind === 'snap') return [snapBlurb(table.options), `-# ${snapOptionsLine(table.options)}`];
  const { turn_seconds, must_capture } = table.options;
  return [
    IN_A_NUTSHELL,
    `-# ${turn_seconds} s a turn${must_capture ? ' · a card that can collect must' : ''} · four players make two teams`,
  ];
}

function players(table: PublicRecord): string[] {
  const label = (index: number): string => {
    const seat = at(table.seats, index);
    const name = `**${seatName(table.seats, index)}**`;
    if (!isPerson(seat)) return `${name} (${seat.level})`;
    return seat.userId === table.hostId ? `${name} (host)` : name;
  };
  if (hasTeams(table)) return [`${label(0)} & ${label(2)}`, '-# against', `${label(1)} & ${label(3)}`];
  return table.seats.map((seat, index) => `${isPerson(seat) ? '👤' : '🤖'} ${label(index)}`);
}

function waitingFor(table: PublicRecord): string {
  const { minSeats, maxSeats } = SEAT_LIMITS[table.kind];
  const taken = isFull(table) ? 'The table is full.' : `${table.seats.length} of ${maxSeats} seats taken.`;
  if (table.seats.length < minSeats) return `${taken} Wait for somebody to join, or add a computer.`;
  return `${taken} The host presses Start; after ${HOST_HEAD_START / 60_000} minutes anybody seated may.`;
}

function computerChanges({ seats }: PublicRecord): APISelectMenuOption[] {
  return seats.flatMap((seat, index) => {
    if (isPerson(seat)) return [];
    const name = plainSeatName(seats, index);
    const levels = LEVELS.filter((level) => level !== seat.level);
    return [
      ...levels.map((level) => ({ label: `Make ${name} ${level}`, value: `${index} ${level}` })),
      { label: `Remove ${name}`, value: `${index} remove` },
    ];
  });
}
