import type { Language } from '../language/language.js';
import { button, customId, paragraph, type Message } from './components.js';
import { confirmation } from './confirmation.js';

export function confirmForget(t: Language): Message {
  return confirmation(
    t('forget.question'),
    button(t('forget.yes'), customId('forget', 'yes'), 'danger'),
    paragraph(t('confirm.final'), `-# ${t('forget.limits')}`),
    t,
    customId('forget', 'no'),
  );
}
