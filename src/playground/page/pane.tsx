import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { ShownChannel } from '../protocol.js';
import { Avatar, Unseen } from './avatar.js';
import { Composer } from './composer.js';
import { Feed } from './feed.js';
import { useRedrawOn } from './redraw.js';
import type { Session } from './session.js';
import { ViewerContext, type Viewer } from './viewer.js';

interface Props {
  session: Session;
  shown: boolean;
}

/** Discord as one persona has it open. While hidden it only remembers its channel. */
export function Pane({ session, shown }: Props): JSX.Element | null {
  useRedrawOn(session, 'change');
  const { directory, me } = session;
  const memory = `channel ${me.id}`;
  const [place, setPlace] = useState<{ channelId?: string; messageId?: string }>({
    channelId: sessionStorage.getItem(memory) ?? undefined,
  });
  useLayoutEffect(() => sessionStorage.setItem(memory, place.channelId ?? ''), [place]);
  const viewer = useMemo<Viewer>(
    () => ({ session, goTo: (channelId, messageId) => setPlace({ channelId, messageId }) }),
    [session, directory],
  );
  const channel = directory.channels.find(({ id }) => id === place.channelId) ?? directory.channels[0];
  useLayoutEffect(() => {
    if (shown && channel) session.markSeen(channel.id);
  });
  if (!shown || !channel) return null;

  return (
    <ViewerContext.Provider value={viewer}>
      <section class="pane" aria-label={me.name}>
        <header>
          <Identity session={session} />
          <nav aria-label="Channels">
            {directory.channels.map((each) => (
              <ChannelButton key={each.id} viewer={viewer} channel={each} current={each === channel} />
            ))}
          </nav>
        </header>
        {session.state === 'lost' && (
          <p class="offline" role="alert">
            The playground has stopped. This page goes on when it is started again.
          </p>
        )}
        <Feed key={channel.id} channelId={channel.id} target={place}>
          <h2 class="channel-top">
            <bdi>{channel.parentId ? channel.name : `#${channel.name}`}</bdi>
          </h2>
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
      {(me.managesServer || me.isModerator) && (
        <span
          class="tag quiet"
          title={me.managesServer ? 'May use /settings and /moderate' : 'May use /moderate'}
        >
          {me.managesServer ? 'ADMIN' : 'MOD'}
        </span>
      )}
    </div>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
