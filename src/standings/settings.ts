import { SNAP_DEFAULTS, type SnapOptions } from '../games/snap/options.js';
import { SNARKAS_DEFAULTS, type SnarkasOptions } from '../games/snarkas/types.js';

/** What a server's managers choose in /settings. */
export interface GuildSettings {
  readonly snarkas: SnarkasOptions;
  readonly snap: SnapOptions;
  /** Where games may be started. Empty means everywhere. */
  readonly channelIds: readonly string[];
  readonly alwaysThread: boolean;
  /** Whether practice gems count on the leaderboard. */
  readonly practiceCounts: boolean;
}

export const DEFAULT_SETTINGS: GuildSettings = {
  snarkas: SNARKAS_DEFAULTS,
  snap: SNAP_DEFAULTS,
  channelIds: [],
  alwaysThread: false,
  practiceCounts: false,
};

export interface SettingsChange extends Partial<Omit<GuildSettings, 'snarkas' | 'snap'>> {
  readonly snarkas?: Partial<SnarkasOptions>;
  readonly snap?: Partial<SnapOptions>;
}

export function changed(settings: GuildSettings, change: SettingsChange): GuildSettings {
  return {
    ...settings,
    ...change,
    snarkas: { ...settings.snarkas, ...change.snarkas },
    snap: { ...settings.snap, ...change.snap },
  };
}
