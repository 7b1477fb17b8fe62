// The questions before somebody leaves a tournament, or stops it.
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { button, customId, paragraph, type Message } from '../../../views/components.js';
import { confirmation } from '../../../views/confirmation.js';
import { listedNames } from '../../../views/words.js';
import { entrantOf, openMatchOf, takesEntrants } from '../rules/tournament.js';
import type { Tournament } from '../rules/types.js';

/** Its answer names the round, since leaving costs more once another has begun. */
export function confirmLeaving(cup: Tournament, userId: string, t: Language): Message {
  const match = openMatchOf(cup, userId);
  const rival = match?.pair.find((it) => it !== entrantOf(cup, userId));
  const costs = [
    rival !== undefined &&
      t(match?.gameId ? 'cup.leave.playing' : 'cup.leave.forfeit', {
        rival: at(listedNames(t, cup.entrants), rival),
      }),
    t(cup.rounds.length > 0 ? 'cup.leave.no-title' : 'cup.leave.sign-up'),
  ];
  return confirmation(
    paragraph(t('cup.leave.question'), ...costs.map((cost) => cost && `- ${cost}`)),
    button(t('concede.yes-leave'), customId('cup-quit', cup.id, cup.rounds.length), 'danger'),
    t(takesEntrants(cup) ? 'cup.leave.may-return' : 'confirm.final'),
    t,
  );
}

export function confirmStopping({ id, entrants }: Tournament, t: Language): Message {
  const players = entrants.filter(({ status }) => status === 'in').length;
  return confirmation(
    t('cup.stop.question', { players }),
    button(t('concede.yes-stop'), customId('cup-stop', id), 'danger'),
    t('confirm.final'),
    t,
  );
}
