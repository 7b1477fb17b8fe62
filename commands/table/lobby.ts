import { atTable } from '../../src/discord/at-table.js';
import type { App, Handler } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import { LEVELS } from '../../src/tables/level.js';
import { addComputer, changeComputer, changeTeams } from '../../src/tables/lobby.js';
import type { Refusal } from '../../src/tables/refusal.js';
import { Table } from '../../src/tables/table.js';
import { refusalNote } from '../../src/views/notes.js';

/** A press on a lobby: answered with the changed table, or privately with why nothing changed. */
function inLobby(
  act: (press: Interaction, app: App, table: Table, args: readonly string[]) => Refusal | null,
): Handler {
  return atTable<Table>(Table, (press, app, table, args) => {
    const refusal = table.record.status === 'lobby' ? act(press, app, table, args) : 'already-started';
    if (refusal) press.reply(refusalNote(refusal, app.reader));
    else app.displays.answerOnTable(table, press);
  });
}

export const LOBBY_PRESSES = {
  join: inLobby(({ user }, { tables }, table) => tables.join(table, user)),
  leave: inLobby(({ user }, { tables }, table) => tables.leave(table, user.userId)),
  start: inLobby(({ user }, { tables }, table) => tables.start(table, user.userId)),
  teams: inLobby(({ user }, { tables }, table) =>
    tables.changeLobby(table, (it, seating) => changeTeams(it, seating, user.userId)),
  ),
  'add-computer': inLobby(({ user }, { tables }, table) =>
    tables.changeLobby(table, (it, seating) => addComputer(it, seating, user.userId)),
  ),
  computer: inLobby(({ user, values }, { tables, clock }, table, [seen = '']) => {
    const [seat, wanted] = values[0]?.split(' ') ?? [];
    const level = wanted === 'remove' ? null : LEVELS.find((it) => it === wanted);
    if (level === undefined) return 'lobby-changed';
    return tables.changeLobby(table, (it) =>
      changeComputer(it, user.userId, { seen, seat: Number(seat), level }, clock.now()),
    );
  }),
};
