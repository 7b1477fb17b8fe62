// I'm here now: an expired lobby or challenge opens again, for those who wanted to play.
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { answerOnPing } from '../../discord/interactions/at-table.js';
import { oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { withCall } from '../../tables/waiting/calls.js';
import { gameOf } from '../../tables/game.js';
import { guestsAgain, whyKeptOut } from '../../tables/guests.js';
import {
  isExpiredLobby,
  isOpen,
  isPerson,
  isSeated,
  peopleHere,
  type Person,
  type PublicRecord,
  type TableRecord,
} from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { SHELF_LIFE } from '../../tables/registry/sweep.js';
import type { Table } from '../../tables/table.js';
import { customId } from '../../views/components.js';
import { closedLobby } from '../../views/lobby.js';
import { refusalNote, tableInTheWay } from '../../views/notes.js';
import { openButton } from '../../views/open-button.js';
import { noSeatNote } from '../../views/queue.js';
import { open } from './open.js';

/** A day for each turn suits friends in any time zones. */
const SLOW_HOURS = 24;

export const REOPENING_PRESSES: Presses = {
  reopen: oneTap((press, app, [id, pace]) => {
    const table = app.here.find(id);
    if (!table || !isExpiredLobby(table.record)) return press.reply(refusalNote('game-over', app.reader));
    return comeBack(press, app, table, pace === 'slow');
  }),
};

/** For a button that may outlast its lobby: on a ping, or on a lobby whose message could no longer be changed. */
export function outlastsLobby(handler: Handler): Handler {
  return (press, app, args) => {
    const table = app.store.games.find(args[0] ?? '');
    const expired = table && isExpiredLobby(table) && app.here.find(table.id);
    return (expired ? oneTap(() => comeBack(press, app, expired)) : handler)(press, app, args);
  };
}

/** Leads from an expired table to the one that has taken its place, and opens that if there is none. */
export function comeBack(press: Interaction, app: App, expired: Table, slowly = false): ReturnType<Handler> {
  const { here, reader } = app;
  const table = here.find(expired.sequel?.id) ?? expired;
  const { record } = table;
  if (isExpiredLobby(record)) return reopen(press, app, table, slowly);
  if (isOpen(record)) return takeSeat(press, app, table);
  const again = openButton(reader.t('table.open'), {
    game: gameOf(reader.games, record),
    options: record.options,
  });
  press.reply(refusalNote('game-over', reader, again));
}

/** Seats the presser at a table of this channel, from a button that isn't on it. */
export function takeSeat(press: Interaction, app: App, table: Table): void {
  const { here, displays, reader } = app;
  const { userId } = press.user;
  const { status, opponentId } = table.record;
  if (isSeated(table.record, userId))
    return status === 'lobby'
      ? displays.answerWithTable(table, press)
      : press.reply(tableInTheWay(table.record, userId, displays.linkTo(table), reader, null));
  const refusal = here.sit(table, opponentId ? 'accept' : 'join');
  if (refusal) press.reply(noSeatNote(refusal, table.record, userId, reader));
  else answerOnPing(press, app, table);
}

async function reopen(press: Interaction, app: App, expired: Table, slowly: boolean): Promise<void> {
  const { reader, clock, channels, readers } = app;
  const { userId } = press.user;
  const old = expired.record;
  const game = gameOf(reader.games, old);
  const opponentId = old.opponentId && (old.hostId === userId ? old.opponentId : old.hostId);
  const isTheirs = isSeated(old, userId) || old.opponentId === userId;
  const refusal = isTheirs ? whyNoChallenge(app, old, opponentId) : whyKeptOut(old, userId);
  if (refusal)
    return press.reply(
      refusalNote(refusal, reader, openButton(reader.t('table.open'), { game, options: old.options })),
    );

  const wanted = [...old.seats.filter(isPerson), ...(old.queue ?? [])].filter((it) => it.userId !== userId);
  const computers = old.seats.flatMap((seat) => (isPerson(seat) ? [] : seat.level));
  const seated = keptSeats(press, app, old);
  await open(press, app, {
    game,
    options:
      slowly && 'turn_hours' in game.options ? { ...old.options, turn_hours: SLOW_HOURS } : old.options,
    // No computer keeps out somebody who wanted to play.
    computers: computers.slice(0, Math.max(0, game.seating.max - 1 - wanted.length)),
    // A challenge that its opponent comes back to is accepted.
    started: !!opponentId && seated.length > 0,
    origin: old.origin,
    opponentId,
    guests: guestsAgain(old),
    // A challenge has a ping of its own.
    sequel: {
      of: expired,
      inPlace: true,
      seated,
      calls: opponentId ? undefined : withCall(undefined, 'reopened', wanted, clock.now()),
    },
  });
  // If this fails, the line's button leads to the new table.
  if (expired.record.sequelId && press.messageId && pressedLine(press, old.id))
    void channels.edit(
      old,
      press.messageId,
      closedLobby(expired.record, game, readers.ofClub(old.guildId).t),
    );
}

/**
 * Without the bot a game of turns waits for whoever is away, so friends needn't be there at the same time. Those who
 * sat at the lobby then keep their seats, for as long as such a game is kept.
 */
function keptSeats({ club, user }: Interaction, { tables, games, clock }: App, old: TableRecord): Person[] {
  const { timed, seating } = gameOf(games, old);
  if (club.hasBot || timed || clock.now() - (old.ending?.at ?? 0) > SHELF_LIFE) return [];
  const lobby: TableRecord = { ...old, status: 'lobby', seats: [] };
  return peopleHere(old)
    .filter(({ userId }) => userId !== user.userId && !isAnonymous(userId))
    .filter(({ userId }) => !tables.admission.maySit(lobby, userId))
    .slice(0, seating.max - 1);
}

function whyNoChallenge({ store }: App, { guildId }: PublicRecord, opponentId?: string): Refusal | null {
  if (!opponentId) return null;
  return isAnonymous(opponentId) || store.games.isBarred(guildId, opponentId) ? 'opponent-gone' : null;
}

/** Whether the press was on the line that this table shrank to. */
function pressedLine({ messageComponents }: Interaction, id: string): boolean {
  return JSON.stringify(messageComponents).includes(`"${customId('reopen', id)}"`);
}
