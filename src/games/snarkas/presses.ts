import { atTable } from '../../discord/at-table.js';
import type { Presses } from '../../discord/command.js';
import { handRefusalNote } from '../../views/notes.js';
import { COACH_PRESSES } from './coach/presses.js';
import { SnarkasTable } from './table/snarkas-table.js';
import { hintMessage } from './views/hint.js';

export const SNARKAS_PRESSES: Presses = {
  ...COACH_PRESSES,
  hint: atTable(SnarkasTable, async (press, { reader }, table, [turn]) => {
    const hint = await table.hint(press.user.userId, Number(turn));
    press.reply(
      typeof hint === 'string'
        ? handRefusalNote(hint, table.record.id, reader)
        : hintMessage(hint.view, hint.play, reader.t),
    );
  }),
};
