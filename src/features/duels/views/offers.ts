// What leads to a duel.
import { ComponentType, type APIButtonComponent } from 'discord-api-types/v10';
import { ACCENT_COLOUR } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import { button, customId, panel, row, text, type Message } from '../../../views/components.js';
import { DUEL_DAYS } from '../duel.js';

export function pickButton(t: Language): APIButtonComponent {
  return button(t('duel.new'), customId('duel-new'));
}

export function insteadButton(tableId: string, t: Language): APIButtonComponent {
  return button(t('duel.instead'), customId('duel-instead', tableId));
}

export function pickPage(t: Language): Message {
  return panel(
    ACCENT_COLOUR,
    text(`### ${t('duel.new')}`, t('duel.about'), `-# ${t('duel.new.terms', { days: DUEL_DAYS })}`),
    row({
      type: ComponentType.UserSelect,
      custom_id: customId('duel-pick'),
      placeholder: t('duel.new.pick'),
    }),
  );
}

export function underNote(sentence: string, { components }: Message): Message {
  return { components: [text(sentence), ...components] };
}
