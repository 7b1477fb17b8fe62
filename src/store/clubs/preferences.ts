import { z } from 'zod';
import { FOLLOW_DISCORD } from '../../language/languages.js';
import { documentList } from '../lists/declare.js';
import { clubId, discordId } from '../lists/fields.js';
import type { StoreCore } from '../stored-feature.js';

/** What a member chose for themselves, in one club. */
export interface Preferences {
  /** Their private messages name the cards, and show no emoji for them. */
  readonly cardsAsWords: boolean;
  /** They are pinged when their turn begins, and not only when they are slow. */
  readonly pingAtOnce: boolean;
  /** A catalogue's code, or FOLLOW_DISCORD. */
  readonly language: string;
}

const DEFAULT_PREFERENCES: Preferences = {
  cardsAsWords: false,
  pingAtOnce: false,
  language: FOLLOW_DISCORD,
};

type Chosen = Partial<Preferences> & { readonly guildId: string; readonly userId: string };

/** Only what a member has chosen is stored, so a new preference needs no migration. */
export const PREFERENCES = documentList<Chosen>({
  name: 'preferences',
  format: () =>
    z.object({
      guildId: clubId,
      userId: discordId,
      cardsAsWords: z.boolean().optional(),
      pingAtOnce: z.boolean().optional(),
      language: z.string().optional(),
    }),
  key: ['guildId', 'userId'],
  owner: 'userId',
  toRow: ({ guildId, userId, ...chosen }) => ({
    guild_id: guildId,
    user_id: userId,
    chosen: JSON.stringify(chosen),
  }),
  fromRow: (row) => ({ guildId: row.guild_id, userId: row.user_id, ...JSON.parse(String(row.chosen)) }),
  merge: (inFile, stored, { fileIsNewer }) => (fileIsNewer ? { ...stored, ...inFile } : stored),
});

export class StoredPreferences {
  constructor(private readonly store: StoreCore) {}

  get(guildId: string, userId: string): Preferences {
    const chosen = PREFERENCES.get(this.store, { guildId, userId });
    return chosen ? { ...DEFAULT_PREFERENCES, ...chosen } : DEFAULT_PREFERENCES;
  }

  change(guildId: string, userId: string, change: Partial<Preferences>): void {
    const chosen = PREFERENCES.get(this.store, { guildId, userId });
    PREFERENCES.put(this.store, { guildId, userId, ...chosen, ...change });
  }
}
