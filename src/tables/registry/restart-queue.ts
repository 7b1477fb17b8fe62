import type { Timers } from '../clocks/timers.js';
import type { Table } from '../table.js';

/** A table comes with its hands, so this makes some 35 requests a second. */
const SPACING = 75;

/** The tables that were picked up after a restart. They are shown again one at a time. */
export class RestartQueue {
  readonly tables = new Set<Table>();

  constructor(private readonly timers: Timers) {}

  start(): void {
    const [table] = this.tables;
    if (!table || this.timers.has('show again')) return;
    this.tables.delete(table);
    this.goOnSoon();
    table.refresh();
  }

  /** A table that is shown out of turn, because somebody uses it, holds the next one back too. */
  shown(table: Table): void {
    if (this.tables.delete(table) && this.timers.has('show again')) this.goOnSoon();
  }

  private goOnSoon(): void {
    this.timers.schedule('show again', SPACING, () => this.start());
  }
}
