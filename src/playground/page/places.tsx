// Where the personas are, and what brings the bot's commands there.
import type { JSX } from 'preact';
import type { ShownChannel, ShownPlace } from '../protocol.js';
import { useRedrawOn } from './redraw.js';
import type { Session } from './session.js';
import { useViewer } from './viewer.js';

const NAMES = new Intl.ListFormat('en-GB');

function kindOf({ isServer, hasBot }: ShownPlace): string {
  return isServer ? `server ${hasBot ? 'with' : 'without'} bot` : 'group chat';
}

/** The browser's own menu lies unseen over the label, which has room for two lines on a phone. */
export function PlaceMenu(props: { session: Session; onChange: (placeId: string) => void }): JSX.Element {
  const { session, onChange } = props;
  useRedrawOn(session, 'change');
  const { place } = session;
  return (
    <div class="place">
      <b aria-hidden="true">{place.name}</b>
      <small aria-hidden="true">{kindOf(place)}</small>
      <select aria-label="Place" value={place.id} onChange={(event) => onChange(event.currentTarget.value)}>
        {session.directory.places.map((each) => (
          <option key={each.id} value={each.id} label={`${each.name} (${kindOf(each)})`} />
        ))}
      </select>
    </div>
  );
}

/** What stands above the first message in a place without the bot. */
export function WithoutBot({ channel }: { channel: ShownChannel }): JSX.Element {
  const { session, add } = useViewer();
  const { me, place, directory } = session;
  const installers = directory.personas.filter((it) => it.hasInstall).map(({ name }) => name);
  return (
    <div class="without-bot">
      <p>
        Only those who have added {directory.bot.name} to their own account have its commands here
        {installers.length > 0 && `: ${NAMES.format(installers)}`}. Anybody can press its buttons.
      </p>
      {channel.answersPrivately && (
        <p>This channel doesn't allow external apps, so Discord makes every answer private.</p>
      )}
      <div class="row">
        {!me.hasInstall && <InstallButton />}
        {place.isServer && me.managesServer && (
          <button class="button secondary" onClick={() => add('add-bot')}>
            Add the bot to this server
          </button>
        )}
      </div>
    </div>
  );
}

export function InstallButton(): JSX.Element {
  const { session, add } = useViewer();
  return (
    <button class="button" onClick={() => add('install')}>
      <span>Add to {session.me.name}'s account</span>
    </button>
  );
}
