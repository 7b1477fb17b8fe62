import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MINUTE } from '../../lib/clock.js';
import type { ShownChannel, ShownMessage } from '../protocol.js';
import { useKeptFocus } from './focus.js';
import { Message } from './message/message.js';
import { useViewer } from './viewer.js';

const NEAR_BOTTOM = 24;
const GROUPED_WITHIN = 7 * MINUTE;

interface Props {
  channelId: string;
  /** Each new one scrolls to its message, if it names one. */
  target: { messageId?: string };
  children: ComponentChildren;
}

/** A channel's messages. It follows the newest until the reader scrolls up or opens a menu. */
export function Feed({ channelId, target, children }: Props): JSX.Element {
  const { session } = useViewer();
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [behind, setBehind] = useState(false);

  function follow(): void {
    const element = scroller.current;
    if (!element || !following.current || element.querySelector('[aria-expanded=true]')) return;
    element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
  }

  function setFollowing(now: boolean): void {
    following.current = now;
    setBehind(!now);
  }

  function onScroll({ currentTarget: element }: { currentTarget: HTMLElement }): void {
    const atBottom = element.scrollHeight - element.clientHeight - element.scrollTop < NEAR_BOTTOM;
    // Growing content also leaves the bottom, but only the reader scrolls up.
    if (atBottom || element.scrollTop < lastTop.current) setFollowing(atBottom);
    lastTop.current = element.scrollTop;
  }

  useKeptFocus(scroller);
  useLayoutEffect(follow);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const sizes = new ResizeObserver(follow);
    for (const box of [element, ...element.children]) sizes.observe(box);
    const menus = new MutationObserver(follow);
    menus.observe(element, { subtree: true, attributeFilter: ['aria-expanded'] });
    return () => [sizes, menus].forEach((observer) => observer.disconnect());
  }, []);
  useLayoutEffect(() => setFollowing(true), [session.typed]);
  useLayoutEffect(() => {
    const article = scroller.current?.querySelector(`[data-id="${target.messageId}"]`);
    article?.scrollIntoView({ block: 'nearest' });
    article?.animate([{ background: 'var(--mention-ground)' }, {}], 1500);
    if (scroller.current) onScroll({ currentTarget: scroller.current });
  }, [target]);

  const items = [
    ...[...session.messages.values()].filter((message) => message.channelId === channelId),
    ...session.directory.channels.filter(({ parentId }) => parentId === channelId),
  ].sort((a, b) => (BigInt(a.id) < BigInt(b.id) ? -1 : 1));

  return (
    <>
      <div class="feed" ref={scroller} onScroll={onScroll}>
        <div role="log" aria-label="Messages" aria-relevant="additions">
          {children}
          {items.map((item, index) =>
            'parentId' in item ? (
              <ThreadNotice key={item.id} thread={item} />
            ) : (
              <Message key={item.id} message={item} grouped={continues(items[index - 1], item)} />
            ),
          )}
        </div>
      </div>
      <div class="behind">
        {behind && <button onClick={() => setFollowing(true)}>Jump to present ↓</button>}
      </div>
    </>
  );
}

/** Whether a message goes under the previous one's name. */
function continues(previous: ShownMessage | ShownChannel | undefined, message: ShownMessage): boolean {
  if (!previous || 'parentId' in previous || message.command || message.repliesTo) return false;
  const close = message.createdAt - previous.createdAt < GROUPED_WITHIN;
  return close && previous.authorId === message.authorId && !previous.ephemeral && !message.ephemeral;
}

function ThreadNotice({ thread }: { thread: ShownChannel }): JSX.Element {
  const { goTo } = useViewer();
  return (
    <p class="notice">
      New thread:{' '}
      <button class="link" onClick={() => goTo(thread.id)}>
        <bdi>{thread.name}</bdi>
      </button>
    </p>
  );
}
