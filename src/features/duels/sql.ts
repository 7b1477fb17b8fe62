import { isDeepStrictEqual } from 'node:util';
import { PERSON_SEAT, type SeededRound } from '../../games/snarkas/seeded-round/round.js';
import { at } from '../../lib/lists.js';
import { Members } from '../../store/clubs/members.js';
import { findGame } from '../../store/games/game-rows.js';
import { erasuresUnderWay, reaches } from '../../store/lists/people.js';
import { isSanctioned } from '../../store/sanctions.js';
import type { Erasure, Meeting, StoreCore } from '../../store/stored-feature.js';
import type { Challenge } from '../../tables/guests.js';
import type { PublicRecord } from '../../tables/record.js';
import type { ChannelOrClub } from '../../tables/table-store.js';
import { surveyMeeting } from '../achievements/index.js';
import { settled, winnerOf, withSides, type Duel, type Duellist } from './duel.js';
import { anonymise, DUELS } from './list.js';

export class StoredDuels {
  constructor(private readonly store: StoreCore) {}

  find(id: string): Duel | null {
    return DUELS.get(this.store, { id });
  }

  /** The duel that a game is a round of. */
  of({ origin, guildId }: PublicRecord): Duel | null {
    const duel = origin?.type === 'duel' ? this.find(origin.id) : null;
    return duel?.guildId === guildId ? duel : null;
  }

  /** A file may name any game here, so the game must name the duel too. */
  roundOf({ id, guildId }: Duel, { roundId }: Duellist): SeededRound | null {
    const game = roundId === null ? null : findGame(this.store.sql, roundId);
    const isTheirs = game?.origin?.type === 'duel' && game.origin.id === id && game.guildId === guildId;
    return isTheirs ? (game as SeededRound) : null;
  }

  /** Applies a rule to a stored duel. Throws SaveFailed. */
  change(duel: Duel, rule: (duel: Duel) => Duel): Duel {
    const stored = this.find(duel.id);
    if (!stored) return duel;
    const next = rule(stored);
    if (isDeepStrictEqual(next, stored)) return next;
    const winners = [stored, next].map(winnerOf);
    this.store.sql.write(() => {
      DUELS.put(this.store, next);
      if (winners[0]?.roundId === winners[1]?.roundId) return;
      for (const round of winners.flatMap((it) => (it && this.roundOf(next, it)) ?? []))
        surveyMeeting(this.store, round);
    });
    return next;
  }

  /** With the names of today, and without anybody who is being erased. It is not to be stored. */
  asShown(duel: Duel): Duel {
    const members = new Members(this.store);
    const named = withSides(duel, (it) => ({
      ...it,
      name: members.nameOf(duel.guildId, it.userId) ?? it.name,
    }));
    return erasuresUnderWay(this.store.sql, duel.guildId).reduce(anonymise, named);
  }

  /** Those of all clubs that go on, or have something left to post. */
  unclosed(): Pick<Duel, 'id' | 'guildId'>[] {
    return this.store.sql.rows('SELECT id, guild_id AS guildId FROM duels WHERE closed = 0');
  }

  unclosedAt(place: ChannelOrClub): Duel[] {
    const [where, id] =
      'channelId' in place
        ? ['duels_in_channel WHERE channel_id', place.channelId]
        : ['duels_unclosed WHERE guild_id', place.guildId];
    return DUELS.where(this.store, `id IN (SELECT id FROM duels INDEXED BY ${where} = ? AND closed = 0)`, id);
  }

  /** The same for one person, oldest first. */
  unclosedOf(guildId: string, userId: string): Duel[] {
    const theirs = `id IN (SELECT id FROM duels INDEXED BY duels_unclosed
      WHERE closed = 0 AND guild_id = @guildId AND @userId IN (challenger_id, opponent_id)) ORDER BY created_at, id`;
    return DUELS.where(this.store, theirs, { guildId, userId });
  }

  /** The open ones that a person has made, in all clubs. */
  openBy(userId: string): Duel[] {
    const theirs =
      'id IN (SELECT id FROM duels INDEXED BY duels_open WHERE closed = 0 AND challenger_id = ?)';
    return DUELS.where(this.store, theirs, userId).filter(({ ending }) => !ending);
  }

  /** A duel is accepted by beginning its round. */
  unacceptedBy(userId: string, since: number): Challenge[] {
    return DUELS.where(this.store, 'challenger_id = ? AND created_at > ?', userId, since)
      .filter(({ sides }) => !sides[1].roundId)
      .map(({ sides, createdAt }) => ({ opponentId: sides[1].userId, createdAt }));
  }

  meetings(guildId: string, userId: string, otherId: string): Meeting[] {
    const won =
      'SELECT winner_id AS winnerId, decided_at AS at FROM duels WHERE (guild_id, winner_id, loser_id) = (?, ?, ?)';
    return this.store.sql.rows(`${won} UNION ALL ${won}`, guildId, userId, otherId, guildId, otherId, userId);
  }

  wasWonBy(round: PublicRecord): boolean {
    const duel = this.of(round);
    return duel !== null && winnerOf(duel)?.roundId === round.id;
  }

  /** One of its rounds has ended, or was voided or restored. */
  follow(game: PublicRecord): void {
    const duel = this.of(game);
    if (!duel) return;
    this.settle(duel);
    this.store.changed(duel.guildId);
  }

  rebuild(guildId: string): void {
    for (const id of this.store.sql.column('SELECT id FROM duels WHERE guild_id = ?', guildId))
      this.settle(this.find(id) as Duel);
  }

  /** The rounds that are not their player's one round of a duel. */
  superseded(guildId: string): string[] {
    const query = `SELECT id, extras ->> '$.origin.id' AS duelId FROM games
      WHERE guild_id = ? AND extras ->> '$.origin.type' IS 'duel'`;
    return this.store.sql
      .rows<{ id: string; duelId: string }>(query, guildId)
      .filter(({ id, duelId }) => !this.find(duelId)?.sides.some(({ roundId }) => roundId === id))
      .map(({ id }) => id);
  }

  /** A person can have many duels under way, and all of them end as the erasure begins. */
  erasureBegins(erasure: Erasure): void {
    for (const duel of this.unclosedOf(erasure.guildId, erasure.userId))
      if (reaches(erasure, duel.createdAt)) DUELS.put(this.store, anonymise(duel, erasure));
  }

  private settle(duel: Duel): void {
    this.change(duel, (it) =>
      settled(withSides(it, (side) => ({ ...side, result: this.resultOf(it, side) }))),
    );
  }

  private resultOf(duel: Duel, side: Duellist): Duellist['result'] {
    const round = this.roundOf(duel, side);
    if (round?.status !== 'finished' || !round.ending || round.superseded) return null;
    const { standings, at: endedAt } = round.ending;
    return {
      score: at(standings, PERSON_SEAT).score - at(standings, 1 - PERSON_SEAT).score,
      at: endedAt,
      voided: isSanctioned(this.store, duel.guildId, 'void', round.id),
    };
  }
}
