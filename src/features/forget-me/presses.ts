import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { noBounce, noRepeat, shielding } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isConversation } from '../../lib/club-ids.js';
import { isSanctioned } from '../../store/sanctions.js';
import { button, customId, note, paragraph, row } from '../../views/components.js';
import { confirmation } from '../../views/confirmation.js';
import { eraseEverywhere, erasePerson } from './erase.js';

const CANCEL = customId('forget', 'no');

export const forgetMeCommand: Handler = (interaction, app) => {
  const { t } = app.reader;
  const isChat = isConversation(interaction.club.id);
  interaction.reply(
    confirmation(
      paragraph(t(isChat ? 'forget.chat.question' : 'forget.question'), ...whatStays(interaction, app)),
      button(t('forget.yes'), customId('forget', 'yes'), 'danger'),
      paragraph(t('confirm.final'), `-# ${t(isChat ? 'forget.chat.limits' : 'forget.limits')}`),
      t,
      CANCEL,
      row(button(t('forget.everywhere.ask'), customId('forget-everywhere'))),
    ),
  );
};

const askEverywhere: Handler = (press, { reader: { t }, servesAll }) =>
  press.update(
    confirmation(
      paragraph(t('forget.everywhere.question'), !servesAll && `- ${t('forget.everywhere.partly')}`),
      button(t('forget.everywhere.yes'), customId('forget-everywhere', 'yes'), 'danger'),
      paragraph(t('confirm.final'), `-# ${t('forget.everywhere.limits')}`),
      t,
      CANCEL,
    ),
  );

const confirmEverywhere: Handler = (press, app) => {
  const { t } = app.reader;
  const done = app.servesAll
    ? t('forget.everywhere.done')
    : paragraph(t('forget.everywhere.done-partly'), t('forget.everywhere.partly'));
  return eraseEverywhere(press, app, { done: note(done), pending: note(t('trouble.erasing')) });
};

export const FORGET_PRESSES: Presses = {
  'forget-me': shielding(forgetMeCommand),
  forget: noRepeat((press, app, [answer]) => {
    const { t } = app.reader;
    if (answer !== 'yes') return press.update(note(t('forget.cancelled')));
    const stays = whatStays(press, app);
    const done =
      stays.length > 0
        ? paragraph(t('forget.done-but'), ...stays)
        : t(isConversation(press.club.id) ? 'forget.chat.done' : 'forget.done');
    const answers = { done: note(done), pending: note(t('trouble.erasing')) };
    return erasePerson(press, app, press.user.userId, answers);
  }),
  'forget-everywhere': noBounce((press, app, args) =>
    (args[0] === 'yes' ? confirmEverywhere : askEverywhere)(press, app, args),
  ),
};

/** A line for each sanction against the member, which the erasure leaves standing. */
function whatStays({ club, user }: Interaction, { store, reader: { t } }: App): string[] {
  const standing = (['hide', 'bar'] as const).filter((it) => isSanctioned(store, club.id, it, user.userId));
  return standing.map((it) => `- ${t(`forget.stays.${it}`)}`);
}
