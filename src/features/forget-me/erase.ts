import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { SECOND } from '../../lib/clock.js';
import type { Message } from '../../views/components.js';
import { Leftovers } from './leftovers.js';

/** For the press that confirmed an erasure: `done` once no trace is left in the files, and `pending` until then. */
type Answers = Readonly<Record<'done' | 'pending', Message>>;

/** Erases a person from the club. */
export function erasePerson(press: Interaction, app: App, userId: string, answers: Answers): Promise<void> {
  const { store, tables, clock } = app;
  return report(store.erasures.erasePerson(press.club.id, userId, tables, clock.now()), press, app, answers);
}

/** Erases whoever pressed from all clubs. */
export function eraseEverywhere(press: Interaction, app: App, answers: Answers): Promise<void> {
  const { store, tables, clock } = app;
  return report(store.erasures.eraseEverywhere(press.user.userId, tables, clock.now()), press, app, answers);
}

async function report(
  erasing: Promise<boolean>,
  press: Interaction,
  app: App,
  answers: Answers,
): Promise<void> {
  const cancel = app.clock.after(SECOND, () => press.update(() => answers.pending));
  const isDone = await erasing.finally(cancel);
  // It names nobody, so it may be sent as it is after another erasure.
  const answer = (): Message => (isDone ? answers.done : answers.pending);
  if (press.hasAnswer) await press.revise(answer);
  else press.update(answer);
  app.running(Leftovers).threadNames.ask();
}
