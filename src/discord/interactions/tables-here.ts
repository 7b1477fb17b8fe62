import { isOutOfSight, isSeated, type TableRecord } from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { byUrgency } from '../../tables/registry/clashes.js';
import type { Table } from '../../tables/table.js';
import type { NewTable, Tables } from '../../tables/tables.js';
import type { Displays } from '../display/displays.js';
import type { Interaction } from './interaction.js';
import type { MemberListener } from './member-listener.js';
import type { Readers } from './readers.js';

/**
 * The tables of one interaction's channel. A handler gets a table only from here, which is how that table's
 * display comes to hear of the interaction and keep its token.
 */
export class TablesHere {
  private readonly told = new Set<Table>();

  constructor(
    private readonly interaction: Interaction,
    private readonly tables: Tables,
    private readonly displays: Displays,
    private readonly readers: Readers,
    private readonly listeners: readonly MemberListener[],
  ) {}

  /** The open tables, to look at and not to act on. The most urgent come first. */
  get records(): TableRecord[] {
    return this.all.map((table) => table.record);
  }

  /** Open or ended. A player's press brings back one that was put away, if it can. */
  find(id: string | undefined): Table | null {
    const table = id ? this.tables.find(id) : null;
    const isHere = table?.record.channelId === this.interaction.channelId;
    if (!isHere) return null;
    const { user, messageId } = this.interaction;
    if (messageId && isSeated(table.record, user.userId)) this.tables.bringBack(table, user.userId);
    return this.heard(table);
  }

  /** The first open table that passes the first test, or else the next test. */
  first(...tests: ((record: TableRecord) => boolean)[]): Table | null {
    const tables = this.all;
    const [table] = tests.flatMap((test) => tables.find(({ record }) => test(record)) ?? []);
    return table ? this.heard(table) : null;
  }

  /** Here, or in a thread that was made for it. */
  open(table: NewTable): Table {
    return this.heard(this.seated(this.tables.open(table)));
  }

  /** Seats whoever made the interaction, in a lobby or as a challenge's opponent. */
  sit(table: Table, how: 'join' | 'accept'): Refusal | null {
    const refusal = this.tables[how](table, this.interaction.user);
    this.seated(table);
    return refusal;
  }

  private get all(): Table[] {
    const { channelId, user } = this.interaction;
    return this.tables
      .inChannel(channelId, user.userId)
      .filter(({ record }) => !isOutOfSight(record) || isSeated(record, user.userId))
      .sort((a, b) => byUrgency(a.record, b.record));
  }

  private seated(table: Table): Table {
    const { interaction } = this;
    if (!isSeated(table.record, interaction.user.userId)) return table;
    // Only a seat is reason to keep somebody's language.
    this.readers.remember(interaction);
    table.attended?.(interaction.user.userId);
    for (const it of this.listeners) it.seated?.(interaction, table);
    return table;
  }

  private heard(table: Table): Table {
    const { record } = table;
    const { userId } = this.interaction.user;
    if (record.status === 'lobby' && isSeated(record, userId)) this.tables.glances.note(record, userId);
    if (record.channelId !== this.interaction.channelId || this.told.has(table)) return table;
    this.told.add(table);
    if (isSeated(record, userId)) table.attended?.(userId);
    this.displays.heard(table, this.interaction);
    return table;
  }
}
