import type { App } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { renameThreads } from '../src/discord/display/thread-names.js';
import { SECOND } from '../src/lib/clock.js';
import type { Message } from '../src/views/components.js';

/**
 * Takes a person from the server's tables, erases them, and answers the press that confirmed it: with `done` once
 * no trace is left in the files, and with `pending` until then.
 */
export async function erasePerson(
  press: Interaction,
  { tables, tournaments, honours, store, channels, readers, clock }: App,
  userId: string,
  answers: { readonly done: Message; readonly pending: Message },
): Promise<void> {
  const { guildId } = press;
  tables.withdraw(guildId, userId);
  honours.withdraw(guildId, userId);
  const erasing = store.erasures.erasePerson(guildId, userId);
  tables.reloadSeats(guildId);
  tournaments.refresh(guildId);
  const cancel = clock.after(SECOND, () => press.update(answers.pending));
  const isDone = await erasing.finally(cancel);
  tables.reloadSeats(guildId);
  if (!press.hasAnswer) press.update(isDone ? answers.done : answers.pending);
  else if (isDone) await press.revise(answers.done);
  void renameThreads(store, channels, readers);
}
