import { DAY, HOUR } from '../../lib/clock.js';
import type { Timers } from '../clocks/timers.js';
import type { TableDeps } from '../table.js';
import type { Registry } from './registry.js';

export const SHELF_LIFE = 7 * DAY;
const SPACING = 50;

/** Now and every hour, ends the games that have been put away too long: one at a time, since each has a message. */
export function sweepShelf(registry: Registry, timers: Timers, deps: TableDeps): void {
  const overdue = deps.store.shelvedBefore(deps.clock.now() - SHELF_LIFE);
  const endNext = (): void => {
    timers.schedule('sweep', HOUR, () => sweepShelf(registry, timers, deps));
    const { done, value: record } = overdue.next();
    if (done) return;
    timers.schedule('sweep', SPACING, endNext);
    if (!registry.mayWake(record)) return;
    const table = registry.build(record);
    registry.keep(table);
    table.stopUnattended('expired');
  };
  endNext();
}
