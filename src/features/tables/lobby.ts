import { inLobby, onOptionsPage, withOptionsPage } from '../../discord/interactions/at-table.js';
import { cannotPostText, indexIn, noStrayTap, noBounce } from '../../discord/interactions/guards.js';
import { gameOf } from '../../tables/game.js';
import { LEVELS } from '../../tables/level.js';
import { addComputer, changeComputer, changeOption, changeTeams } from '../../tables/lobby.js';
import { overIn } from '../../tables/reach.js';
import { isSlow } from '../../tables/slow/times.js';
import { outlastsLobby } from './reopen.js';

export const LOBBY_PRESSES = {
  join: outlastsLobby(inLobby((_press, { here }, table) => here.sit(table, 'join'))),
  leave: noStrayTap(inLobby(({ user }, { tables }, table) => tables.leave(table, user.userId))),
  start: outlastsLobby(inLobby(({ user }, { tables }, table) => tables.start(table, user.userId))),
  teams: noBounce(
    onOptionsPage(({ user }, { tables }, table) =>
      tables.changeLobby(table, (it, seating) => changeTeams(it, seating, user.userId)),
    ),
  ),
  'add-computer': outlastsLobby(
    inLobby(({ user }, { tables }, table) =>
      tables.changeLobby(table, (it, seating) => addComputer(it, seating, user.userId)),
    ),
  ),
  computer: onOptionsPage(({ user, values }, app, table, [seen = '']) => {
    const [seat, wanted] = values[0]?.split(' ') ?? [];
    const level = wanted === 'remove' ? null : LEVELS.find((it) => it === wanted);
    if (level === undefined) return 'lobby-changed';
    return app.tables.changeLobby(table, (it) =>
      changeComputer(it, user.userId, { seen, seat: Number(seat), level }, overIn(it.guildId, app)),
    );
  }),
  options: outlastsLobby(
    withOptionsPage(
      () => null,
      ([at]) => indexIn(at),
    ),
  ),
  option: withOptionsPage((press, { games, tables, reader: { t } }, table, [name = '']) => {
    const { user, values, club, parentChannelId } = press;
    const { record } = table;
    const change = changeOption(record, gameOf(games, record).options, user.userId, {
      name,
      chosen: values[0] ?? '',
    });
    if (typeof change === 'string') return change;
    // Tokens last a quarter of an hour, so only the bot itself can ping somebody hours later.
    if (isSlow(change) && !isSlow(record) && !club.botMayPost) {
      const where = parentChannelId ? 'thread' : 'channel';
      return { text: cannotPostText(press, t, t('slow.stays-live', { where })) };
    }
    return tables.changeOptions(table, change);
  }),
};
