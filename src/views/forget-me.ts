import { ACCENT, button, customId, note, panel, row, text, type Message } from './components.js';

export const CONFIRM_FORGET: Message = panel(
  ACCENT.quiet,
  text(
    "### Erase yourself from this server's games?",
    '- Your name, gems, wins, ratings and best time here are erased.',
    '- In old games you become "Anonymous". The other players keep their figures.',
    '- You leave any table that you are sitting at.',
  ),
  text(
    "**This can't be undone.**",
    "-# Other servers aren't affected, and messages already in the chat stay there.",
  ),
  row(
    button('Yes, erase my data', customId('forget', 'yes'), 'danger'),
    button('Cancel', customId('forget', 'no')),
  ),
);

export const FORGOTTEN: Message = note(
  'Done. Your name, gems and figures are erased from this server. If you play again, you start afresh.',
);

export const NOT_FORGOTTEN: Message = note('Cancelled. Nothing was erased.');
