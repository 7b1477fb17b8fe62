import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { at } from '../../lib/lists.js';
import type { Persona, ShownPlace } from '../protocol.js';
import { Avatar, Unseen } from './avatar.js';
import { Pane } from './pane.js';
import { PlaceMenu } from './places.js';
import { useRedrawOn } from './redraw.js';
import { useRemembered } from './remembered.js';
import { Session } from './session.js';

const NARROWEST_PANE = 320;
const USUAL_PANES = 4;

/** By place. They connect at the first visit, and stay connected. */
const connected = new Map<ShownPlace, Session[]>();

export function App({ places, personas }: { places: ShownPlace[]; personas: Persona[] }): JSX.Element {
  useRedrawOn(window, 'resize');
  const [placeId, setPlaceId] = useRemembered('place', '');
  const place = places.find(({ id }) => id === placeId) ?? at(places, 0);
  const sessions = connected.get(place) ?? personas.map((persona) => new Session(persona, place, places));
  connected.set(place, sessions);

  const ids = personas.map(({ id }) => id);
  /** The one who was picked last comes first. */
  const [picked, setPicked] = useRemembered<string[]>('picked', []);
  const known = picked.filter((id) => ids.includes(id));
  const room = Math.max(1, Math.floor(innerWidth / NARROWEST_PANE));
  const visible = (known.length > 0 ? known : ids.slice(0, USUAL_PANES)).slice(0, room);
  const isShown = ({ me }: Session): boolean => visible.includes(me.id);

  function toggle({ me }: Session): void {
    if (!visible.includes(me.id)) setPicked([me.id, ...visible]);
    else if (visible.length > 1) setPicked(visible.filter((id) => id !== me.id));
  }

  return (
    <>
      <header class="top">
        <h1>
          <img src="icon.svg" alt="" /> Playground
        </h1>
        <PlaceMenu session={at(sessions, 0)} onChange={setPlaceId} />
        <div class="personas" role="group" aria-label="Personas">
          {sessions.map((session) => (
            <PersonaButton session={session} shown={isShown(session)} onClick={() => toggle(session)} />
          ))}
        </div>
        <ThemeButton />
      </header>
      <main>
        {sessions.map((session) => (
          <Pane session={session} shown={isShown(session)} onPlace={setPlaceId} />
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
      {!session.place.hasBot && me.hasInstall && <span class="installed" title="Has the commands here" />}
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
