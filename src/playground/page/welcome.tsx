import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownChannel, ShownCommand } from '../protocol.js';
import { useViewer } from './viewer.js';

/** The top of a channel. */
export function Welcome(props: { channel: ShownChannel; quickStarts: boolean }): JSX.Element {
  const { channel, quickStarts } = props;
  const { me, directory } = useViewer().session;
  return (
    <div class="welcome">
      <h2>
        <bdi>{channel.parentId ? channel.name : `Welcome to #${channel.name}!`}</bdi>
      </h2>
      <p>
        You are <bdi>{me.name}</bdi>. Type <kbd>/</kbd> for commands.
      </p>
      {quickStarts && <QuickStarts channel={channel} commands={directory.commands} />}
    </div>
  );
}

/** Any command with a `computer` option starts a game, so a new game needs no change here. */
function QuickStarts(props: { channel: ShownChannel; commands: readonly ShownCommand[] }): JSX.Element {
  const { session } = useViewer();
  const [problem, setProblem] = useState<string | null>(null);
  const games = props.commands.flatMap(({ name, options }) => {
    const level = options.find((option) => option.name === 'computer')?.choices?.[0]?.value;
    const title = name.charAt(0).toUpperCase() + name.slice(1).replace(/ .*/, '');
    return level === undefined ? [] : { title, together: `/${name}`, alone: `/${name} computer:${level}` };
  });
  const button = (label: string, line: string, style: string): JSX.Element => (
    <button
      class={`button ${style}`}
      title={line}
      onClick={() =>
        void session.act({ kind: 'command', channelId: props.channel.id, line }).then(setProblem)
      }
    >
      {label}
    </button>
  );
  if (games.length === 0) return <p role="status">The bot is starting…</p>;
  return (
    <div class="quick">
      {games.map(({ title, alone }) => button(`Play ${title} against the computer`, alone, 'primary'))}
      {props.commands.some(({ name }) => name === 'daily') && (
        <>
          {button("Play today's daily deal", '/daily', 'secondary')}
          <p>When it ends, or a game of Snarkas does, press Review to hear from the coach.</p>
        </>
      )}
      <p>Or play together: open a table, then join it as the other personas.</p>
      <div>{games.map(({ title, together }) => button(`${title} table`, together, 'secondary'))}</div>
      {problem && (
        <p class="failed" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
