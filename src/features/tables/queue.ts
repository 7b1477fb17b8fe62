// I'm next: a place in the queue for a table's next game.
import type { Handler, Presses } from '../../discord/interactions/app.js';
import { noStrayTap, oneTap } from '../../discord/interactions/guards.js';
import { isQueued } from '../../tables/waiting/queue.js';
import { isOpen, isSeated } from '../../tables/record.js';
import { refusalNote } from '../../views/notes.js';
import { queuedNote } from '../../views/queue.js';

const next: Handler = (press, app, [id]) => {
  const { here, tables, displays, reader } = app;
  const { user, onPrivateMessage } = press;
  const pressed = here.find(id);
  // A note may be pressed after its game's rematch has opened.
  const table = here.find(pressed?.sequel?.id) ?? pressed;
  if (!table || (table.record.ending && (!table.record.state || table.sequel)))
    return press.update(refusalNote('game-over', reader));
  const { record } = table;
  const wasQueued = isQueued(record, user.userId);
  // The table says that they play. A note would push its buttons from under their thumb.
  if (isOpen(record) && isSeated(record, user.userId) && !wasQueued)
    return onPrivateMessage ? press.update(refusalNote('already-seated', reader)) : press.acknowledge();

  const isSeatFree = record.status === 'lobby' && !wasQueued && here.sit(table, 'join') === null;
  const refusal = isSeatFree ? null : tables.toggleQueue(table, user);
  if (refusal) press.update(refusalNote(refusal, reader));
  else if (onPrivateMessage || !isOpen(record) || table !== pressed)
    press.update(queuedNote(table.record, user.userId, reader.t));
  else displays.acknowledgeOnTable(table, press);
};

export const QUEUE_PRESSES: Presses = { next: noStrayTap(oneTap(next)) };
