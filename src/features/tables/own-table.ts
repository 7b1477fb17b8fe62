import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Game } from '../../tables/game.js';
import { isSeated, type TableRecord } from '../../tables/record.js';
import { TABLE_LIMITS } from '../../tables/registry/admission.js';
import type { Table } from '../../tables/table.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { noTableNote, tableElsewhere } from '../../views/notes.js';
import { openButton } from '../../views/open-button.js';
import { linkTo } from '../../views/words.js';
import { whichTable, type Candidate, type Deed } from './views/which-table.js';

/** The caller's tables of that game in this channel, the most urgent first. */
export function ownRecords({ user }: Interaction, { here }: App, game: Game): TableRecord[] {
  return here.records.filter((record) => record.kind === game.kind && isSeated(record, user.userId));
}

/** The one of these tables that a command means. If there is none, or several, the caller is told or asked, and this is null. */
export function tableMeant(
  interaction: Interaction,
  app: App,
  game: Game,
  { deed, among }: { readonly deed: Deed; readonly among: readonly TableRecord[] },
): Table | null {
  const { here, reader } = app;
  const [first, second] = among;
  if (first && !second) return here.find(first.id);
  if (!first)
    interaction.reply(wayToOwnTable(interaction, app, game) ?? noTableNote('no-table', game, reader));
  else
    interaction.reply(whichTable(deed, candidates(interaction, app, among), interaction.user.userId, reader));
  return null;
}

export function candidates(
  { club, user }: Interaction,
  { tables }: App,
  records: readonly TableRecord[],
): Candidate[] {
  const awaiting = tables.seatedIn(club.id, user.userId).filter((it) => it.awaits(user.userId));
  return records.map((record) => ({ record, isAwaited: awaiting.some((it) => it.record.id === record.id) }));
}

/** Points to the caller's table of that game anywhere in the club, even one that is put away. */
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
  game: ShownGame,
): void {
  const table = here.first((record) => record.kind === game.kind);
  if (table) displays.answerWithTable(table, interaction);
  else
    interaction.reply(
      note(t('table.none-here', { game: game.views.name(t) }), openButton(t('table.open'), { game })),
    );
}
