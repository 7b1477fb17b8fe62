import { gameOf, type Game } from './game.js';
import type { EndReason, Origin, TableRecord } from './record.js';
import type { LogEntry, Rules, Step } from './rules.js';
import { ended, settle, type Change } from './settling.js';
import type { TableDeps } from './table.js';

export type NewRound<Options> = Pick<
  TableRecord<Options>,
  'id' | 'guildId' | 'channelId' | 'kind' | 'options' | 'seats' | 'hostId' | 'seed'
> & { readonly origin: Origin };

/**
 * Rounds that one person plays in private messages, whenever they like. They are stored, settled and replayed as
 * any game is, but take no seat and have no display or timer: a feature loads one for a press, stores the next
 * step, and answers with it.
 */
export class PrivateRounds {
  constructor(
    private readonly games: readonly Game[],
    private readonly deps: TableDeps,
  ) {}

  /** Throws SaveFailed. */
  open<Options extends object, State extends object>(
    round: NewRound<Options>,
    deal: Step<State, LogEntry>,
  ): TableRecord<Options, State> {
    const unplayed = { state: null, winners: [], shelvedAt: null, ending: null };
    return this.advance<Options, State>(
      { ...round, ...unplayed, status: 'playing', private: true, createdAt: this.deps.clock.now() },
      deal,
    );
  }

  /** Stores a step, which ends the round if the rules then name a winner. Throws SaveFailed. */
  advance<Options extends object, State extends object>(
    round: TableRecord<Options, State>,
    { state, entries }: Step<State, LogEntry>,
  ): TableRecord<Options, State> {
    const winners = gameOf(this.games, round).rules.winners(state);
    const change = { record: { ...round, state, winners: winners ?? [] }, entries };
    return this.save(round, change, winners && 'played-out');
  }

  /** Ends a round that was never finished. What can't be stored is left for the next sweep. */
  expire(round: TableRecord): void {
    try {
      this.save(round, { record: round }, 'expired');
    } catch (err) {
      this.deps.log.error({ err }, 'Could not end an unfinished round');
    }
  }

  private save<Options extends object, State extends object>(
    before: TableRecord<Options, State>,
    change: Change<Options, State>,
    endsAs: EndReason | null,
  ): TableRecord<Options, State> {
    const { store, clock } = this.deps;
    const now = clock.now();
    const rules = gameOf(this.games, before).rules as Rules<Options, State>;
    const whole = endsAs ? ended(change, rules, endsAs, null, now) : change;
    const practice = before.origin && store.earnsPractice(before.origin);
    const { record, entries, credits } = settle(before, whole, rules, store, now, practice);
    store.save(record, entries, credits);
    return record;
  }
}
