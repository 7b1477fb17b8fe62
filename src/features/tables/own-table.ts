import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Game } from '../../tables/game.js';
import { isSeated, type TableRecord } from '../../tables/record.js';
import { TABLE_LIMITS } from '../../tables/registry/admission.js';
import type { Table } from '../../tables/table.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { noTableNote, tableElsewhere } from '../../views/notes.js';
import { linkTo } from '../../views/words.js';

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
export function wayToOwnTable({ club, user }: Interaction, app: App, { kind }: Game): Message | null {
  const { tables, store, displays, reader } = app;
  const isOfKind = (record: TableRecord): boolean => record.kind === kind;
  const live = tables.seatedIn(club.id, user.userId).find(({ record }) => isOfKind(record));
  if (live) return tableElsewhere(live.record, displays.linkTo(live), reader);
  const shelved = store.games.shelvedBy(club.id, user.userId, TABLE_LIMITS.perPerson).findLast(isOfKind);
  return shelved ? tableElsewhere(shelved, linkTo(shelved), reader) : null;
}

export function tableCommand(
  interaction: Interaction,
  { here, displays, reader: { t } }: App,
  { kind, views }: ShownGame,
): void {
  const table = here.first((record) => record.kind === kind);
  if (table) displays.answerWithTable(table, interaction);
  else interaction.reply(note(t('table.none-here', { game: views.name(t), kind })));
}
