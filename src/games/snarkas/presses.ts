import type { Presses } from '../../discord/interactions/app.js';
import { atTable } from '../../discord/interactions/at-table.js';
import { noBounce } from '../../discord/interactions/guards.js';
import { isOpen } from '../../tables/record.js';
import { handRefusalNote } from '../../views/notes.js';
import { SnarkasTable } from './table/snarkas-table.js';

export const SNARKAS_PRESSES: Presses = {
  hint: atTable(SnarkasTable, async (press, { here, displays, reader }, asked, [turn]) => {
    const { id } = asked.record;
    const hint = await asked.hint(press.user.userId, Number(turn));
    if (typeof hint === 'string') return press.reply(handRefusalNote(hint, id, reader));
    // A game that was put away may have been brought back meanwhile, as another object.
    const table = here.find(id);
    if (!(table instanceof SnarkasTable) || !isOpen(table.record))
      return press.reply(handRefusalNote('game-over', id, reader));
    table.showHint(Number(turn), hint);
    displays.answerOnHand(table, press);
  }),
  unseen: noBounce(
    atTable(SnarkasTable, (press, { displays, reader }, table, [wanted]) => {
      const refusal = table.showUnseen(press.user.userId, wanted === 'show');
      if (refusal) press.reply(handRefusalNote(refusal, table.record.id, reader));
      else displays.answerOnHand(table, press);
    }),
  ),
};
