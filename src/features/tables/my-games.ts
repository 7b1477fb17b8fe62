import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { atTable } from '../../discord/interactions/at-table.js';
import { indexIn, shielding } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isSeated } from '../../tables/record.js';
import { shelfLifeOf } from '../../tables/registry/sweep.js';
import { Table } from '../../tables/table.js';
import type { Message } from '../../views/components.js';
import { refusalNote } from '../../views/notes.js';
import {
  glanceAt,
  GROUPS,
  myGames,
  type Entry,
  type Glance,
  type Group,
  type ListedTable,
} from './views/my-games.js';

export const gamesCommand: Handler = async (interaction, app) =>
  interaction.reply(await app.sight.informed(() => list(interaction, app, 0)));

export const MY_GAMES_PRESSES: Presses = {
  games: (press, app, [at]) => press.update(list(press, app, indexIn(at))),
  // The table may be far up the channel, so these bring it down.
  'games-table': shielding(
    atTable<Table>(Table, (press, { displays }, table) => displays.answerWithTable(table, press)),
  ),
  'games-sit': shielding(
    atTable<Table>(Table, (press, { here, displays, reader }, table, [how]) => {
      if (isSeated(table.record, press.user.userId)) return press.acknowledge();
      const refusal =
        table.record.status === 'lobby'
          ? here.sit(table, how === 'accept' ? how : 'join')
          : 'already-started';
      if (refusal) press.reply(refusalNote(refusal, reader));
      else displays.answerWithTable(table, press);
    }),
  ),
};

function list(interaction: Interaction, app: App, at: number): Message {
  return myGames(entriesOf(interaction, app, GROUPS), at, interaction, app.reader);
}

/** The few entries of the list that most need a member, for the top of another screen. */
export function glance(interaction: Interaction, app: App): Glance {
  return glanceAt(entriesOf(interaction, app, ['awaiting', 'joinable', 'own']), interaction, app.reader);
}

function entriesOf({ club, user: { userId } }: Interaction, app: App, order: readonly Group[]): Entry[] {
  const { tables, displays, sight } = app;
  const { own, joinable } = tables.concerning(club.id, userId);
  const listed = (table: Table, group: ListedTable['group']): ListedTable => {
    const { record } = table;
    const deadline =
      record.shelvedAt === null ? table.deadline : app.fairDeadline(club.id, shelfLifeOf(record));
    return { group, record, deadline, link: () => displays.linkTo(table) };
  };
  const all = [
    ...app.lines.flatMap((it) => it.waiting?.(club.id, userId, app) ?? []),
    ...app.lines
      .flatMap((it) => it.putDown?.(club.id, userId, app) ?? [])
      .map((round) => ({ group: 'awaiting' as const, ...round })),
    ...own
      .filter(({ record }) => isSeated(record, userId) || sight.mightSee(record.channelId))
      .map((table) => listed(table, table.awaits(userId) ? 'awaiting' : 'own')),
    ...joinable
      .filter(({ record }) => sight.sees(record.channelId))
      .map((table) => listed(table, 'joinable')),
  ];
  // A game without a deadline is being played just now.
  return all.sort(
    (a, b) => order.indexOf(a.group) - order.indexOf(b.group) || (a.deadline ?? 0) - (b.deadline ?? 0),
  );
}
