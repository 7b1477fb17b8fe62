// For somebody at their limit of tables, which may be in any club.
import type { Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import { seatsPage } from './views/seats.js';

export const SEATS_PRESSES: Presses = {
  seats(press, { tables, displays, reader }, [at]) {
    const seats = tables.admission
      .tablesOf(press.user.userId)
      .map((table) => ({ record: table.record, link: displays.linkTo(table) }));
    press.update(seatsPage(seats, indexIn(at), press, reader));
  },
};
