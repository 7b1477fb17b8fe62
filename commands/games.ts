import type { App, Command } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { SHELF_LIFE } from '../src/tables/registry/sweep.js';
import type { Table } from '../src/tables/table.js';
import type { Message } from '../src/views/components.js';
import { GROUPS, myGames, type ListedTable } from '../src/views/my-games.js';
import { indexIn } from './presses.js';
import { serverCommand } from './server-command.js';

export const gamesList: Command = {
  define: ({ t }) => serverCommand('games', t('command.games')).toJSON(),
  run: (interaction, app) => interaction.reply(list(interaction, app, 0)),
  presses: { games: (press, app, [page]) => press.update(list(press, app, indexIn(page))) },
};

function list(
  { guildId, channelId, user: { userId } }: Interaction,
  { tables, displays, reader }: App,
  page: number,
): Message {
  const { own, joinable } = tables.concerning(guildId, userId);
  const listed = (table: Table, group: ListedTable['group']): ListedTable => {
    const { record } = table;
    const deadline = record.shelvedAt === null ? table.deadline : record.shelvedAt + SHELF_LIFE;
    return { group, record, deadline, link: () => displays.linkTo(table) };
  };
  const all = [
    ...own.map((table) => listed(table, table.awaits(userId) ? 'awaiting' : 'own')),
    ...joinable.map((table) => listed(table, 'joinable')),
  ];
  // A game without a deadline is being played just now.
  all.sort(
    (a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group) || (a.deadline ?? 0) - (b.deadline ?? 0),
  );
  return myGames(all, page, { userId, channelId }, reader);
}
