import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Emoji } from './message/emoji.js';

export interface Option {
  readonly value: string;
  readonly label: string;
  readonly description?: string | null;
  readonly emoji?: { id?: string | null; name?: string | null } | null;
}

interface Props {
  id: string;
  label: string;
  options: readonly Option[];
  /** The option that the keyboard is on, or -1. */
  active: number;
  ticked?: readonly string[];
  several?: boolean;
  onPick: (option: Option) => void;
}

/** The list of a select menu, or of the command picker. The focus stays with the control that opened it. */
export function OptionList({ id, label, options, active, ticked = [], several, onPick }: Props): JSX.Element {
  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);
  return (
    <ul id={id} class="options" role="listbox" aria-label={label} aria-multiselectable={several}>
      {options.map((option, index) => (
        <li
          key={option.value}
          id={`${id}-${index}`}
          role="option"
          class={index === active ? 'active' : ''}
          aria-selected={ticked.includes(option.value)}
          onClick={() => onPick(option)}
        >
          {option.emoji && <Emoji emoji={option.emoji} decorative />}
          <div>
            <bdi>{option.label}</bdi> {option.description && <small>{option.description}</small>}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** The active option after an arrow key; null for any other key. */
export function moved(active: number, count: number, key: string): number | null {
  if (count === 0) return null;
  if (key === 'ArrowDown') return (active + 1) % count;
  return key === 'ArrowUp' ? (Math.max(active, 0) + count - 1) % count : null;
}
