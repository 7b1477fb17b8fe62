import type { Services } from '../../discord/interactions/app.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { MINUTE, SECOND } from '../../lib/clock.js';
import { at } from '../../lib/lists.js';
import { isPerson, isSeated } from '../../tables/record.js';
import { keepsOut } from '../../tables/registry/clashes.js';
import type { Table } from '../../tables/table.js';
import { Deadlines } from './deadlines.js';
import { TournamentMessages } from './messages.js';
import { resultFor } from './rules/results.js';
import { advance, giveUp, matchesOf, peopleOf, remove, withMatch } from './rules/tournament.js';
import type { Match, Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';

const RETRY_AFTER = 10 * SECOND;
const RETRY_SIGN_UP_AFTER = 10 * MINUTE;
/** A tournament that Discord has taken no message of for this long, while connected, is given up. */
const GIVE_UP_AFTER = 15 * MINUTE;

/**
 * Keeps one tournament moving: applies its rules, opens its tables, and sends its messages one at a time. It keeps
 * no copy, so each step starts from what is stored, and none can happen twice.
 */
export class TournamentRunner {
  readonly loop: BackgroundTask;
  readonly messages: TournamentMessages;
  /** By user: who is waiting to hear that their game has been dealt. */
  readonly waiting = new Map<string, (table: Table) => void>();

  private readonly stored: StoredTournaments;
  private readonly deadlines: Deadlines;
  private failingSince: number | null = null;

  constructor(
    private readonly id: string,
    readonly guildId: string,
    private readonly deps: Services,
    private readonly release: () => void,
  ) {
    this.stored = new StoredTournaments(deps.store);
    this.deadlines = new Deadlines(guildId, deps, () => this.loop.ask());
    this.messages = new TournamentMessages(this, deps);
    this.loop = new BackgroundTask(deps.clock, () =>
      this.work().catch((err: unknown) => {
        if (!this.loop.closed) deps.log.error({ err, tournament: id }, 'A step of a tournament failed');
        return RETRY_AFTER;
      }),
    );
  }

  /** Stores what a rule makes of the tournament, unless that is a refusal. Throws SaveFailed. */
  change<Next extends Tournament | string>(rule: (cup: Tournament) => Next): Next {
    const cup = this.stored.find(this.id);
    if (!cup) throw new Error(`There is no tournament ${this.id}`);
    return this.stored.change(cup, rule);
  }

  /** Does all that is due, apart from forfeits for not being ready, which need Discord's word first. */
  proceed(): Tournament {
    const { store, clock, random } = this.deps;
    const cup = this.change((before) => {
      const barred = before.entrants.filter(({ userId }) => store.games.isBarred(before.guildId, userId));
      return this.deadlines.withOutagesGivenBack(
        barred.reduce((next, { userId }) => remove(next, userId), before),
      );
    });
    if (!cup.ending)
      for (const [table, match] of matchesOf(cup).entries()) if (!match.result) this.seeToGame(cup, table);
    const now = clock.now();
    const awaitsProof = ({ deadline }: Tournament): boolean =>
      (deadline ?? Infinity) <= now && !this.deadlines.hasPassed(deadline);
    const next = this.change((before) => (awaitsProof(before) ? before : advance(before, now, random)));
    if (!this.loop.closed) this.deadlines.watch(next);
    return next;
  }

  isOverdue({ deadline, result }: Match): boolean {
    return !result && this.deadlines.hasPassed(deadline);
  }

  close(): void {
    this.loop.close();
    this.deadlines.close();
  }

  private async work(): Promise<number | null> {
    if (this.messages.answering) await this.messages.answering;
    while (!this.loop.closed) {
      // It was removed, perhaps while it was stopped and could not hear of that.
      if (!this.deps.access.hasBot(this.guildId)) this.change((it) => giveUp(it, this.deps.clock.now()));
      const cup = this.proceed();
      if (cup.closed) break;
      const request = this.messages.nextRequest(cup);
      if (!request) return null;
      if (!(await request())) return this.failed(cup);
      this.failingSince = null;
    }
    this.release();
    return null;
  }

  private failed({ appointment }: Tournament): number {
    // There may be days yet in which to mend it.
    if (appointment?.reminder === 'later') return RETRY_SIGN_UP_AFTER;
    const { clock, log, reachableSince } = this.deps;
    const now = clock.now();
    this.failingSince ??= now;
    if (now - Math.max(this.failingSince, reachableSince(this.guildId)) >= GIVE_UP_AFTER) {
      log.warn({ tournament: this.id }, 'Gave up a tournament: the bot can no longer post in its channel');
      this.change((cup) => giveUp(cup, now));
    }
    return RETRY_AFTER;
  }

  private seeToGame(cup: Tournament, table: number): void {
    const { tables, games } = this.deps;
    const match = at(matchesOf(cup), table);
    const { gameId, channelId } = match;
    if (!gameId || !channelId) return;
    const game = tables.find(gameId);
    // An import can bring a game's ending without its result.
    if (game?.record.ending) return this.stored.gameEnded(game.record);
    // An older release played on after somebody had left.
    if (game?.record.seats.some((it) => isPerson(it) && it.presence === 'left'))
      return game.stopUnattended('abandoned');
    if (game) return this.isOverdue(match) ? game.stopUnattended('overtime') : undefined;

    const { guildId, kind, options } = cup;
    const people = peopleOf(cup, match);
    const others = people.flatMap(({ userId }) => tables.inChannel(channelId, userId)).map((it) => it.record);
    const seats = people.map(({ userId, name }) => ({ userId, name, presence: 'here' as const }));
    const inTheWay = others.filter((it) => keepsOut(it, { kind, options, seats, status: 'playing' }, games));
    const isIn = (seat: number): boolean => at(people, seat).status === 'in';
    const isFree = (seat: number): boolean =>
      isIn(seat) && !inTheWay.some((it) => isSeated(it, at(people, seat).userId));
    if (inTheWay.length > 0 || !isFree(0) || !isFree(1)) {
      if (this.isOverdue(match) || !isIn(0) || !isIn(1))
        this.change((it) => withMatch(it, table, { gameId: null, result: resultFor('forfeit', isFree) }));
      return;
    }
    const opened = tables.open({
      id: gameId,
      guildId,
      channelId,
      kind,
      options,
      hostId: at(people, 0).userId,
      seats,
      started: true,
      origin: { type: 'tournament', id: cup.id },
    });
    for (const { userId } of people) {
      this.waiting.get(userId)?.(opened);
      this.waiting.delete(userId);
    }
  }
}
