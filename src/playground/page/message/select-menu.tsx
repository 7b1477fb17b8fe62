import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { chosenIn } from '../../../local-discord/message-parts.js';
import type { Menu } from '../../../local-discord/message-schema.js';
import type { Directory } from '../../protocol.js';
import { Emoji } from './emoji.js';
import { moved, OptionList, type Option } from '../option-list.js';
import { useViewer } from '../viewer.js';

const ROOM_BELOW = 280;
const GAP = 4;

interface Props {
  menu: Menu;
  onChoose: (values: string[]) => Promise<void>;
}

/** The list is placed once, in the pane, when it opens: nothing that happens in the channel moves it. */
export function SelectMenu({ menu, onChoose }: Props): JSX.Element {
  const { session } = useViewer();
  const id = useId();
  const anchor = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<Record<string, string> | null>(null);
  const [active, setActive] = useState(-1);
  /** What is ticked, from opening until the bot has answered. */
  const [draft, setDraft] = useState<string[] | null>(null);

  const options = optionsOf(menu, session.directory);
  const before = chosenIn(menu);
  const ticked = draft ?? before;
  const [min, max] = [menu.min_values ?? 1, menu.max_values ?? 1];
  const several = max > 1 || min === 0;
  const open = place !== null && !menu.disabled;
  const title = menu.placeholder || 'Make a selection';
  const chosen = options.filter(({ value }) => ticked.includes(value));

  function show(): void {
    setActive(options.findIndex(({ value }) => ticked.includes(value)));
    // Safari doesn't focus a button that is clicked.
    anchor.current?.focus({ preventScroll: true });
    if (anchor.current) setPlace(placeBeside(anchor.current));
  }

  async function finish(values: string[]): Promise<void> {
    setPlace(null);
    const same = values.length === before.length && values.every((value) => before.includes(value));
    setDraft(values);
    if (!same && values.length >= min) await onChoose(values);
    setDraft(null);
  }

  function pick({ value }: Option): void {
    if (!several) void finish([value]);
    else if (ticked.includes(value)) setDraft(ticked.filter((other) => other !== value));
    else setDraft([...ticked, value].slice(-max));
  }

  const close = (): void => void finish(several ? ticked : before);

  function onKeyDown(event: KeyboardEvent): void {
    const next = moved(active, options.length, event.key);
    const option = options[active];
    if (!open && next !== null) show();
    else if (!open) return;
    else if (next !== null) setActive(next);
    else if (event.key === 'Escape') void finish(before);
    else if (option && (event.key === 'Enter' || event.key === ' ')) pick(option);
    else return;
    event.preventDefault();
  }

  return (
    <div class="select">
      <button
        ref={anchor}
        role="combobox"
        aria-label={title}
        aria-expanded={open}
        aria-controls={id}
        aria-activedescendant={open && active >= 0 ? `${id}-${active}` : undefined}
        disabled={menu.disabled ?? false}
        onClick={open ? close : show}
        onKeyDown={onKeyDown}
        onBlur={open ? close : undefined}
      >
        {chosen.length === 1 && chosen[0]?.emoji && <Emoji emoji={chosen[0].emoji} decorative />}
        <span class={chosen.length > 0 ? '' : 'placeholder'}>
          {chosen.map(({ label }) => label).join(', ') || title}
        </span>
      </button>
      {open && (
        <div onMouseDown={(event) => event.preventDefault()}>
          <div class="backdrop" onClick={close} />
          <div class="popup" style={place}>
            <h3>{title}</h3>
            <OptionList
              id={id}
              label={title}
              options={options}
              active={active}
              ticked={ticked}
              several={several}
              onPick={pick}
            />
            {several && (
              <button class="button primary" tabIndex={-1} onClick={close}>
                Select
              </button>
            )}
          </div>
        </div>
      )}
    </div>
  );
}

function optionsOf(menu: Menu, { personas, users, roles, channels }: Directory): Option[] {
  if (menu.type === 3) return menu.options;
  if (menu.type === 6) return roles.map(({ id, name }) => ({ value: id, label: `@${name}` }));
  if (menu.type === 5)
    return users.map(({ id, name }) => {
      const held = personas.find((it) => it.id === id)?.roleIds ?? [];
      const description = roles.flatMap((role) => (held.includes(role.id) ? role.name : [])).join(', ');
      return { value: id, label: name, description };
    });
  return channels
    .filter(({ type }) => !menu.channel_types?.length || menu.channel_types.includes(type))
    .map(({ id, name }) => ({ value: id, label: `#${name}` }));
}

/** Under the menu, or above it where there is more room. On a phone the style sheet makes it a bottom sheet. */
function placeBeside(anchor: HTMLElement): Record<string, string> {
  const box = anchor.getBoundingClientRect();
  const pane = (anchor.closest('.pane') ?? document.body).getBoundingClientRect();
  const [above, below] = [box.top - pane.top, pane.bottom - box.bottom];
  const downwards = below >= ROOM_BELOW || below >= above;
  return {
    '--left': `${box.left - pane.left}px`,
    '--width': `${box.width}px`,
    '--room': `${(downwards ? below : above) - 2 * GAP}px`,
    '--top': downwards ? `${pane.height - below + GAP}px` : 'auto',
    '--bottom': downwards ? 'auto' : `${pane.height - above + GAP}px`,
  };
}
