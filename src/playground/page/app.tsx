import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Avatar, Unseen } from './avatar.js';
import { Pane } from './pane.js';
import { useRedrawOn } from './redraw.js';
import type { Session } from './session.js';

const NARROWEST_PANE = 320;
const USUAL_PANES = 4;

export function App({ sessions }: { sessions: readonly Session[] }): JSX.Element {
  useRedrawOn(window, 'resize');
  const room = Math.max(1, Math.floor(innerWidth / NARROWEST_PANE));
  /** The one who was picked last comes first. */
  const [picked, setPicked] = useState(() => {
    const ids = sessionStorage.getItem('personas')?.split(' ') ?? [];
    const remembered = ids.flatMap((id) => sessions.filter(({ me }) => me.id === id));
    return remembered.length > 0 ? remembered : sessions.slice(0, USUAL_PANES);
  });
  useLayoutEffect(
    () => sessionStorage.setItem('personas', picked.map(({ me }) => me.id).join(' ')),
    [picked],
  );
  const visible = picked.slice(0, room);
  const shown = sessions.filter((session) => visible.includes(session));

  function toggle(session: Session): void {
    if (!visible.includes(session)) setPicked([session, ...visible]);
    else if (visible.length > 1) setPicked(visible.filter((other) => other !== session));
  }

  return (
    <>
      <header class="top">
        <h1>
          <img src="icon.svg" alt="" /> Playground
        </h1>
        <div class="personas" role="group" aria-label="Personas">
          {sessions.map((session) => (
            <PersonaButton
              session={session}
              shown={shown.includes(session)}
              onClick={() => toggle(session)}
            />
          ))}
        </div>
        <ThemeButton />
      </header>
      <main>
        {sessions.map((session) => (
          <Pane session={session} shown={shown.includes(session)} />
        ))}
      </main>
    </>
  );
}

function PersonaButton(props: { session: Session; shown: boolean; onClick: () => void }): JSX.Element {
  const { session, shown, onClick } = props;
  useRedrawOn(session, 'change');
  const { me } = session;
  return (
    <button class="persona" aria-label={me.name} title={me.name} aria-pressed={shown} onClick={onClick}>
      <Avatar session={session} userId={me.id} />
      <bdi>{me.name}</bdi>
      <Unseen count={session.unseen.size} />
    </button>
  );
}

function ThemeButton(): JSX.Element {
  const [light, setLight] = useState(localStorage.getItem('theme') === 'light');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = light ? 'light' : 'dark';
    localStorage.setItem('theme', document.documentElement.dataset.theme);
  }, [light]);
  return (
    <button
      class="theme"
      aria-label="Light theme"
      title="Light theme"
      aria-pressed={light}
      onClick={() => setLight(!light)}
    >
      ◐
    </button>
  );
}
