// What a change to a game comes to: its ending, its gems and its verdict. Nothing here stores or shows.
import {
  isPerson,
  isSolo,
  LOBBY_ONLY,
  type Credit,
  type EndReason,
  type TableEntry,
  type TableRecord,
} from './record.js';
import type { LogEntry, Rules } from './rules.js';
import type { TableStore } from './table-store.js';
import { isUnopposed, judge, type Judged } from './verdict.js';

/** The next record, with the log entries that are stored in the same transaction. */
export interface Change<Options, State> {
  readonly record: TableRecord<Options, State>;
  readonly entries?: readonly LogEntry[];
}

/** All that is stored for a change. */
export interface Settled<Options, State> extends Required<Change<Options, State>> {
  readonly credits: readonly Credit[];
}

/** Extends a change so that it also ends the game. For `played-out`, set `winners` in it first. */
export function ended<Options, State>(
  change: Change<Options, State>,
  rules: Rules<Options, State>,
  reason: EndReason,
  by: number | null,
  at: number,
): Change<Options, State> {
  const { state, seats } = change.record;
  const record: TableRecord<Options, State> = {
    ...change.record,
    status: reason === 'played-out' ? 'finished' : 'stopped',
    shelvedAt: null,
    awaitedSince: undefined,
    pick: undefined,
    ...LOBBY_ONLY,
    // An expired lobby can be opened again, for the same people. Any other has no game to follow it.
    ...(!state && (reason === 'expired' ? { guests: change.record.guests } : { queue: undefined })),
    ending: { reason, by, at, standings: state ? rules.standings(state, seats) : [] },
  };
  const stop: TableEntry[] = reason === 'played-out' ? [] : [{ type: 'stop', reason, seat: by, at }];
  return { record, entries: [...(change.entries ?? []), ...stop] };
}

/** Adds the gems that a change earns and, if it ends a game, the verdict. `practice` overrules the kind of gems. */
export function settle<Options extends object, State extends object>(
  before: TableRecord<Options, State>,
  { record, entries = [] }: Change<Options, State>,
  rules: Rules<Options, State>,
  store: Pick<TableStore, 'log' | 'credits' | 'isRepeat' | 'isDecisive'>,
  now: number,
  practice?: boolean,
): Settled<Options, State> {
  const { state, seats, ending } = record;
  if (!state) return { record, entries, credits: [] };
  let read: LogEntry[] | undefined;
  const log = (): LogEntry[] => (read ??= [...store.log(record.id), ...entries]);
  const tookPart = (seat: number): boolean => rules.tookPart(log(), seat);

  const judged = (credits: readonly Credit[]): Judged | null =>
    ending &&
    judge(record, ending, {
      log: log(),
      tookPart,
      isOut: (seat) => rules.isOut?.(state, seat) ?? false,
      cutShort: rules.wasCutShort?.(log()),
      credits: [...store.credits(record.id), ...credits],
      repeat: store.isRepeat(record),
      decisive: store.isDecisive(record),
    });

  // The gems go by who won, and the verdict then lists them.
  const winners = judged([])?.winners ?? [];
  const earnings = before.state
    ? rules.earnings({ before: before.state, state, seats, ends: ending !== null, winners, log })
    : [];
  const unopposed = earnings.length > 0 && (isSolo(record) || isUnopposed(record, tookPart));
  const credits = earnings.flatMap((earning): Credit | [] => {
    const person = seats[earning.seat];
    if (!isPerson(person)) return [];
    return {
      userId: person.userId,
      gems: earning.gems,
      reason: earning.reason,
      practice: practice ?? (earning.practice || unopposed),
      at: ending?.at ?? now,
    };
  });
  return { record: ending ? { ...record, ...judged(credits) } : record, entries, credits };
}
