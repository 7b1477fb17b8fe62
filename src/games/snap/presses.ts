import type { Handler, Presses } from '../../discord/interactions/app.js';
import { atTable, onOptionsPage } from '../../discord/interactions/at-table.js';
import { oneTap, shielding } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { stampOf } from '../../lib/snowflake.js';
import { overIn } from '../../tables/reach.js';
import type { Refusal } from '../../tables/refusal.js';
import { refusalNote } from '../../views/notes.js';
import type { Call } from './rules/types.js';
import { giveHeadStart } from './table/head-starts.js';
import { SnapTable } from './table/snap-table.js';
import { offersResume } from './views/buttons.js';
import { flipsShownBy } from './views/table.js';

export const SNAP_PRESSES: Presses = {
  snap: calling('snap'),
  pool: calling('pool'),
  flip: inGame((table, { user, id }) => table.flip(user.userId, stampOf(id))),
  pause: inGame((table, { user, id, messageComponents }) =>
    table[offersResume(messageComponents) ? 'resume' : 'pause'](user.userId, stampOf(id)),
  ),
  // On tables that an earlier release left paused.
  resume: inGame((table, { user, id }) => table.resume(user.userId, stampOf(id))),
  // From the rules, or any private message that covers the table.
  'snap-table': shielding(
    oneTap(
      atTable(SnapTable, (press, { displays, tables, reader }, table) => {
        const refusal = tables.bringBack(table, press.user.userId);
        if (refusal) return press.reply(refusalNote(refusal, reader));
        table.comeBack(press.user.userId, stampOf(press.id));
        displays.answerWithTable(table, press);
      }),
    ),
  ),
  'head-start': onOptionsPage(({ user, values }, app, table) => {
    const [to = '', ms] = values[0]?.split(' ') ?? [];
    if (!(table instanceof SnapTable)) return 'lobby-changed';
    return app.tables.changeLobby(table, (lobby) =>
      giveHeadStart(lobby, user.userId, { to, ms: Number(ms) }, overIn(lobby.guildId, app)),
    );
  }),
};

function calling(call: Call): Handler {
  return inGame((table, { user, id, messageId, messageComponents }) =>
    table.press(user.userId, call, id, {
      postedAt: stampOf(messageId ?? id),
      flipsShown: flipsShownBy(messageComponents),
    }),
  );
}

/** A press on a running table is acknowledged at once; what comes of it is shown by the table's next edit. */
function inGame(act: (table: SnapTable, press: Interaction) => Refusal | null): Handler {
  return atTable(SnapTable, (press, app, table) => {
    const refusal = app.tables.bringBack(table, press.user.userId) ?? act(table, press);
    if (refusal) press.reply(refusalNote(refusal, app.reader));
    else app.displays.acknowledgeOnTable(table, press);
  });
}
