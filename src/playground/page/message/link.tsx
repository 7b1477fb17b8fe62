import type { ComponentChildren, JSX } from 'preact';
import { useViewer } from '../viewer.js';

const INSIDE_DISCORD = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?/;

/** A link to a channel or a message stays in its pane. */
export function Link(props: { url: string; class: string; children: ComponentChildren }): JSX.Element {
  const { goTo } = useViewer();
  const [, channelId, messageId] = INSIDE_DISCORD.exec(props.url) ?? [];
  return channelId ? (
    <button class={props.class} onClick={() => goTo(channelId, messageId)}>
      {props.children}
    </button>
  ) : (
    <a class={props.class} href={props.url} target="_blank" rel="noreferrer">
      {props.children}
    </a>
  );
}
