import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useViewer } from '../viewer.js';

interface Props {
  userId: string;
  run(name: string): void;
}

/** A tap on it opens the member's context menu, which has only Discord's Apps. */
export function MemberName({ userId, run }: Props): JSX.Element {
  const { session } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const name = session.nameOf(userId);

  function choose(command: string): void {
    setOpen(false);
    run(command);
  }

  return (
    <span class="member" onKeyDown={({ key }) => key === 'Escape' && setOpen(false)}>
      <button
        title="Apps"
        aria-label="Apps"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <bdi>{name}</bdi>
      </button>
      {isOpen && (
        <span role="menu" aria-label={`Apps for ${name}`}>
          {session.directory.userCommands.map((it) => (
            <button key={it.name} role="menuitem" onClick={() => choose(it.name)}>
              {it.label}
            </button>
          ))}
          {!session.hasCommands && <small>No apps here</small>}
        </span>
      )}
    </span>
  );
}
