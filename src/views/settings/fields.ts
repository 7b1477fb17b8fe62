import type { Language } from '../../language/language.js';
import {
  FOLLOW_DISCORD,
  optionsFor,
  type GuildSettings,
  type SettingsChange,
} from '../../standings/guild-settings.js';
import { settingsIn, type Option, type OptionValue } from '../../tables/options.js';
import { MENU_SIZE } from '../components.js';
import type { ShownGame } from '../game-views.js';
import { languageLabel } from '../words.js';

/** A setting that is chosen from a menu. */
export interface Field extends Pick<Option, 'choices' | 'label'> {
  readonly name: string;
  /** A game's kind, `channels` or `board`. */
  readonly section: string;
  get(settings: GuildSettings): OptionValue;
  set(value: OptionValue): SettingsChange;
}

const SERVER_FIELDS: readonly Field[] = [
  {
    name: 'thread',
    section: 'channels',
    choices: [false, true],
    get: ({ alwaysThread }) => alwaysThread,
    set: (alwaysThread: boolean) => ({ alwaysThread }),
    label: (always, t) => t(always ? 'settings.thread-always' : 'settings.thread-asked'),
  },
  {
    name: 'practice',
    section: 'board',
    choices: [false, true],
    get: ({ practiceCounts }) => practiceCounts,
    set: (practiceCounts: boolean) => ({ practiceCounts }),
    label: (counts, t) => t(counts ? 'settings.practice-counts' : 'settings.practice-apart'),
  },
];

export function fieldsFor(games: readonly ShownGame[], languages: readonly string[]): Field[] {
  const language: Field = {
    name: 'language',
    section: 'language',
    choices: [FOLLOW_DISCORD, ...languages].slice(0, MENU_SIZE),
    get: (settings) => settings.language,
    set: (code: string) => ({ language: code }),
    label: (code: string, t) => languageLabel(t, code),
  };
  const ofGames = games.flatMap((game) =>
    settingsIn(game.options).map(([name, option]): Field => ({
      ...option,
      name,
      section: game.kind,
      get: (settings) => optionsFor(game, settings)[name] as OptionValue,
      set: (value) => ({ [game.kind]: { [name]: value } }),
    })),
  );
  // In each section the switches come last.
  const isSwitch = ({ choices }: Field): number => Number(choices.includes(true));
  return [...ofGames, ...SERVER_FIELDS, language].sort((a, b) => isSwitch(a) - isSwitch(b));
}

/** Each section's title, by its name. */
export function sectionsFor(games: readonly ShownGame[], t: Language): Map<string, string> {
  return new Map([
    ...games.map(({ kind, views }) => [kind, views.name(t)] as const),
    ['channels', t('settings.channels')],
    ['board', t('board.title')],
    ['language', t('settings.language')],
    ['honours', t('honours.title')],
  ]);
}
