// Goes through the ended games of two for missed wins. They aren't due for a day, so it works on the hour, and a
// thinker that rests isn't woken for each game.
import type { Services } from '../../discord/interactions/app.js';
import { handSize, PLAYS_PER_ROUND } from '../../games/snarkas/rules/round.js';
import type { SnarkasEntry } from '../../games/snarkas/rules/types.js';
import type { SnarkasRecord } from '../../games/snarkas/table/snarkas-table.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY, HOUR } from '../../lib/clock.js';
import { jobsFor } from '../../lib/job.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { isPerson, type TableRecord } from '../../tables/record.js';
import type { Running } from '../feature.js';
import type { Found, PlayedRound } from './analysis/missed.js';
import { MISSED_WINS, SEARCHES, type Search } from './lists.js';

export const COMES_BACK_AFTER = DAY;
/** Of the games that an upgrade or an import brings to a club, so many are searched: the latest. */
const PAST_GAMES = 200;
/** A game whose job fails so often is passed over. */
const TRIES = 3;

const OF_TWO = `guild_id = @guildId AND kind = 'snarkas' AND state IS NOT NULL AND json_array_length(seats) = 2`;
const POINT = 'guild_id AS guildId, ended_at AS endedAt, id AS gameId';

const searchJob = jobsFor<PlayedRound, Found[]>('features/puzzles/analysis/missed');

type Point = Omit<Search, 'games'>;

/** Begins a club's search anew, unless it has covered every game up to where it stands. */
export function reconcileSearch(store: StoreCore, guildId: string): void {
  const search = SEARCHES.get(store, { guildId });
  if (search && search.games === gamesUpTo(store, search)) return;
  const latest = `SELECT ${POINT} FROM games WHERE ${OF_TWO} AND ended_at IS NOT NULL ORDER BY ended_at DESC, id DESC`;
  const games = store.sql.rows<Point>(`${latest} LIMIT ${PAST_GAMES + 1}`, { guildId });
  const point = games[PAST_GAMES] ?? { guildId, endedAt: 0, gameId: '0' };
  if (games.length > 0) SEARCHES.put(store, { ...point, games: gamesUpTo(store, point) });
}

export function noteEnded(store: StoreCore, { guildId, kind, seats, state, ending }: TableRecord): void {
  if (kind !== 'snarkas' || seats.length !== 2 || !state || !ending) return;
  const search = SEARCHES.get(store, { guildId });
  if (!search || ending.at <= search.endedAt) reconcileSearch(store, guildId);
}

function gamesUpTo({ sql }: StoreCore, point: Point): number {
  const query = `SELECT count(*) FROM games WHERE ${OF_TWO} AND (ended_at, id) <= (@endedAt, @gameId)`;
  return sql.column<number>(query, point)[0] ?? 0;
}

function nextSearch(store: StoreCore, guildId: string): Search | null {
  const search = SEARCHES.get(store, { guildId });
  const query = `SELECT ${POINT} FROM games WHERE ${OF_TWO} AND (ended_at, id) > (@endedAt, @gameId) ORDER BY ended_at, id`;
  const point = search && store.sql.row<Point>(`${query} LIMIT 1`, search);
  return point ? { ...point, games: search.games + 1 } : null;
}

export class MissedWinFinder implements Running {
  private readonly task: BackgroundTask;
  /** Whether a pass is under way, or will come unasked. */
  private isPlanned = false;
  /** By game. */
  private readonly failures = new Map<string, number>();

  constructor(private readonly services: Services) {
    const { clock, work, log } = services;
    this.task = new BackgroundTask(clock, async () => {
      this.isPlanned = true;
      this.isPlanned = await work.track(this.searchAll()).catch((err: unknown) => {
        log.warn({ err }, 'Could not store the missed wins');
        return true;
      });
      return this.isPlanned ? this.untilNextHour() : null;
    });
  }

  wake(): void {
    this.task.ask();
  }

  changed(guildId: string): void {
    if (this.isPlanned || !nextSearch(this.services.store, guildId)) return;
    this.isPlanned = true;
    this.task.askAfter(this.untilNextHour());
  }

  close(): void {
    this.task.close();
  }

  private untilNextHour(): number {
    return HOUR - (this.services.clock.now() % HOUR);
  }

  /** Takes the games that ended before the last full hour began. Resolves to whether any others are waiting. */
  private async searchAll(): Promise<boolean> {
    const { store, clock } = this.services;
    const before = (Math.floor(clock.now() / HOUR) - 1) * HOUR;
    const clubs = (): string[] =>
      store.sql.column(
        `SELECT guild_id FROM puzzle_searches AS search WHERE EXISTS (SELECT 1 FROM games
           WHERE ${OF_TWO.replace('@guildId', 'search.guild_id')} AND (ended_at, id) > (search.ended_at, search.game_id))`,
      );
    for (const guildId of clubs()) {
      let next = nextSearch(store, guildId);
      while (next && next.endedAt < before && (await this.search(next))) next = nextSearch(store, guildId);
      if (this.task.closed) return false;
    }
    return clubs().length > 0;
  }

  /** False if the game must wait for the next pass. */
  private async search(next: Search): Promise<boolean> {
    const { store, log } = this.services;
    const { guildId, gameId, endedAt } = next;
    const erasureBegan = store.erasures.watch(guildId);
    const found = await this.missedIn(gameId).catch((err: unknown) => {
      log.warn({ err, gameId }, 'Could not search a game for missed wins');
      return null;
    });
    if (this.task.closed || erasureBegan() || store.erasures.underWay(guildId).length > 0) return false;
    if (!found && this.countFailure(gameId) < TRIES) return false;
    this.failures.delete(gameId);
    store.sql.write(() => {
      // A game that ended late may have set the search back meanwhile.
      if (nextSearch(store, guildId)?.gameId !== gameId) return;
      for (const it of found ?? []) {
        const missed = { guildId, gameId, dueAt: endedAt + COMES_BACK_AFTER, ...it };
        if (!MISSED_WINS.get(store, missed)) MISSED_WINS.put(store, missed);
      }
      SEARCHES.put(store, next);
    }, [guildId]);
    return true;
  }

  private countFailure(gameId: string): number {
    const count = (this.failures.get(gameId) ?? 0) + 1;
    this.failures.set(gameId, count);
    return count;
  }

  /** A job for each round, so that whoever needs the thinker waits for one at most. Null if one fails. */
  private async missedIn(gameId: string): Promise<Found[] | null> {
    const { store, thinker } = this.services;
    const { options, seats } = store.games.find(gameId) as SnarkasRecord;
    const userIds = seats.map((it) => (isPerson(it) && !isAnonymous(it.userId) ? it.userId : null));
    const log = store.games
      .log(gameId)
      .filter(({ type }) => type === 'round' || type === 'play') as SnarkasEntry[];
    const found: Found[] = [];
    for (const end of lastDealEnds(log)) {
      if (this.task.closed) return null;
      const more = await thinker.runWhenIdle(searchJob({ options, log: log.slice(0, end), userIds }));
      if (!more) return null;
      found.push(...more);
    }
    return found;
  }
}

/** Where each round that came as far as its last deal ends in the log. */
function lastDealEnds(log: readonly SnarkasEntry[]): number[] {
  const starts = log.flatMap(({ type }, index) => (type === 'round' ? index : []));
  return starts.flatMap((start, round) => {
    const end = starts[round + 1] ?? log.length;
    return end - start - 1 > PLAYS_PER_ROUND - 2 * handSize(2) ? end : [];
  });
}
