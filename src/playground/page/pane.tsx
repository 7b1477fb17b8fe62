import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { SECOND } from '../../lib/clock.js';
import type { ShownChannel } from '../protocol.js';
import { Avatar, Unseen } from './avatar.js';
import { Composer } from './composer.js';
import { Feed } from './feed.js';
import { WithoutBot } from './places.js';
import { useRedrawOn } from './redraw.js';
import { useRemembered } from './remembered.js';
import type { Session } from './session.js';
import { ViewerContext, type Viewer } from './viewer.js';

const NOTE_STAYS = 5 * SECOND;

interface Props {
  session: Session;
  shown: boolean;
  onPlace: (placeId: string) => void;
}

/** Discord as one persona has it open. While hidden it only remembers its channel in each place. */
export function Pane({ session, shown, onPlace }: Props): JSX.Element | null {
  useRedrawOn(session, 'change');
  const { directory, me, place } = session;
  const [channelIds, setChannelIds] = useRemembered<Record<string, string>>(`channels ${me.id}`, {});
  const [target, setTarget] = useState<{ messageId?: string }>({});
  const [note, setNote] = useState<{ text: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setNote(null), NOTE_STAYS);
    return () => clearTimeout(timer);
  }, [note]);

  const viewer = useMemo<Viewer>(
    () => ({
      session,
      goTo(channelId, messageId, placeId = place.id) {
        if (!directory.places.some(({ id }) => id === placeId)) return;
        setChannelIds((others) => ({ ...others, [placeId]: channelId }));
        setTarget({ messageId });
        if (placeId !== place.id) onPlace(placeId);
      },
      scrollTo: (messageId) => setTarget({ messageId }),
      add(kind) {
        const done =
          kind === 'install' ? `${me.name} has the commands everywhere now.` : `${place.name} has the bot.`;
        void session.act({ kind }).then((problem) => setNote({ text: problem ?? done }));
      },
    }),
    [session, directory],
  );
  const channel = directory.channels.find(({ id }) => id === channelIds[place.id]) ?? directory.channels[0];
  useLayoutEffect(() => {
    if (shown && channel) session.markSeen(channel.id);
  });
  if (!shown || !channel) return null;

  return (
    <ViewerContext.Provider value={viewer}>
      <section class="pane" aria-label={me.name}>
        <header>
          <Identity session={session} />
          {place.isServer && (
            <nav aria-label="Channels">
              {directory.channels.map((each) => (
                <ChannelButton key={each.id} viewer={viewer} channel={each} current={each === channel} />
              ))}
            </nav>
          )}
        </header>
        {session.state === 'lost' && (
          <p class="offline" role="alert">
            The playground has stopped. This page goes on when it is started again.
          </p>
        )}
        <div class="note" role="status">
          {note && <p>{note.text}</p>}
        </div>
        <Feed key={channel.id} channelId={channel.id} target={target}>
          <h2 class="channel-top">
            <bdi>{session.titleOf(channel)}</bdi>
          </h2>
          {!place.hasBot && <WithoutBot channel={channel} />}
        </Feed>
        <Composer channel={channel} />
      </section>
    </ViewerContext.Provider>
  );
}

function ChannelButton(props: { viewer: Viewer; channel: ShownChannel; current: boolean }): JSX.Element {
  const { viewer, channel, current } = props;
  return (
    <button aria-current={current} ref={current ? reveal : undefined} onClick={() => viewer.goTo(channel.id)}>
      <span aria-hidden="true">{channel.parentId ? '↳' : '#'}</span> <bdi>{channel.name}</bdi>
      <Unseen count={viewer.session.unseenIn(channel.id).length} />
    </button>
  );
}

function reveal(button: HTMLButtonElement | null): void {
  queueMicrotask(() => button?.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
}

function Identity({ session }: { session: Session }): JSX.Element {
  const [renaming, setRenaming] = useState(false);
  const { me } = session;
  const tag = tagOf(session);

  async function rename(input: HTMLInputElement): Promise<void> {
    input.setCustomValidity((await session.act({ kind: 'rename', name: input.value })) ?? '');
    if (input.reportValidity()) setRenaming(false);
  }

  return (
    <div class="identity">
      <Avatar session={session} userId={me.id} />
      {renaming ? (
        <input
          aria-label="Display name"
          defaultValue={me.name}
          ref={focusOnce}
          onBlur={() => setRenaming(false)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter') void rename(currentTarget);
            if (key === 'Escape') setRenaming(false);
          }}
        />
      ) : (
        <button aria-label="Rename" title="Rename" onClick={() => setRenaming(true)}>
          <bdi>{me.name}</bdi>
        </button>
      )}
      <select
        class="locale"
        aria-label="Language"
        title="The language of this person's Discord"
        value={me.locale}
        onChange={({ currentTarget }) => void session.act({ kind: 'locale', locale: currentTarget.value })}
      >
        {session.directory.locales.map(({ code, name }) => (
          <option key={code} value={code} label={code} title={name} />
        ))}
      </select>
      {tag && (
        <span class="tag quiet" title={tag.meaning}>
          {tag.word}
        </span>
      )}
    </div>
  );
}

/** What sets the persona apart in this place. */
function tagOf({ me, place, hasCommands }: Session): { word: string; meaning: string } | null {
  if (!hasCommands) return { word: 'BUTTONS ONLY', meaning: 'Has not added the bot to their account' };
  if (!place.hasBot) return { word: 'COMMANDS', meaning: 'Has added the bot to their account' };
  if (me.managesServer) return { word: 'ADMIN', meaning: 'May use /settings and /moderate' };
  return me.isModerator ? { word: 'MOD', meaning: 'May use /moderate' } : null;
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
