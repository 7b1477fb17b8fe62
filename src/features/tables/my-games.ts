import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isSeated } from '../../tables/record.js';
import { SHELF_LIFE } from '../../tables/registry/sweep.js';
import type { Table } from '../../tables/table.js';
import type { Message } from '../../views/components.js';
import { GROUPS, myGames, type ListedTable } from './views/my-games.js';

export const gamesCommand: Handler = async (interaction, app) =>
  interaction.reply(await app.sight.informed(() => list(interaction, app, 0)));

export const MY_GAMES_PRESSES: Presses = {
  games: (press, app, [page]) => press.update(list(press, app, indexIn(page))),
};

function list({ club, channelId, user: { userId } }: Interaction, app: App, page: number): Message {
  const { tables, displays, reader, sight } = app;
  const { own, joinable } = tables.concerning(club.id, userId);
  const listed = (table: Table, group: ListedTable['group']): ListedTable => {
    const { record } = table;
    const deadline = record.shelvedAt === null ? table.deadline : record.shelvedAt + SHELF_LIFE;
    return { group, record, deadline, link: () => displays.linkTo(table) };
  };
  const all = [
    ...app.lines.flatMap((it) => it.waiting?.(club.id, userId, app) ?? []),
    ...own
      .filter(({ record }) => isSeated(record, userId) || sight.mightSee(record.channelId))
      .map((table) => listed(table, table.awaits(userId) ? 'awaiting' : 'own')),
    ...joinable
      .filter(({ record }) => sight.sees(record.channelId))
      .map((table) => listed(table, 'joinable')),
  ];
  // A game without a deadline is being played just now.
  all.sort(
    (a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group) || (a.deadline ?? 0) - (b.deadline ?? 0),
  );
  return myGames(all, page, { userId, channelId }, reader);
}
