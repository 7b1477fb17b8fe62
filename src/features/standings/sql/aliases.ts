// Where in a club's games each erasure fell. Only the games after it treat the alias as somebody erased, so an erasure
// changes no figure that was earned before it, however often that is worked out again.
import { DISCORD_EPOCH } from '../../../lib/snowflake.js';
import { MEMBERS } from '../../../store/clubs/members.js';
import type { Connection } from '../../../store/database/connection.js';
import { rowList } from '../../../store/lists/declare.js';
import { clubId, discordId, time, userId } from '../../../store/lists/fields.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { isAnonymous } from '../../../tables/anonymous.js';

const BEFORE_ANY_GAME = { afterTime: DISCORD_EPOCH, afterId: '0' };

const aliases = rowList({
  name: 'aliases',
  // The end and the id of the last game to end before the erasure.
  fields: { guildId: clubId, alias: userId, afterTime: time, afterId: discordId },
  key: ['guildId', 'alias'],
});

export const ALIASES: typeof aliases = {
  ...aliases,
  anonymiseLive(store, erasure) {
    if (MEMBERS.get(store, erasure)) noteAlias(store, erasure.guildId, erasure.alias);
  },
  // Of two copies the later stays: each copy's games before its own erasure were played against a known person.
  merge(store, given, merge) {
    const item = { ...given, alias: merge.erasures.get(given.alias)?.alias ?? given.alias };
    const stored = aliases.get(store, item);
    const isLater =
      !stored ||
      (item.afterTime === stored.afterTime
        ? item.afterId > stored.afterId
        : item.afterTime > stored.afterTime);
    if (isLater) aliases.put(store, item);
  },
};

/** Release 1.1 noted no erasure, and the games that it ended keep their figures: its aliases count from now on. */
export function noteMissingAliases(store: StoreCore, guildId: string): void {
  const query = `SELECT DISTINCT value ->> 'userId' AS id FROM games, json_each(seats)
    WHERE guild_id = ? AND state IS NOT NULL AND value ->> 'userId' IS NOT NULL`;
  for (const { id } of store.sql.rows<{ id: string }>(query, guildId))
    if (isAnonymous(id)) noteAlias(store, guildId, id);
}

/** An SQL condition: whether a player had been erased when the game `@id` of `@guildId` ended, at `@at`. */
export function wasErased(player: string): string {
  return `EXISTS (SELECT 1 FROM aliases WHERE aliases.guild_id = @guildId AND alias = ${player}
    AND (after_time, after_id) < (@at, @id))`;
}

function noteAlias(store: StoreCore, guildId: string, alias: string): void {
  if (!aliases.get(store, { guildId, alias }))
    aliases.put(store, { guildId, alias, ...lastGame(store.sql, guildId) });
}

function lastGame(sql: Connection, guildId: string): typeof BEFORE_ANY_GAME {
  const query = `SELECT ended_at AS afterTime, id AS afterId FROM games
    WHERE guild_id = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC, id DESC LIMIT 1`;
  return sql.row(query, guildId) ?? BEFORE_ANY_GAME;
}
