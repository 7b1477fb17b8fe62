// Components V2, as far as the local Discord accepts them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Button, Component } from '../../../local-discord/message-schema.js';
import { Emoji } from './emoji.js';
import { Link } from './link.js';
import { Markdown } from './markdown.js';
import { SelectMenu } from './select-menu.js';

/** What the components of one message share. */
export interface Controls {
  readonly files: Readonly<Record<string, string>>;
  readonly press: (customId: string) => Promise<void>;
  readonly choose: (customId: string, values: string[]) => Promise<void>;
}

const BUTTON_STYLES = ['primary', 'secondary', 'success', 'danger', 'secondary'];

export function drawComponents(list: readonly Component[], controls: Controls): JSX.Element[] {
  return list.map((it, index) => <Part key={keyOf(it) ?? index} component={it} controls={controls} />);
}

/** A control keeps its element through edits, so a press that has begun, or an open menu, survives them. */
function keyOf(component: Component): string | undefined {
  if (component.type === 1) return component.components.map(keyOf)[0];
  return 'custom_id' in component && component.custom_id ? `id:${component.custom_id}` : undefined;
}

function Part({ component, controls }: { component: Component; controls: Controls }): JSX.Element {
  const inner = 'components' in component && drawComponents(component.components, controls);
  switch (component.type) {
    case 1:
      return <div class="row">{inner}</div>;
    case 2:
      return <MessageButton button={component} controls={controls} />;
    case 3:
    case 5:
    case 6:
    case 8:
      return (
        <SelectMenu menu={component} onChoose={(values) => controls.choose(component.custom_id, values)} />
      );
    case 9:
      return (
        <div class="section">
          <div class="stack">{inner}</div>
          {drawComponents([component.accessory], controls)}
        </div>
      );
    case 10:
      return <Markdown text={component.content} />;
    case 12:
      return (
        <div class="gallery">
          {component.items.map(({ media, description }) => (
            <img
              src={controls.files[media.url] ?? media.url}
              alt={description ?? ''}
              title={description ?? ''}
            />
          ))}
        </div>
      );
    case 14:
      return (
        <hr
          class={`${component.spacing === 2 ? 'large' : ''} ${component.divider === false ? 'blank' : ''}`}
        />
      );
    case 17: {
      const accent = component.accent_color?.toString(16).padStart(6, '0');
      return (
        <div class="container stack" style={accent && { borderLeft: `4px solid #${accent}` }}>
          {inner}
        </div>
      );
    }
  }
}

/** It stays pressable, and the same size, while the bot answers. */
function MessageButton({ button, controls }: { button: Button; controls: Controls }): JSX.Element {
  const [unanswered, setUnanswered] = useState(0);
  const { label, emoji, url, custom_id, disabled, style } = button;
  const className = `button ${BUTTON_STYLES[style - 1]}`;
  const face = (
    <>
      {emoji && <Emoji emoji={emoji} decorative={Boolean(label)} />}
      {label && <span>{label}</span>}
    </>
  );

  async function press(customId: string): Promise<void> {
    setUnanswered((count) => count + 1);
    await controls.press(customId);
    setUnanswered((count) => count - 1);
  }

  if (url && !disabled)
    return (
      <Link look={className} url={url}>
        {face} <span aria-hidden="true">↗</span>
      </Link>
    );
  return (
    <button
      class={className}
      disabled={disabled ?? false}
      aria-busy={unanswered > 0}
      onClick={() => void press(custom_id ?? '')}
    >
      {face}
    </button>
  );
}
