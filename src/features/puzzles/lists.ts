import { z } from 'zod';
import { stampOf } from '../../lib/snowflake.js';
import { rowList } from '../../store/lists/declare.js';
import { clubId, discordId, time } from '../../store/lists/fields.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { POINTS, type Progress } from './progress.js';

const count = z.int().min(0);

/** A row for each member who has picked a card in a shipped puzzle. */
export const SOLVERS = rowList({
  name: 'solvers',
  fields: {
    guildId: clubId,
    userId: discordId,
    points: count.max(POINTS.most),
    run: count,
    bestRun: count,
    tried: z.base64(),
    begun: z.string().regex(/^(\d+:\d:[\dAJZ*]*( |$))*$/, 'expected tries like "12:0:7 40:1:"'),
    since: time,
    changedAt: time,
  },
  key: ['guildId', 'userId'],
  owner: 'userId',
  version: 'changedAt',
  beganAt: (_, { since }: { since: number }) => since,
});

/** Throws SaveFailed. */
export function saveProgress(
  store: StoreCore,
  who: { readonly guildId: string; readonly userId: string },
  progress: Progress,
  now: number,
): void {
  const { since = now, changedAt = 0 } = SOLVERS.get(store, who) ?? {};
  SOLVERS.put(store, { ...progress, ...who, since, changedAt: Math.max(now, changedAt + 1) });
}

export interface MissedWin {
  readonly guildId: string;
  readonly userId: string;
  readonly gameId: string;
  /** How many plays the game had had. */
  readonly turn: number;
  /** Empty once it is solved. The row stays, so that neither an older export nor a second search brings it back. */
  readonly puzzle: string;
  readonly dueAt: number;
}

export const MISSED_WINS = rowList({
  name: 'missed_wins',
  fields: {
    guildId: clubId,
    userId: discordId,
    gameId: discordId,
    turn: count,
    puzzle: z.string(),
    dueAt: time,
  },
  key: ['guildId', 'userId', 'gameId', 'turn'],
  owner: 'userId',
  beganAt: (_, { gameId }: MissedWin) => stampOf(gameId),
  merge: (inFile, stored) => ({
    ...stored,
    puzzle: inFile.puzzle && stored.puzzle,
    dueAt: Math.max(inFile.dueAt, stored.dueAt),
  }),
});

/** How far a club's games have been searched for missed wins, in the order in which they ended. */
export interface Search {
  readonly guildId: string;
  readonly endedAt: number;
  readonly gameId: string;
  /** How many games that covers. If there turn out to be more, an import has brought some. */
  readonly games: number;
}

export const SEARCHES = rowList({
  name: 'puzzle_searches',
  fields: { guildId: clubId, endedAt: z.number().min(0), gameId: discordId, games: count },
  key: ['guildId'],
});
