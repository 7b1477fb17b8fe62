import { DAY, HOUR } from '../../lib/clock.js';
import type { Timers } from '../clocks/timers.js';
import type { PrivateRounds } from '../private-rounds.js';
import type { Span } from '../reach.js';
import type { PublicRecord, TableRecord } from '../record.js';
import type { TableDeps } from '../table.js';
import type { Registry } from './registry.js';

/** How long a game is kept after it was put away, and an unfinished private round after its deal. */
export const SHELF_LIFE = 7 * DAY;
const SPACING = 50;

/** Now and every hour, ends the games that are overdue: one at a time, since each may have a message. */
export function sweep(registry: Registry, rounds: PrivateRounds, timers: Timers, deps: TableDeps): void {
  const overdue = deps.store.idleBefore(deps.clock.now() - SHELF_LIFE);
  const endNext = (): void => {
    timers.schedule('sweep', HOUR, () => sweep(registry, rounds, timers, deps));
    const { done, value: record } = overdue.next();
    if (done) return;
    timers.schedule('sweep', SPACING, endNext);
    const { id, guildId } = record;
    const span = shelfLifeOf(record);
    if (!registry.mayWake(record)) return;
    // Its display gives the ending up, and with it the tokens that it had kept.
    if (record.ending) return registry.build(record).refresh();
    if (deps.fairDeadline(guildId, span) > deps.clock.now()) return;
    timers.waitFor(
      `sweep ${id}`,
      (call) => deps.whenDue(guildId, span, call),
      () => end(record),
    );
  };
  const end = ({ id, shelvedAt }: TableRecord): void => {
    // It may have been played since.
    const record = deps.store.find(id);
    if (!record || record.ending || record.shelvedAt !== shelvedAt || !registry.mayWake(record)) return;
    if (record.private) return rounds.expire(record);
    const table = registry.build(record);
    registry.keep(table);
    table.expire();
  };
  endNext();
}

export function shelfLifeOf({ shelvedAt, createdAt }: PublicRecord): Span {
  const since = shelvedAt ?? createdAt;
  return { since, deadline: since + SHELF_LIFE };
}
