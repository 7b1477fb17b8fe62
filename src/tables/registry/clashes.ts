// Which tables can share a channel. A person has one live table there, and beside it one game against the
// computer. Some games have one table in a channel. Slow tables are in nobody's way, nor are games
// among people that are put away.
import { gameOf, type Game } from '../game.js';
import { isOutOfSight, isPerson, isSeated, isSolo, type TableRecord } from '../record.js';
import { isSlow } from '../slow/times.js';

/** A table that is open, or as it would be opened. */
export type Claimant = Pick<TableRecord, 'kind' | 'options' | 'status' | 'seats' | 'madePrivate'> &
  Partial<Pick<TableRecord, 'shelvedAt'>>;

function isAgainstComputer(table: Claimant): boolean {
  return table.status === 'playing' && isSolo(table);
}

function isPutAway({ shelvedAt = null }: Claimant): boolean {
  return shelvedAt !== null;
}

function isInNobodysWay(table: Claimant): boolean {
  return isSlow(table) || (isPutAway(table) && !isSolo(table));
}

/** Whether a seat at one table keeps its person from another in that channel. */
export function keepsFrom(own: Claimant, wanted: Claimant): boolean {
  if (isInNobodysWay(own) || isSlow(wanted)) return false;
  // Such a game makes way when one with people begins, so it goes only with waiting for one.
  if (isAgainstComputer(own)) return isAgainstComputer(wanted);
  return own.status === 'playing' || !isAgainstComputer(wanted);
}

/** Whether an open table keeps a new one out of its channel. */
export function keepsOut(other: Claimant, wanted: Claimant, games: readonly Game[]): boolean {
  return sharePeople(other, wanted) ? keepsFrom(other, wanted) : wantTheChannel(other, wanted, games);
}

/** Whether a game that is put away can't be brought back beside another table in its channel. */
export function keepsAway(other: Claimant, putAway: Claimant, games: readonly Game[]): boolean {
  const canShare = isSolo(putAway) && !gameOf(games, putAway).seating.onePerChannel;
  return !canShare && !isPutAway(other) && keepsOut(other, { ...putAway, shelvedAt: null }, games);
}

/** Whether a game against the computer must make way for one that begins in its channel. */
export function makesWay(other: Claimant, begun: Claimant, games: readonly Game[]): boolean {
  if (!isAgainstComputer(other) || isSlow(begun)) return false;
  return (sharePeople(other, begun) && !isSolo(begun)) || wantTheChannel(other, begun, games);
}

/** A person's tables in a channel, the one that they are likeliest to mean first. */
export function byUrgency(a: TableRecord, b: TableRecord): number {
  return urgencyOf(a) - urgencyOf(b);
}

function urgencyOf(table: TableRecord): number {
  if (table.shelvedAt !== null) return 4;
  if (table.status === 'lobby') return isSlow(table) ? 5 : 2;
  return isSlow(table) ? 3 : Number(isSolo(table));
}

/**
 * Those of some open tables that have to end for the others' sake. Only an import brings that about. A game that
 * something waits for stays, then one that has begun, then the later.
 */
export function clashing(
  open: readonly TableRecord[],
  games: readonly Game[],
  isDecisive: (record: TableRecord) => boolean,
): TableRecord[] {
  const weighed = open
    .map((record) => ({ record, weight: record.state ? 1 + Number(isDecisive(record)) : 0 }))
    .sort((a, b) => b.weight - a.weight || b.record.createdAt - a.record.createdAt);
  const taken = new Set<string>();
  return weighed.flatMap(({ record }) => {
    const claims = claimsOf(record, games).map((it) => `${record.channelId} ${it}`);
    if (claims.some((it) => taken.has(it))) return record;
    for (const claim of claims) taken.add(claim);
    return [];
  });
}

/** What no two open tables in a channel may both have. */
function claimsOf(table: Claimant, games: readonly Game[]): string[] {
  if (isInNobodysWay(table)) return [];
  const as = isAgainstComputer(table) ? 'alone' : 'in company';
  const holders = peopleAt(table);
  if (isPutAway(table) || isOutOfSight(table) || !gameOf(games, table).seating.onePerChannel)
    return holders.map((it) => `${it} ${as}`);
  const running = table.status === 'playing' ? [`${table.kind} running`] : [];
  return [...[...holders, table.kind].map((it) => `${it} ${as}`), ...running];
}

function wantTheChannel(a: Claimant, b: Claimant, games: readonly Game[]): boolean {
  const isOnePerChannel = a.kind === b.kind && gameOf(games, a).seating.onePerChannel === true;
  return isOnePerChannel && [a, b].every((it) => !isSlow(it) && !isPutAway(it) && !isOutOfSight(it));
}

function sharePeople(a: Claimant, b: Claimant): boolean {
  return peopleAt(b).some((userId) => isSeated(a, userId));
}

function peopleAt({ seats }: Claimant): string[] {
  return seats.filter(isPerson).flatMap(({ userId, presence }) => (presence === 'left' ? [] : userId));
}
