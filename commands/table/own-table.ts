import type { App } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import type { Game } from '../../src/tables/game.js';
import { isSeated } from '../../src/tables/record.js';
import type { Table } from '../../src/tables/table.js';
import { refusalNote, tableElsewhere } from '../../src/views/notes.js';

/** The caller's table of that game in this channel. If they have none, they are told, and this is null. */
export function ownTable(
  interaction: Interaction,
  { here, tables, displays, reader }: App,
  { kind }: Game,
): Table | null {
  const { guildId, user } = interaction;
  const table = here.first((record) => record.kind === kind && isSeated(record, user.userId));
  if (table) return table;
  const elsewhere = tables.seatedIn(guildId, user.userId).find((it) => it.record.kind === kind);
  interaction.reply(
    elsewhere
      ? tableElsewhere(elsewhere.record, displays.linkTo(elsewhere), reader)
      : refusalNote('no-table', reader),
  );
  return null;
}
