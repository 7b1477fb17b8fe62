import type { Handler, Presses } from '../../discord/interactions/app.js';
import { noRepeat, shielding } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Language } from '../../language/language.js';
import { isSanctioned } from '../../store/sanctions.js';
import type { Store } from '../../store/store.js';
import { button, customId, note, paragraph } from '../../views/components.js';
import { confirmation } from '../../views/confirmation.js';
import { erasePerson } from './erase.js';

export const forgetMeCommand: Handler = (interaction, { store, reader: { t } }) =>
  interaction.reply(
    confirmation(
      paragraph(t('forget.question'), ...whatStays(interaction, store, t)),
      button(t('forget.yes'), customId('forget', 'yes'), 'danger'),
      paragraph(t('confirm.final'), `-# ${t('forget.limits')}`),
      t,
      customId('forget', 'no'),
    ),
  );

export const FORGET_PRESSES: Presses = {
  'forget-me': shielding(forgetMeCommand),
  forget: noRepeat((press, app, [answer]) => {
    const { t } = app.reader;
    if (answer !== 'yes') return press.update(note(t('forget.cancelled')));
    const stays = whatStays(press, app.store, t);
    const done = stays.length > 0 ? paragraph(t('forget.done-but'), ...stays) : t('forget.done');
    const answers = { done: note(done), pending: note(t('trouble.erasing')) };
    return erasePerson(press, app, press.user.userId, answers);
  }),
};

/** A line for each sanction against the member, which the erasure leaves standing. */
function whatStays({ club, user }: Interaction, store: Store, t: Language): string[] {
  const standing = (['hide', 'bar'] as const).filter((it) => isSanctioned(store, club.id, it, user.userId));
  return standing.map((it) => `- ${t(`forget.stays.${it}`)}`);
}
