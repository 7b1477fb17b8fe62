import type { Person } from '../../tables/record.js';
import type { Table } from '../../tables/table.js';
import type { Interaction, SeenMember } from './interaction.js';

export interface MemberListener {
  /** An interaction has shown a member, and is about to be handled. That is every press, so it must be quick. */
  seen?(guildId: string, member: SeenMember): void;
  /** A member goes by a name that the bot may not have known. */
  renamed?(guildId: string, person: Person): void;
  /** An interaction has given its member a seat, or opened that table, which has yet to be shown so. */
  seated?(interaction: Interaction, table: Table): void;
}
