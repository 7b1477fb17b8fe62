import type { ComponentChildren, JSX } from 'preact';
import { Emoji } from './emoji.js';
import { Link } from './link.js';
import { parseMarkdown, type Block, type Inline } from './parse-markdown.js';
import { Timestamp } from './timestamp.js';
import { useViewer, type Viewer } from '../viewer.js';

export function Markdown({ text }: { text: string }): JSX.Element {
  const viewer = useViewer();
  return <div class="markdown">{parseMarkdown(text.trim()).map((each) => block(each, viewer))}</div>;
}

function block(node: Block, viewer: Viewer): JSX.Element {
  if (node.kind === 'pre') return <pre>{node.text}</pre>;
  if (node.kind === 'quote') return <blockquote>{node.blocks.map((each) => block(each, viewer))}</blockquote>;
  const inner = node.inner.map((each) => inline(each, viewer));
  if (node.kind === 'lines' || node.kind === 'subtext') return <p class={node.kind}>{inner}</p>;
  if (node.kind !== 'item') return <node.kind>{inner}</node.kind>;
  return (
    <p class="item" data-marker={node.marker}>
      <span>{inner}</span>
    </p>
  );
}

function inline(node: Inline, viewer: Viewer): ComponentChildren {
  if (typeof node === 'string') return node;
  const inner = 'inner' in node && node.inner.map((each) => inline(each, viewer));
  switch (node.kind) {
    case 'styled':
      return node.style === 'spoiler' ? (
        <span class="spoiler" tabIndex={0}>
          {inner}
        </span>
      ) : (
        <node.style>{inner}</node.style>
      );
    case 'code':
      return <code>{node.text}</code>;
    case 'link':
      return (
        <Link class="link" url={node.url}>
          {inner}
        </Link>
      );
    case 'emoji':
      return <Emoji emoji={node} />;
    case 'time':
      return <Timestamp at={node.at} format={node.format} />;
    case 'mention':
      return <span class="mention">{node.text}</span>;
    case 'user':
      return <bdi class="mention">@{viewer.session.nameOf(node.id)}</bdi>;
    case 'role': {
      const role = viewer.session.directory.roles.find(({ id }) => id === node.id);
      return <bdi class="mention">@{role?.name ?? 'deleted-role'}</bdi>;
    }
    case 'channel': {
      const channel = viewer.session.directory.channels.find(({ id }) => id === node.id);
      return (
        <button class="mention" disabled={!channel} onClick={() => viewer.goTo(node.id)}>
          #<bdi>{channel?.name ?? 'unknown'}</bdi>
        </button>
      );
    }
  }
}
