import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { SECOND } from '../../lib/clock.js';
import type { Message } from '../../views/components.js';
import { renameThreads } from './thread-names.js';

/**
 * Erases a person from the club, and answers the press that confirmed it: with `done` once no trace is left in the
 * files, and with `pending` until then.
 */
export async function erasePerson(
  press: Interaction,
  app: App,
  userId: string,
  answers: { readonly done: Message; readonly pending: Message },
): Promise<void> {
  const erasing = app.store.erasures.erasePerson(press.club.id, userId, app.tables, app.clock.now());
  const cancel = app.clock.after(SECOND, () => press.update(() => answers.pending));
  const isDone = await erasing.finally(cancel);
  // It names nobody, so it may be sent as it is after another erasure.
  const answer = (): Message => (isDone ? answers.done : answers.pending);
  if (press.hasAnswer) await press.revise(answer);
  else press.update(answer);
  void renameThreads(app);
}
