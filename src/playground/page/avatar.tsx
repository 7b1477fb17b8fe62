import type { JSX } from 'preact';
import type { Session } from './session.js';

const COLOURS = ['#c2417c', '#1f7fc4', '#2b8a54', '#b8620f', '#7a5cd6', '#0e8585'];

/** A null user is the bot. */
export function Avatar({ session, userId }: { session: Session; userId: string | null }): JSX.Element {
  if (userId === null) return <img class="avatar" src="icon.svg" alt="" />;
  const place = session.directory.personas.findIndex(({ id }) => id === userId);
  const [initial] = session.nameOf(userId);
  const background = COLOURS.at(place % COLOURS.length);
  return <span class="avatar" aria-hidden="true" data-initial={initial} style={{ background }} />;
}

export function Unseen({ count }: { count: number }): JSX.Element | null {
  return count > 0 ? (
    <span class="unseen" title={`${count} new for you`} data-count={count} aria-hidden="true" />
  ) : null;
}
