import { z } from 'zod';
import { isAnonymous } from '../../tables/anonymous.js';
import { isPerson, type Person, type TableRecord } from '../../tables/record.js';
import { rowList } from '../lists/declare.js';
import { clubId, discordId } from '../lists/fields.js';
import type { StoreCore } from '../stored-feature.js';

/** The people who have played in each club. */
export const MEMBERS = rowList({
  name: 'members',
  fields: { guildId: clubId, userId: discordId, name: z.string() },
  key: ['guildId', 'userId'],
  owner: 'userId',
  merge: (inFile, stored, { fileIsNewer }) => (fileIsNewer ? inFile : stored),
});

/** Telling apart more people of one name would take long, and help nobody. */
const MOST_NAMESAKES = 50;

export class Members {
  constructor(private readonly store: StoreCore) {}

  nameOf(guildId: string, userId: string): string | null {
    return MEMBERS.get(this.store, { guildId, userId })?.name ?? null;
  }

  /** The others who have the name of one of these people. */
  namesakesOf(guildId: string, people: readonly Person[]): Person[] {
    const named = this.store.sql.rows<Person>(
      `SELECT user_id AS userId, name FROM members INDEXED BY members_by_name
       WHERE guild_id = ? AND name COLLATE NOCASE IN (SELECT value FROM json_each(?)) LIMIT ${MOST_NAMESAKES}`,
      guildId,
      JSON.stringify(people.map(({ name }) => name)),
    );
    return named.filter(({ userId }) => !people.some((it) => it.userId === userId));
  }

  anyIn(guildId: string): boolean {
    return MEMBERS.where(this.store, 'guild_id = ? LIMIT 1', guildId).length > 0;
  }

  /** Stores the names of a started game's people, unless they are known. */
  remember({ guildId, seats, state }: TableRecord): void {
    for (const { userId, name } of state ? seats.filter(isPerson) : [])
      if (!isAnonymous(userId) && this.nameOf(guildId, userId) === null)
        MEMBERS.put(this.store, { guildId, userId, name });
  }

  /** Follows a change of name. Somebody who has never played is not stored. */
  rename(guildId: string, { userId, name }: Person): void {
    if ((this.nameOf(guildId, userId) ?? name) !== name) MEMBERS.put(this.store, { guildId, userId, name });
  }
}
