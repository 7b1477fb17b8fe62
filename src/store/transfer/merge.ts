import { isDeepStrictEqual } from 'node:util';
import { ANONYMOUS_NAME, isAnonymous } from '../../tables/anonymous.js';
import {
  isPerson,
  isSolo,
  playerId,
  renameOutsiders,
  seatOf,
  type TableRecord,
} from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import { anonymise, peopleOf } from '../../tournaments/rules/tournament.js';
import type { Tournament } from '../../tournaments/rules/types.js';
import { appendLog, packLog, writeGame } from '../games/game-rows.js';
import { recordAct } from '../moderation.js';
import type { Store } from '../store.js';
import { itemToGame, type WholeGame } from './format.js';
import type { Staging } from './staging.js';

export interface MergeCounts {
  addedGames: number;
  /** Stored games of which the file had a later copy. */
  advancedGames: number;
  /** Stored games that were as far on as the file's copy, or further. */
  keptGames: number;
  /** Stored games that went another way than the file's copy, and were kept. */
  divergedGames: string[];
  addedGems: number;
  /** Servers whose stored settings differ from the file's, and were kept. */
  keptSettings: string[];
  /** People whom the file showed to have used /forget-me, and who are now erased here too. */
  forgotten: number;
}

type Copy = Pick<WholeGame, 'record' | 'log'>;

/** `by` is left out because /forget-me rewrites it. */
function sameEntry(one: LogEntry, other: LogEntry | undefined): boolean {
  return isDeepStrictEqual({ ...one, by: null }, { ...other, by: null });
}

function compare(incoming: Copy, stored: Copy): 'ahead' | 'not ahead' | 'diverged' {
  const shared = stored.log.slice(0, incoming.log.length);
  if (!shared.every((entry, index) => sameEntry(entry, incoming.log[index]))) return 'diverged';
  if (incoming.log.length > stored.log.length) return stored.record.ending ? 'diverged' : 'ahead';
  return 'not ahead';
}

function lastActive(record: TableRecord): number {
  return record.ending?.at ?? record.createdAt;
}

/** Brings one server's part of a checked file into the database. */
export class GuildMerge {
  /** The anonymous ids of people who are forgotten here, by the id that the file has for them. */
  private readonly aliases = new Map<string, string>();
  private readonly diverged = new Set<string>();
  /** Whether the file has a later game of this server than the database had. */
  private fileIsNewer = false;

  constructor(
    private readonly store: Store,
    private readonly file: Staging,
    private readonly guildId: string,
    private readonly counts: MergeCounts,
  ) {}

  /** No list of the forgotten is kept, but a seat that is anonymous in only one copy of a game tells. */
  agreeOnTheForgotten(): void {
    for (const { id, seats, log } of this.file.items('games', this.guildId)) {
      const stored = (): string[] => this.store.games.find(id)?.seats.map(playerId) ?? [];
      const before = stored();
      if (before.length === 0 || isDeepStrictEqual(before, seats)) continue;
      // Seats are fixed from the deal on, and no two deals are alike.
      if (!log[0] || !sameEntry(log[0], this.store.games.log(id)[0])) continue;
      this.agreeOn(stored, seats);
    }
    for (const cup of this.file.items('tournaments', this.guildId))
      this.agreeOn(() => peopleOf(this.store.tournaments.find(cup.id)), peopleOf(cup));
  }

  /** The caller holds a transaction. */
  run(): void {
    const { sql } = this.store;
    const changes = (): unknown => sql.row<{ count: number }>('SELECT total_changes() AS count')?.count;
    const before = changes();
    this.mergeGames();
    this.mergeGems();
    this.mergeMembers();
    this.mergeSettings();
    this.mergePreferences();
    this.mergeModeration();
    this.mergeTournaments();
    this.mergeHonours();
    for (const { number, startedAt } of this.file.items('seasons', this.guildId))
      sql.run(
        'INSERT INTO seasons (guild_id, number, started_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING',
        ...[this.guildId, number, startedAt],
      );
    if (changes() !== before) this.store.standings.rebuild(this.guildId);
  }

  /** Both lists have the same people in the same places. */
  private agreeOn(stored: () => string[], inFile: readonly string[]): void {
    for (const place of inFile.keys()) {
      const ours = stored()[place];
      if (!ours || isAnonymous(ours) || !isAnonymous(inFile[place] ?? '')) continue;
      this.store.erasures.erasePersonAtOnce(this.guildId, ours);
      this.counts.forgotten++;
    }
    for (const [place, ours] of stored().entries())
      if (isAnonymous(ours) && inFile[place]) this.aliases.set(inFile[place], ours);
  }

  private mergeTournaments(): void {
    const { tournaments } = this.store;
    for (const cup of this.file.items('tournaments', this.guildId)) {
      const stored = tournaments.find(cup.id);
      if (stored && stored.revision >= cup.revision) continue;
      // Somebody who is named in the stored copy has come back since they were forgotten.
      const forgotten = [...this.aliases].filter(([id]) => !peopleOf(stored).includes(id));
      tournaments.save(
        forgotten.reduce<Tournament>(
          (next, [id, userId]) => anonymise(next, id, { userId, name: ANONYMOUS_NAME }),
          cup,
        ),
      );
    }
  }

  private mergeHonours(): void {
    const { honours } = this.store;
    for (const { topic, edition } of this.file.items('announcements', this.guildId))
      honours.markAnnounced(this.guildId, topic, edition);
    for (const holding of this.file.items('holdings', this.guildId))
      if (!this.aliases.has(holding.userId)) honours.setHeld(this.guildId, holding, true);
  }

  private mergeGames(): void {
    const { sql, games } = this.store;
    const query = 'SELECT max(coalesce(ended_at, created_at)) AS time FROM games WHERE guild_id = ?';
    const latestHere = sql.row<{ time: number | null }>(query, this.guildId)?.time ?? -1;
    for (const item of this.file.items('games', this.guildId)) {
      const incoming = itemToGame(item);
      const record = games.find(item.id);
      const stored = record && { record, log: games.log(item.id) };
      const verdict = stored ? compare(incoming, stored) : 'ahead';
      if (lastActive(incoming.record) > latestHere) this.fileIsNewer = true;
      if (verdict === 'ahead') {
        this.write(this.anonymised(incoming, record), stored?.log.length ?? 0);
        this.counts[stored ? 'advancedGames' : 'addedGames']++;
      } else if (verdict === 'diverged') {
        this.diverged.add(item.id);
        this.counts.divergedGames.push(item.id);
      } else this.counts.keptGames++;
    }
  }

  /** Somebody who is named in the stored copy has come back since they were forgotten. */
  private anonymised({ record, log, placement }: WholeGame, stored: TableRecord | null): WholeGame {
    const known = (id: string): string =>
      stored && seatOf(stored, id) !== null ? id : (this.aliases.get(id) ?? id);
    const seats = record.seats.map((seat) =>
      isPerson(seat) && known(seat.userId) !== seat.userId
        ? { ...seat, userId: known(seat.userId), name: ANONYMOUS_NAME }
        : seat,
    );
    return {
      record: { ...renameOutsiders(record, known), seats, hostId: known(record.hostId) },
      log: log.map((entry) =>
        'by' in entry && typeof entry.by === 'string' ? { ...entry, by: known(entry.by) } : entry,
      ),
      placement,
    };
  }

  private write({ record, log, placement }: WholeGame, entriesStored: number): void {
    writeGame(this.store.sql, record);
    appendLog(this.store.sql, record.id, log.slice(entriesStored));
    if (record.ending) packLog(this.store.sql, record.id);
    if (placement === null) this.store.placements.remove(record.id);
    else this.store.placements.save([{ gameId: record.id, where: placement, tokens: null }]);
  }

  private mergeGems(): void {
    for (const gem of this.file.items('gems', this.guildId)) {
      if (this.diverged.has(gem.gameId)) continue;
      const practice = gem.practice ?? isSolo(this.store.games.find(gem.gameId) as TableRecord);
      // Somebody who is forgotten no longer has their seat.
      this.counts.addedGems += this.store.sql.run(
        `INSERT INTO gems (game_id, user_id, reason, guild_id, gems, practice, at)
         SELECT id, @userId, @reason, guild_id, @gems, @practice, @at FROM games
         WHERE id = @gameId AND instr(seats, '"userId":' || json_quote(@userId))
         ON CONFLICT DO NOTHING`,
        { ...gem, practice: Number(practice) },
      );
    }
  }

  private mergeMembers(): void {
    for (const { userId, name } of this.file.items('members', this.guildId)) {
      const stored = this.store.members.nameOf(this.guildId, userId);
      if (this.aliases.has(userId) || stored === name || (stored !== null && !this.fileIsNewer)) continue;
      this.store.sql.run(
        'INSERT OR REPLACE INTO members (guild_id, user_id, name) VALUES (?, ?, ?)',
        ...[this.guildId, userId, name],
      );
    }
  }

  private mergePreferences(): void {
    const { preferences } = this.store;
    for (const { guildId, userId, ...chosen } of this.file.items('preferences', this.guildId)) {
      if (this.aliases.has(userId) || (preferences.chosen(guildId, userId) && !this.fileIsNewer)) continue;
      preferences.change(guildId, userId, chosen);
    }
  }

  private mergeModeration(): void {
    const known = (id: string): string => this.aliases.get(id) ?? id;
    for (const act of this.file.items('moderation', this.guildId)) {
      // An erasure may have changed whom the stored copy names.
      if (this.store.sql.row('SELECT 1 FROM moderation WHERE guild_id = ? AND id = ?', act.guildId, act.id))
        continue;
      const targetId = act.measure === 'bar' ? act.targetId : known(act.targetId);
      recordAct(this.store.sql, { ...act, targetId, moderatorId: known(act.moderatorId) });
    }
  }

  private mergeSettings(): void {
    for (const { guildId, ...settings } of this.file.items('settings', this.guildId)) {
      const chosenHere = this.store.sql.row('SELECT 1 FROM settings WHERE guild_id = ?', guildId);
      if (chosenHere && isDeepStrictEqual(this.store.settings.get(guildId), settings)) continue;
      if (chosenHere && !this.fileIsNewer) this.counts.keptSettings.push(guildId);
      else this.store.settings.change(guildId, settings);
    }
  }
}
