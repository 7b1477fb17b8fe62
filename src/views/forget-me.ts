import type { Language } from '../language/language.js';
import { ACCENT, button, customId, panel, row, text, type Message } from './components.js';

export function confirmForget(t: Language): Message {
  return panel(
    ACCENT.quiet,
    text(t('forget.question')),
    text(t('confirm.final'), `-# ${t('forget.limits')}`),
    row(
      button(t('forget.yes'), customId('forget', 'yes'), 'danger'),
      button(t('confirm.cancel'), customId('forget', 'no')),
    ),
  );
}
