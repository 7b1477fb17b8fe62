import { isOpen, type TableRecord } from '../../tables/record.js';
import type { Table } from '../../tables/table.js';
import type { NewTable, Tables } from '../../tables/tables.js';
import type { Displays } from '../display/displays.js';
import type { Interaction } from './interaction.js';

/**
 * The tables of one interaction's channel. A handler gets a table only from here, which is how that table's
 * display comes to hear of the interaction and keep its token.
 */
export class TablesHere {
  constructor(
    private readonly interaction: Interaction,
    private readonly tables: Tables,
    private readonly displays: Displays,
  ) {}

  /** The open tables, to look at and not to act on. */
  get records(): TableRecord[] {
    return this.tables
      .inChannel(this.interaction.channelId, this.interaction.user.userId)
      .map((table) => table.record);
  }

  /** Open or ended. */
  find(id: string | undefined): Table | null {
    const table = id ? this.tables.find(id) : null;
    const isHere = table?.record.channelId === this.interaction.channelId;
    return isHere ? this.heard(table) : null;
  }

  /** The first open table that passes the first test, or else the next test. */
  first(...tests: ((record: TableRecord) => boolean)[]): Table | null {
    const tables = this.tables.inChannel(this.interaction.channelId, this.interaction.user.userId);
    const [table] = tests.flatMap((test) => tables.find(({ record }) => test(record)) ?? []);
    return table ? this.heard(table) : null;
  }

  /** Here, or in a thread that was made for it. */
  open(table: NewTable): Table {
    return this.heard(this.tables.open(table));
  }

  private heard(table: Table): Table {
    const { record } = table;
    if (isOpen(record) && record.channelId === this.interaction.channelId)
      this.displays.heard(table, this.interaction);
    return table;
  }
}
