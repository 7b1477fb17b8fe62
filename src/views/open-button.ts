// A button that stands for a `start` command, options and all.
import { ComponentType, type APIUserSelectComponent } from 'discord-api-types/v10';
import { optionsIn } from '../tables/options.js';
import type { Game } from '../tables/game.js';
import type { Level } from '../tables/level.js';
import { button, customId } from './components.js';

/** A new thread to play in, and who sees it. */
export type NewThread = 'public' | 'private';

/** How a button spells each. */
const THREADS = { public: 'thread', private: 'private' } as const;

export interface Wish {
  readonly game: Game;
  readonly thread?: NewThread;
  readonly computers?: readonly Level[];
  readonly opponentId?: string;
  /** Without them, the club's defaults. */
  readonly options?: object;
}

export function openButton(label: string, wish: Wish): ReturnType<typeof button> {
  return button(label, customId('open', ...argumentsOf(wish)), 'primary');
}

/** Stands for the same command, with whoever is picked as its `opponent`. */
export function opponentMenu(placeholder: string, wish: Wish): APIUserSelectComponent {
  return {
    type: ComponentType.UserSelect,
    custom_id: customId('open-against', ...argumentsOf(wish)),
    placeholder,
  };
}

function argumentsOf({ game, thread, computers = [], opponentId, options }: Wish): string[] {
  const chosen = new Map<string, unknown>(Object.entries(options ?? {}));
  const values = options ? optionsIn(game.options).map(([name]) => String(chosen.get(name))) : [];
  return [game.kind, thread ? THREADS[thread] : '', opponentId ?? computers[0] ?? '', ...values];
}

export function threadNamed(word: string | undefined): NewThread | undefined {
  return (['public', 'private'] as const).find((it) => THREADS[it] === word);
}

/** The options that such a button names, as far as they are valid. */
export function optionsNamed(game: Game, values: readonly string[]): object {
  const valid = optionsIn(game.options).flatMap(([name, { choices, range }], index) => {
    const number = Number(values[index] || NaN);
    const inRange = range && Number.isInteger(number) && number >= range.min && number <= range.max;
    const value = inRange ? number : choices.find((it) => String(it) === values[index]);
    return value === undefined ? [] : [[name, value] as const];
  });
  return Object.fromEntries(valid);
}
