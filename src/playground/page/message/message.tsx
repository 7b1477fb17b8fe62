import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Act } from '../../acts.js';
import type { ShownMessage } from '../../protocol.js';
import { Avatar } from '../avatar.js';
import { drawComponents, type Controls } from './components.js';
import { Markdown } from './markdown.js';
import { MemberName } from './member-name.js';
import { useViewer } from '../viewer.js';

const TIME = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' });

/** Discord has no text to quote from a message of components. */
function ReplyLine({ id }: { id: string }): JSX.Element {
  const { session } = useViewer();
  const original = session.messages.get(id);
  if (!original)
    return (
      <p class="used">
        <i>Original message was deleted</i>
      </p>
    );
  return (
    <p class="used">
      <Avatar session={session} userId={original.authorId} />
      <bdi>{session.nameOf(original.authorId)}</bdi> <i>Click to see message</i>
    </p>
  );
}

export function Message({ message, grouped }: { message: ShownMessage; grouped: boolean }): JSX.Element {
  const { session, scrollTo } = useViewer();
  const [problem, setProblem] = useState<string | null>(null);
  const { id: messageId, authorId, command, ephemeral } = message;
  const author = session.nameOf(authorId);
  const mayDelete = !ephemeral && (authorId === session.me.id || session.me.managesServer);

  async function act(act: Act): Promise<void> {
    const before = new Set(session.messages.keys());
    const reason = await session.act(act);
    // Discord doesn't say why.
    setProblem(reason && ('customId' in act ? 'This interaction failed' : reason));
    const answer = [...session.messages.values()].findLast(
      (it) => it.authorId === null && it.channelId === message.channelId && !before.has(it.id),
    );
    if (answer) scrollTo(answer.id);
  }

  // A Snap table changes every second, and the hundreds of messages above it don't.
  const body = useMemo(() => {
    const controls: Controls = {
      files: message.files,
      press: (customId) => act({ kind: 'press', messageId, customId }),
      choose: (customId, values) => act({ kind: 'choose', messageId, customId, values }),
    };
    return (
      <>
        {message.content && <Markdown text={message.content} />}
        {drawComponents(message.components, controls)}
      </>
    );
  }, [message]);

  const runOn = (userId: string, name: string): void =>
    void act({ kind: 'user-command', channelId: message.channelId, name, userId });
  const fromMenu = session.directory.userCommands.find(({ name }) => name === command?.name);
  const kinds = [grouped && 'grouped', ephemeral && 'ephemeral', message.pingsMe && 'pinged'];
  return (
    <article class={['message', ...kinds.filter(Boolean)].join(' ')} data-id={messageId}>
      {command && (
        <p class="used">
          <Avatar session={session} userId={command.userId} />
          <bdi>{session.nameOf(command.userId)}</bdi> used{' '}
          <span class="mention">{fromMenu?.label ?? `/${command.name}`}</span>
        </p>
      )}
      {message.repliesTo && <ReplyLine id={message.repliesTo} />}
      <div class="byline">
        {!grouped && (
          <>
            <Avatar session={session} userId={authorId} />
            {authorId === null ? (
              <bdi>{author}</bdi>
            ) : (
              <MemberName userId={authorId} run={(name) => runOn(authorId, name)} />
            )}
            {authorId === null && <span class="tag">APP</span>}
            <time>{TIME.format(message.createdAt)}</time>
          </>
        )}
        {mayDelete && (
          <button class="delete" onClick={() => void act({ kind: 'delete', messageId })}>
            Delete
          </button>
        )}
      </div>
      <div class="stack">{message.loading ? <p class="thinking">{author} is thinking…</p> : body}</div>
      {ephemeral && (
        <p class="private">
          Only you can see this ·{' '}
          <button class="link" onClick={() => void act({ kind: 'dismiss', messageId })}>
            Dismiss message
          </button>
        </p>
      )}
      {problem && (
        <p class="failed" role="alert">
          <span>{problem}</span>
        </p>
      )}
    </article>
  );
}
