import type { App, Handler } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import { LEVELS } from '../../src/opponents/level.js';
import { addComputer, changeComputer, changeTeams } from '../../src/tables/lobby.js';
import type { Verdict } from '../../src/tables/refusal.js';
import { Table } from '../../src/tables/table.js';
import { refusalNote } from '../../src/views/notes.js';
import { atTable } from './find.js';

/** A press on a lobby: answered with the changed table, or privately with why nothing changed. */
function inLobby(
  act: (press: Interaction, app: App, table: Table, args: readonly string[]) => Verdict,
): Handler {
  return atTable<Table>(Table, (press, app, table, args) => {
    const refusal = table.record.status === 'lobby' ? act(press, app, table, args) : 'already-started';
    if (refusal) press.reply(refusalNote(refusal));
    else app.presenter.answerOnTable(table, press);
  });
}

export const LOBBY_PRESSES = {
  join: inLobby(({ user }, { tables }, table) => tables.join(table, user)),
  leave: inLobby(({ user }, { tables }, table) => tables.leave(table, user.userId)),
  start: inLobby(({ user }, { tables }, table) => tables.start(table, user.userId)),
  teams: inLobby(({ user }, { tables }, table) =>
    tables.changeLobby(table, (it) => changeTeams(it, user.userId)),
  ),
  'add-computer': inLobby(({ user }, { tables }, table) =>
    tables.changeLobby(table, (it) => addComputer(it, user.userId)),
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
