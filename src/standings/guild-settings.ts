import type { Game } from '../tables/game.js';
import { defaultsOf } from '../tables/options.js';
import type { HonourSettings } from './honours.js';

/** In place of a language's code. */
export const FOLLOW_DISCORD = 'auto';

/** What a server's managers choose in /settings. */
export interface GuildSettings {
  /** Where games may be started. Empty means everywhere. */
  readonly channelIds: readonly string[];
  readonly alwaysThread: boolean;
  /** Whether practice gems count on the leaderboard. */
  readonly practiceCounts: boolean;
  /** Missing until a manager has chosen any. */
  readonly honours?: HonourSettings;
  /** Of public messages: a catalogue's code, or FOLLOW_DISCORD. */
  readonly language: string;
  /** Each game's default options. Read them with `optionsFor`. */
  readonly [kind: string]: unknown;
}

/** A game's options that it leaves out stay as they are. */
export type SettingsChange = Partial<GuildSettings>;

export function defaultSettings(games: readonly Game[]): GuildSettings {
  const options = games.map((game) => [game.kind, defaultsOf(game.options)] as const);
  return {
    ...Object.fromEntries(options),
    channelIds: [],
    alwaysThread: false,
    practiceCounts: false,
    language: FOLLOW_DISCORD,
  };
}

export function optionsFor({ kind }: Game, settings: SettingsChange): Record<string, unknown> {
  return (settings[kind] ?? {}) as Record<string, unknown>;
}

/** A thread follows its channel. */
export function allowsGames(
  { channelIds }: GuildSettings,
  { channelId, parentChannelId }: { readonly channelId: string; readonly parentChannelId: string | null },
): boolean {
  return channelIds.length === 0 || channelIds.some((it) => it === channelId || it === parentChannelId);
}

export function changed(
  games: readonly Game[],
  settings: GuildSettings,
  change: SettingsChange,
): GuildSettings {
  const options = games.map(
    (game) => [game.kind, { ...optionsFor(game, settings), ...optionsFor(game, change) }] as const,
  );
  return { ...settings, ...change, ...Object.fromEntries(options) };
}
