import type { App } from '../../src/discord/interactions/command.js';
import type { Interaction } from '../../src/discord/interactions/interaction.js';
import type { Game } from '../../src/tables/game.js';
import { isSeated, type TableRecord } from '../../src/tables/record.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import type { Table } from '../../src/tables/table.js';
import type { Message } from '../../src/views/components.js';
import { noTableNote, tableElsewhere } from '../../src/views/notes.js';

/** The caller's table of that game in this channel. If they have none, they are told, and this is null. */
export function ownTable(interaction: Interaction, app: App, game: Game): Table | null {
  const table = app.here.first(
    (record) => record.kind === game.kind && isSeated(record, interaction.user.userId),
  );
  if (!table)
    interaction.reply(wayToOwnTable(interaction, app, game) ?? noTableNote('no-table', game, app.reader));
  return table;
}

/** Points to the caller's table of that game anywhere in the server, even one that is put away. */
export function wayToOwnTable({ guildId, user }: Interaction, app: App, { kind }: Game): Message | null {
  const { tables, store, displays, reader } = app;
  const isOfKind = (record: TableRecord): boolean => record.kind === kind;
  const live = tables.seatedIn(guildId, user.userId).find(({ record }) => isOfKind(record));
  if (live) return tableElsewhere(live.record, displays.linkTo(live), reader);
  const shelved = store.games.shelvedBy(guildId, user.userId, TABLE_LIMITS.perPerson).findLast(isOfKind);
  return shelved
    ? tableElsewhere(shelved, `https://discord.com/channels/${guildId}/${shelved.channelId}`, reader)
    : null;
}
