import { isDeepStrictEqual } from 'node:util';
import { z, type ZodRawShape } from 'zod';
import { FOLLOW_DISCORD } from '../../language/languages.js';
import { memoised } from '../../lib/memo.js';
import type { Game } from '../../tables/game.js';
import { defaultsOf, withoutOff } from '../../tables/options.js';
import { documentList } from '../lists/declare.js';
import { clubId, discordId, optionsFormat, withoutUsual } from '../lists/fields.js';
import type { ListItem, StoreCore, StoredFeature, StoredModules } from '../stored-feature.js';

/** What a club's managers choose. */
export interface ClubSettings {
  /** Where games may be started. Empty means everywhere. */
  readonly channelIds: readonly string[];
  readonly alwaysThread: boolean;
  /** Of public messages: a catalogue's code, or FOLLOW_DISCORD. */
  readonly language: string;
  /** Each game's default options under its kind (see `optionsFor`), and the features' own fields. */
  readonly [name: string]: unknown;
}

/** A game's options that it leaves out stay as they are. */
export type SettingsChange = Partial<ClubSettings>;

export function optionsFor({ kind }: Pick<Game, 'kind'>, settings: SettingsChange): Record<string, unknown> {
  return (settings[kind] ?? {}) as Record<string, unknown>;
}

export function usualEquipment({ kind, equipment }: Game): SettingsChange {
  return equipment ? { [kind]: { [equipment.option]: equipment.usual } } : {};
}

/**
 * The options of a new game: what was asked for, over the club's defaults. A default of slow games gives way
 * to whoever names the seconds of a turn, and wherever nobody could be awaited for hours.
 */
export function optionsAsked(
  game: Game,
  settings: ClubSettings,
  { given = {}, mayBeSlow }: { readonly given?: object; readonly mayBeSlow: boolean },
): Record<string, unknown> {
  const { turn_hours, ...live } = optionsFor(game, settings);
  const slow = mayBeSlow && !('turn_seconds' in given) && { turn_hours };
  return withoutOff(game.options, { ...live, ...slow, ...given });
}

/** Stored settings over the defaults. Every redraw asks, and the same text always gives the same. */
const readerFor = memoised((modules: StoredModules) => {
  const defaults = {
    ...Object.fromEntries(modules.games.map((game) => [game.kind, defaultsOf<object>(game.options)])),
    channelIds: [],
    alwaysThread: false,
    language: FOLLOW_DISCORD,
    ...z.object(fieldsOf(modules.features)).parse({}),
  };
  return memoised((json: string) =>
    changed<ClubSettings>(modules, defaults, JSON.parse(json) as SettingsChange),
  );
});

export const SETTINGS = documentList<ClubSettings & ListItem>({
  name: 'settings',
  format: ({ games, features }) =>
    z.object({
      guildId: clubId,
      channelIds: z.array(discordId),
      alwaysThread: z.boolean(),
      language: z.string().default(FOLLOW_DISCORD),
      ...fieldsOf(features),
      // A file from before a game was added has no defaults for it.
      ...Object.fromEntries(games.map((game) => [game.kind, optionsFormat(game).prefault({})])),
    }) as z.ZodType<ClubSettings & ListItem>,
  key: ['guildId'],
  toRow: ({ guildId, ...settings }) => ({ guild_id: guildId, settings: JSON.stringify(settings) }),
  fromRow: (row, { modules }) => ({
    guildId: String(row.guild_id),
    ...readerFor(modules)(String(row.settings)),
  }),
  merge(inFile, stored, { fileIsNewer, counts }, { modules }) {
    // By leaving equipment out, a file says that it is the usual.
    const changes = [...modules.games.map(usualEquipment), inFile];
    if (fileIsNewer)
      return changes.reduce<typeof stored>((it, change) => changed(modules, it, change), stored);
    if (!isDeepStrictEqual(inFile, stored)) counts.keptSettings.push(stored.guildId);
    return stored;
  },
});

export function settingsOf({ sql, modules }: StoreCore, guildId: string): ClubSettings {
  const row = sql.row<{ settings: string }>('SELECT settings FROM settings WHERE guild_id = ?', guildId);
  return readerFor(modules)(row?.settings ?? '{}');
}

export class StoredSettings {
  constructor(private readonly store: StoreCore) {}

  get(guildId: string): ClubSettings {
    return settingsOf(this.store, guildId);
  }

  change(guildId: string, change: SettingsChange): void {
    const { store } = this;
    SETTINGS.put(store, { ...changed(store.modules, this.get(guildId), change), guildId });
    store.changed(guildId);
  }
}

function fieldsOf(features: readonly StoredFeature[]): ZodRawShape {
  return Object.fromEntries(features.flatMap((it) => Object.entries(it.settings ?? {})));
}

function changed<S extends ClubSettings>({ games }: StoredModules, settings: S, change: SettingsChange): S {
  const options = games.map((game) => {
    const all = { ...optionsFor(game, settings), ...optionsFor(game, change) };
    return [game.kind, withoutUsual(game, all)] as const;
  });
  return { ...settings, ...change, ...Object.fromEntries(options) };
}
