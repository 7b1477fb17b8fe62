import { inLobby } from '../../discord/interactions/at-table.js';
import { LEVELS } from '../../tables/level.js';
import { addComputer, changeComputer, changeTeams } from '../../tables/lobby.js';

export const LOBBY_PRESSES = {
  join: inLobby((_press, { here }, table) => here.sit(table, 'join')),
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
