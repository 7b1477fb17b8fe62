import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { MINUTE, SECOND } from '../lib/clock.js';
import { at } from '../lib/lists.js';
import { anybodyStarts, HOST_HEAD_START, type Seating } from '../tables/lobby.js';
import { optionsInUse } from '../tables/options.js';
import { isQueued } from '../tables/waiting/queue.js';
import { isPerson, isSolo, playerId, type PublicRecord } from '../tables/record.js';
import { awaited } from '../tables/waiting/rematch.js';
import { isSlow } from '../tables/slow/times.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  note,
  panel,
  paragraph,
  row,
  rows,
  text,
  type Message,
  type Optional,
} from './components.js';
import { squeezing } from './fit/forms.js';
import { whyEnded } from './ending.js';
import type { ShownGame } from './game-views.js';
import { guestLines, slowLine } from './guests.js';
import { newGameButton } from './main-menu.js';
import { nextButton, queueLine } from './queue.js';
import { seatName, teamName } from './words.js';

export function rulesButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('table.rules'), customId('rules', tableId));
}

/** `before` is the game that it is a rematch of, and `added` is the features'. */
export function lobby(
  table: PublicRecord,
  before: PublicRecord | null,
  added: { readonly lines: readonly Optional<string>[]; readonly buttons: readonly APIButtonComponent[] },
  game: ShownGame,
  t: Language,
): Message {
  const { views, seating } = game;
  const { id, options, seats } = table;
  const title = views.title(options, t);
  const missing =
    before && seats.length < seating.max
      ? awaited(table, before)
          .filter((it) => !isQueued(table, playerId(at(before.seats, it))))
          .map((it) => seatName(t, before.seats, it))
      : [];
  const frame = panel(
    views.accent,
    text(
      `### ${before ? t('lobby.rematch', { title }) : title}`,
      ...views.introduction(options, t, isSolo(table) ? 'alone' : 'several'),
      changesLine(table, game, t),
    ),
    divider(),
    text(
      players(table, seating, t),
      missing.length > 0 && t('lobby.awaited', { names: t.and(missing) }),
      queueLine(table, t),
      ...added.lines,
    ),
  );
  const components = [
    ...frame.components,
    // Three fit across a phone only outside the frame. The one that changes is the last of its row, so none moves.
    row(
      button(t('lobby.join'), customId('join', id), 'primary'),
      button(t('lobby.start'), customId('start', id), 'go'),
      seats.length < seating.max
        ? button(t('lobby.add-computer'), customId('add-computer', id))
        : nextButton(id, t),
    ),
    row(
      button(t('lobby.options'), customId('options', id)),
      rulesButton(id, t),
      button(t('lobby.leave'), customId('leave', id)),
    ),
    ...rows(added.buttons),
    // Last, so that a second tap on the button that opened the lobby lands on nothing.
    text(`-# ${waitingFor(table, seating, t)}`, ...guestLines(table, t), slowLine(table, t)),
  ];
  return squeezing({ components });
}

/** What is left of a table that ended without a game to show. One that expired is a line, which opens it again. */
export function closedLobby(
  table: PublicRecord,
  { views, options }: ShownGame,
  t: Language,
  { hasBot, added }: { readonly hasBot: boolean; readonly added: readonly APIButtonComponent[] } = {
    hasBot: true,
    added: [],
  },
): Message {
  const { id, ending, sequelId } = table;
  const title = views.title(table.options, t);
  const why = (ending && whyEnded(table, ending, t)) ?? '';
  if (ending?.reason !== 'expired')
    return panel(ACCENT.quiet, text(t('lobby.closed', { title, why })), row(newGameButton(t)));
  if (sequelId) return note(`-# ${dotted(title, t('table.moved'))}`);
  const mayBeSlow = hasBot && 'turn_hours' in options && !isSlow(table);
  return note(
    `-# ${dotted(`**${title}**`, why)}`,
    button(t('lobby.here-now'), customId('reopen', id), 'primary'),
    ...(mayBeSlow ? [button(t('lobby.reopen-slow'), customId('reopen', id, 'slow'))] : []),
    ...added,
  );
}

function changesLine(
  { options, changedOptions = [] }: PublicRecord,
  game: ShownGame,
  t: Language,
): Optional<string> {
  const changes = optionsInUse(game.options, options)
    .filter(({ name }) => changedOptions.includes(name))
    .map(({ label, value }) => `**${label(value, t)}**`);
  return changes.length > 0 && `✏️ ${t('lobby.changed', { changes: dotted(...changes) })}`;
}

export function players({ seats, hostId }: PublicRecord, seating: Seating, t: Language): string {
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

function waitingFor(table: PublicRecord, { min, max }: Seating, t: Language): string {
  const taken = table.seats.length;
  const seats = taken >= max ? t('lobby.full') : t('lobby.taken', { taken, max });
  if (taken < min) return `${seats} ${t('lobby.needs-players')}`;
  return `${seats} ${anybodyStarts(table) ? t('lobby.anybody-starts') : t('lobby.needs-start', { minutes: HOST_HEAD_START / MINUTE })}`;
}
