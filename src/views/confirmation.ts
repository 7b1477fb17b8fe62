import type { APIButtonComponent, APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { ACCENT, button, customId, divider, panel, row, text, type Message } from './components.js';
import { squeezing } from './fit/forms.js';

/**
 * A question, its answers, and small print. The small print comes last because the button that asked was at the
 * bottom of the message that this one replaces, and a second tap must land on nothing.
 */
export function confirmation(
  question: string,
  yes: APIButtonComponent,
  smallPrint: string,
  t: Language,
  cancelId = customId('cancel'),
  ...below: APIComponentInContainer[]
): Message {
  return squeezing(
    panel(
      ACCENT.quiet,
      text(question),
      row(yes, button(t('confirm.cancel'), cancelId)),
      divider(),
      text(smallPrint),
      ...below,
    ),
  );
}
