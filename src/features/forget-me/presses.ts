import type { Handler, Presses } from '../../discord/interactions/app.js';
import { button, customId, note, paragraph } from '../../views/components.js';
import { confirmation } from '../../views/confirmation.js';
import { erasePerson } from './erase.js';

export const forgetMeCommand: Handler = (interaction, { reader: { t } }) =>
  interaction.reply(
    confirmation(
      t('forget.question'),
      button(t('forget.yes'), customId('forget', 'yes'), 'danger'),
      paragraph(t('confirm.final'), `-# ${t('forget.limits')}`),
      t,
      customId('forget', 'no'),
    ),
  );

export const FORGET_PRESSES: Presses = {
  forget(press, app, [answer]) {
    const { t } = app.reader;
    if (answer !== 'yes') return press.update(note(t('forget.cancelled')));
    const answers = { done: note(t('forget.done')), pending: note(t('forget.pending')) };
    return erasePerson(press, app, press.user.userId, answers);
  },
};
