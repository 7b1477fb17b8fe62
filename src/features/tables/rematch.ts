// Rematch: the same game again, for its players and for whoever was next.
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { at } from '../../lib/lists.js';
import { gameOf } from '../../tables/game.js';
import { guestsAfter } from '../../tables/guests.js';
import { LEVELS, type Level } from '../../tables/level.js';
import { overIn } from '../../tables/reach.js';
import {
  isExpiredLobby,
  isPerson,
  isSeated,
  isSolo,
  playerId,
  seatOf,
  type Person,
  type TableRecord,
} from '../../tables/record.js';
import { awaited } from '../../tables/waiting/rematch.js';
import { isSlow } from '../../tables/slow/times.js';
import type { Table } from '../../tables/table.js';
import { withCall } from '../../tables/waiting/calls.js';
import { areSeatsHeld, isQueued, isQueueStale, nextUp } from '../../tables/waiting/queue.js';
import { noTableNote, refusalNote, tableInThread } from '../../views/notes.js';
import { noSeatNote } from '../../views/queue.js';
import { open } from './open.js';
import { comeBack, takeSeat } from './reopen.js';

/** The first to press opens the table, with the same computers unless a level is named. Those after them join it. */
const rematch: Handler = (press, app, [id, level]) => {
  const { here, tables, displays, reader } = app;
  const { userId } = press.user;
  const ended = here.find(id);
  if (!ended?.record.ending) return press.reply(refusalNote('not-seated', reader));
  const old = ended.record;
  if (seatOf(old, userId) === null && !isQueued(old, userId))
    return press.reply(noTableNote('not-seated', gameOf(reader.games, old), reader));
  const isNext = ({ origin, status }: TableRecord): boolean => origin?.id === old.id && status === 'lobby';
  const next = here.first(isNext);
  if (next) return takeSeat(press, app, next);
  const inThread = [...old.seats.filter(isPerson), ...(old.queue ?? [])]
    .flatMap((it) => tables.seatedIn(old.guildId, it.userId))
    .find(({ record }) => isNext(record));
  if (inThread) return press.reply(tableInThread(inThread.record, displays.linkTo(inThread), reader));
  const sequel = here.find(ended.sequel?.id);
  if (sequel && isExpiredLobby(sequel.record)) return comeBack(press, app, sequel);
  // A slow sequel keeps nobody from a new table, so its players are led back to it here.
  if (sequel?.record.status === 'playing' && (isSlow(sequel.record) || !isSeated(sequel.record, userId)))
    return takeSeat(press, app, sequel);
  return openRematch(
    press,
    app,
    ended,
    LEVELS.find((it) => it === level),
  );
};

export const REMATCH_PRESSES: Presses = { rematch: oneTap(rematch) };

/** Whoever is next takes a computer's seat, or else a free one, or else a loser's. */
function openRematch(press: Interaction, app: App, ended: Table, level?: Level): ReturnType<Handler> {
  const { tables, store, reader, clock } = app;
  const { userId } = press.user;
  const { record: old, sequel } = ended;
  const game = gameOf(reader.games, old);
  const now = clock.now();
  const isOther = (it: Person): boolean => it.userId !== userId;
  // A queue is served once, and people are pinged once.
  const wasServed = !!sequel?.state;
  const queue = wasServed
    ? []
    : (old.queue ?? []).filter((it) => !store.games.isBarred(old.guildId, it.userId));
  const due = nextUp({ ...old, queue }, game.seating, (it) => !tables.admission.maySit(old, it));
  const isOver = overIn(old.guildId, app);
  const seated = isQueueStale(old, isOver) ? due.filter((it) => !isOther(it)) : due;
  const isNewcomer = seatOf(old, userId) === null;
  const levels = old.seats.flatMap((seat) => (isPerson(seat) ? [] : (level ?? seat.level)));
  const computers = levels.slice(Math.max(due.length, Number(isNewcomer)));

  const seats = [
    ...seated.map((it) => ({ ...it, presence: 'here' as const })),
    ...computers.map((it) => ({ level: it })),
  ];
  const planned = { seats, options: old.options, createdAt: now };
  const isOut = (id: string): boolean =>
    !isSeated(planned, id) && areSeatsHeld(planned, { ...old, queue }, game.seating, id, isOver);
  if (isOut(userId)) return press.reply(noSeatNote('seats-held', old, userId, reader));

  const players = awaited(planned, old).map((seat) => ({ userId: playerId(at(old.seats, seat)) }));
  const invited = [...players, ...due].filter(
    ({ userId: id }) => id !== userId && !isSeated(planned, id) && !isOut(id),
  );
  const others = seated.filter(isOther);
  const waiting = queue.filter((it) => isOther(it) && !due.includes(it));
  const started = isSolo(old) && !isNewcomer && due.length === 0;
  return open(press, app, {
    game,
    options: old.options,
    computers,
    started,
    origin: { type: 'rematch', id: old.id },
    guests: guestsAfter(old),
    sequel:
      wasServed || (started && queue.length === 0)
        ? undefined
        : {
            of: ended,
            seated: others,
            queue: waiting.length > 0 ? waiting : undefined,
            calls: sequel
              ? undefined
              : withCall(withCall(undefined, 'rematch', invited, now), 'seated', others, now),
          },
  });
}
