import type { APISelectMenuOption } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { MINUTE, SECOND } from '../lib/clock.js';
import { at } from '../lib/lists.js';
import type { Seating } from '../tables/game.js';
import { LEVELS } from '../tables/level.js';
import { HOST_HEAD_START, seatLetters } from '../tables/lobby.js';
import { isPerson, isSolo, type PublicRecord } from '../tables/record.js';
import { awaited } from '../tables/rematch.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  menu,
  panel,
  paragraph,
  row,
  text,
  type Message,
} from './components.js';
import { whyEnded } from './ending.js';
import type { ShownGame } from './game-views.js';
import { guestLines, slowLine } from './guests.js';
import { plainSeatName, seatName, teamName } from './words.js';

export function rulesButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('table.rules'), customId('rules', tableId));
}

/** `before` is the game that it is a rematch of. */
export function lobby(
  table: PublicRecord,
  before: PublicRecord | null,
  { views, seating }: ShownGame,
  t: Language,
): Message {
  const { id, options, seats } = table;
  const changes = computerChanges(table, t);
  const title = views.title(options, t);
  const missing =
    before && seats.length < seating.max
      ? awaited(table, before).map((it) => seatName(t, before.seats, it))
      : [];
  return panel(
    views.accent,
    text(
      `### ${before ? t('lobby.rematch', { title }) : title}`,
      ...views.introduction(options, t, isSolo(table) ? 'alone' : 'several'),
    ),
    divider(),
    text(players(table, seating, t), missing.length > 0 && t('lobby.awaited', { names: t.and(missing) })),
    row(
      button(t('lobby.join'), customId('join', id), 'primary'),
      button(t('lobby.leave'), customId('leave', id)),
      button(t('lobby.start'), customId('start', id), 'go'),
    ),
    changes.length > 0 &&
      row(menu(customId('computer', id, seatLetters(table)), t('lobby.computers'), changes)),
    ...(views.lobbyControls?.(table, t) ?? []),
    row(
      button(t('lobby.add-computer'), customId('add-computer', id)),
      rulesButton(id, t),
      button(t('guests.title'), customId('guests', id)),
      seating.teams?.(seats.length) && button(t('lobby.teams'), customId('teams', id)),
    ),
    // Last, so that a second tap on the button that opened the lobby lands on nothing.
    divider(),
    text(`-# ${waitingFor(seats.length, seating, t)}`, ...guestLines(table, t), slowLine(table, t)),
  );
}

/** What is left of a table that ended without a game to show. */
export function closedLobby(table: PublicRecord, { views, kind }: ShownGame, t: Language): Message {
  const why = (table.ending && whyEnded(table, table.ending, t)) ?? '';
  return panel(ACCENT.quiet, text(t('lobby.closed', { title: views.title(table.options, t), why, kind })));
}

function players({ seats, hostId }: PublicRecord, seating: Seating, t: Language): string {
  const label = (index: number): string => {
    const seat = at(seats, index);
    const name = `**${seatName(t, seats, index)}**`;
    if (!isPerson(seat)) return `${name} (${t(`level.${seat.level}`)})`;
    return paragraph(
      seat.userId === hostId ? t('lobby.host', { name }) : name,
      seat.headStart ? `-# ${t('lobby.head-start', { seconds: seat.headStart / SECOND })}` : null,
    );
  };
  const teams = seating.teams?.(seats.length);
  if (teams) return teams.map((team) => teamName(t, team.map(label))).join(`\n-# ${t('lobby.against')}\n`);
  return seats.map((seat, index) => `${isPerson(seat) ? '👤' : '🤖'} ${label(index)}`).join('\n');
}

function waitingFor(taken: number, { min, max }: Seating, t: Language): string {
  const seats = taken >= max ? t('lobby.full') : t('lobby.taken', { taken, max });
  const next =
    taken < min ? t('lobby.needs-players') : t('lobby.needs-start', { minutes: HOST_HEAD_START / MINUTE });
  return `${seats} ${next}`;
}

function computerChanges({ seats }: PublicRecord, t: Language): APISelectMenuOption[] {
  return seats.flatMap((seat, index) => {
    if (isPerson(seat)) return [];
    const name = plainSeatName(t, seats, index);
    return [
      ...LEVELS.filter((level) => level !== seat.level).map((level) => ({
        label: t('lobby.set-level', { name, level: t(`level.${level}`) }),
        value: `${index} ${level}`,
      })),
      { label: t('lobby.remove', { name }), value: `${index} remove` },
    ];
  });
}
