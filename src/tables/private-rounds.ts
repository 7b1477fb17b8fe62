import type { Logger } from 'pino';
import { BackgroundTask } from '../lib/background-task.js';
import { DAY, HOUR, type Clock } from '../lib/clock.js';
import { gameOf, type Game } from './game.js';
import type { EndReason, Origin, TableRecord } from './record.js';
import type { LogEntry, Rules, Step } from './rules.js';
import { ended, settle, type Change } from './settling.js';
import type { TableStore } from './table-store.js';

/** An unfinished round is ended this long after its deal. */
const LIFE = 7 * DAY;

export interface PrivateRoundStore extends Pick<TableStore, 'save' | 'log' | 'credits' | 'isRepeat'> {
  /** Whether the rounds of that origin earn practice gems, and not the club's own. */
  earnsPractice(origin: Origin): boolean;
  /** The ids of the unfinished rounds that were dealt before then. */
  roundsDealtBefore(time: number): string[];
  find(id: string): TableRecord | null;
}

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
  private readonly expiry: BackgroundTask;
  private readonly shards: ((guildId: string) => boolean)[] = [];

  constructor(
    private readonly games: readonly Game[],
    private readonly store: PrivateRoundStore,
    private readonly clock: Clock,
    log: Logger,
  ) {
    this.expiry = new BackgroundTask(clock, () =>
      this.expireOverdue().catch((err: unknown) => {
        log.error({ err }, 'Could not end an unfinished round');
        return HOUR;
      }),
    );
  }

  /** Throws SaveFailed. */
  open<Options extends object, State extends object>(
    round: NewRound<Options>,
    deal: Step<State, LogEntry>,
  ): TableRecord<Options, State> {
    const unplayed = { state: null, winners: [], shelvedAt: null, ending: null };
    return this.advance<Options, State>(
      { ...round, ...unplayed, status: 'playing', private: true, createdAt: this.clock.now() },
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

  wake(ownsGuild: (guildId: string) => boolean): void {
    this.shards.push(ownsGuild);
    this.expiry.ask();
  }

  close(): void {
    this.expiry.close();
  }

  private save<Options extends object, State extends object>(
    before: TableRecord<Options, State>,
    change: Change<Options, State>,
    endsAs: EndReason | null,
  ): TableRecord<Options, State> {
    const { store } = this;
    const now = this.clock.now();
    const rules = gameOf(this.games, before).rules as Rules<Options, State>;
    const whole = endsAs ? ended(change, rules, endsAs, null, now) : change;
    const practice = before.origin && store.earnsPractice(before.origin);
    const { record, entries, credits } = settle(before, whole, rules, store, now, practice);
    store.save(record, entries, credits);
    return record;
  }

  /** One at a time, so that presses get through. */
  private async expireOverdue(): Promise<number> {
    for (const id of this.store.roundsDealtBefore(this.clock.now() - LIFE)) {
      await new Promise<void>((resolve) => this.clock.after(0, resolve));
      const record = this.expiry.closed ? null : this.store.find(id);
      if (record && !record.ending && this.shards.some((owns) => owns(record.guildId)))
        this.save(record, { record }, 'expired');
    }
    return HOUR;
  }
}
