import type { ComponentChildren, JSX } from 'preact';
import { useViewer, type Viewer } from '../viewer.js';

const TO_CHANNEL = /^https:\/\/discord\.com\/channels\/(\d+|@me)\/(\d+)(?:\/(\d+))?/;
const TO_ADD = 'https://discord.com/oauth2/authorize?';

/** A link into Discord stays in the playground. */
export function Link(props: { url: string; look?: string; children: ComponentChildren }): JSX.Element {
  const { url, look = 'link', children } = props;
  const follow = insideDiscord(url, useViewer());
  return follow ? (
    <button class={look} onClick={follow}>
      {children}
    </button>
  ) : (
    <a class={look} href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function insideDiscord(url: string, { goTo, add }: Viewer): (() => void) | null {
  const [, guildId, channelId, messageId] = TO_CHANNEL.exec(url) ?? [];
  if (channelId) return () => goTo(channelId, messageId, guildId === '@me' ? channelId : guildId);
  if (!url.startsWith(TO_ADD)) return null;
  return () => add(new URL(url).searchParams.get('integration_type') === '1' ? 'install' : 'add-bot');
}
