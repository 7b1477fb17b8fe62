import type { ComponentChildren, JSX } from 'preact';
import { useViewer } from '../viewer.js';

const INSIDE_DISCORD = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?/;

/** A link to a channel or a message stays in its pane. */
export function Link(props: { url: string; look?: string; children: ComponentChildren }): JSX.Element {
  const { url, look = 'link', children } = props;
  const { goTo } = useViewer();
  const [, channelId, messageId] = INSIDE_DISCORD.exec(url) ?? [];
  return channelId ? (
    <button class={look} onClick={() => goTo(channelId, messageId)}>
      {children}
    </button>
  ) : (
    <a class={look} href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
