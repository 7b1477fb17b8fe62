import type { Services } from '../../discord/interactions/app.js';
import { at } from '../../lib/lists.js';
import { gameOf } from '../../tables/game.js';
import { isSeated } from '../../tables/record.js';
import type { Table } from '../../tables/table.js';
import { resultFor } from './rules/results.js';
import { advance, matchesOf, remove, TIMES, withMatch } from './rules/tournament.js';
import type { Match, Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';

/**
 * Applies the rules to one stored tournament, and opens its tables. It never awaits and keeps no copy, so each
 * step starts from what is stored, and none can happen twice.
 */
export class TournamentRunner {
  /** By user: who is waiting to hear that their game has been dealt. */
  readonly waiting = new Map<string, (table: Table) => void>();

  private readonly stored: StoredTournaments;

  constructor(
    readonly id: string,
    private readonly deps: Services,
  ) {
    this.stored = new StoredTournaments(deps.store);
  }

  get cup(): Tournament {
    const cup = this.stored.find(this.id);
    if (!cup) throw new Error(`There is no tournament ${this.id}`);
    return cup;
  }

  /** Stores what a rule makes of the tournament, unless that is a refusal. Throws SaveFailed. */
  change<Next extends Tournament | string>(rule: (cup: Tournament) => Next): Next {
    return this.stored.change(this.cup, rule);
  }

  /** Does all that is due, apart from forfeits for not being ready, which need Discord's word first. */
  proceed(): Tournament {
    const { store, clock, random } = this.deps;
    const cup = this.change((before) => {
      const barred = before.entrants.filter(({ userId }) => store.games.isBarred(before.guildId, userId));
      return this.withOutageGivenBack(barred.reduce((next, { userId }) => remove(next, userId), before));
    });
    if (!cup.ending)
      for (const [table, match] of matchesOf(cup).entries()) if (!match.result) this.seeToGame(cup, table);
    return this.change((before) => advance(before, clock.now(), random));
  }

  isOverdue({ guildId }: Tournament, { deadline, result }: Match): boolean {
    const { clock, reachableSince } = this.deps;
    // Never sooner after a gap in the connection than a pair has to get ready.
    return !result && Math.max(deadline ?? Infinity, reachableSince(guildId) + TIMES.ready) <= clock.now();
  }

  isDealt({ gameId }: Match): boolean {
    return gameId !== null && this.deps.tables.find(gameId) !== null;
  }

  private withOutageGivenBack(cup: Tournament): Tournament {
    const earliest = Math.floor(this.deps.reachableSince(cup.guildId)) + TIMES.ready;
    if (cup.ending || earliest === Infinity) return cup;
    return matchesOf(cup).reduce(
      (next, { deadline, result }, table) =>
        !result && (deadline ?? Infinity) < earliest ? withMatch(next, table, { deadline: earliest }) : next,
      cup,
    );
  }

  private seeToGame(cup: Tournament, table: number): void {
    const { tables, games } = this.deps;
    const match = at(matchesOf(cup), table);
    const { gameId, channelId } = match;
    if (!gameId || !channelId) return;
    const game = tables.find(gameId);
    // An import can bring a game's ending without its result.
    if (game?.record.ending) return this.stored.gameEnded(game.record);
    if (game) return this.isOverdue(cup, match) ? game.stopUnattended('overtime') : undefined;

    const { guildId, kind, options } = cup;
    const people = match.pair.map((entrant) => at(cup.entrants, entrant));
    const others = people.flatMap(({ userId }) => tables.inChannel(channelId, userId)).map((it) => it.record);
    const isIn = (seat: number): boolean => at(people, seat).status === 'in';
    const isFree = (seat: number): boolean =>
      isIn(seat) && !others.some((it) => isSeated(it, at(people, seat).userId));
    const isTaken = gameOf(games, cup).seating.onePerChannel && others.some((it) => it.kind === kind);
    if (isTaken || !isFree(0) || !isFree(1)) {
      if (this.isOverdue(cup, match) || !isIn(0) || !isIn(1))
        this.change((it) => withMatch(it, table, { result: resultFor('forfeit', isFree) }));
      return;
    }
    const opened = tables.open({
      id: gameId,
      guildId,
      channelId,
      kind,
      options,
      hostId: at(people, 0).userId,
      seats: people.map(({ userId, name }) => ({ userId, name, presence: 'here' })),
      started: true,
      origin: { type: 'tournament', id: cup.id },
    });
    for (const { userId } of people) {
      this.waiting.get(userId)?.(opened);
      this.waiting.delete(userId);
    }
  }
}
