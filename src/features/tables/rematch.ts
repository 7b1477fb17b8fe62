import type { Handler, Presses } from '../../discord/interactions/app.js';
import { oneTap } from '../../discord/interactions/guards.js';
import { gameOf } from '../../tables/game.js';
import { guestsAfter } from '../../tables/guests.js';
import { LEVELS } from '../../tables/level.js';
import { isPerson, isSolo, seatOf, type TableRecord } from '../../tables/record.js';
import { noTableNote, refusalNote, tableInThread } from '../../views/notes.js';
import { open } from './open.js';

/** The first player to press opens the same game again, with the same computers unless a level is named. Those after them join it. */
const rematch: Handler = (press, app, [id, level]) => {
  const { here, tables, displays, reader } = app;
  const old = here.find(id)?.record;
  if (!old?.ending) return press.reply(refusalNote('not-seated', reader));
  if (seatOf(old, press.user.userId) === null)
    return press.reply(noTableNote('not-seated', gameOf(reader.games, old), reader));
  const isNext = ({ origin, status }: TableRecord): boolean => origin?.id === old.id && status === 'lobby';
  const next = here.first(isNext);
  if (next) {
    const refusal = here.sit(next, 'join');
    if (refusal === 'already-seated') return displays.answerWithTable(next, press);
    return refusal ? press.reply(refusalNote(refusal, reader)) : press.acknowledge();
  }
  const inThread = old.seats
    .filter(isPerson)
    .flatMap(({ userId }) => tables.seatedIn(old.guildId, userId))
    .find(({ record }) => isNext(record));
  if (inThread) return press.reply(tableInThread(inThread.record, displays.linkTo(inThread), reader));
  return open(press, app, {
    game: gameOf(reader.games, old),
    options: old.options,
    computers: old.seats.flatMap((seat) =>
      isPerson(seat) ? [] : [LEVELS.find((it) => it === level) ?? seat.level],
    ),
    started: isSolo(old),
    origin: { type: 'rematch', id: old.id },
    guests: guestsAfter(old),
  });
};

export const REMATCH_PRESSES: Presses = { rematch: oneTap(rematch) };
