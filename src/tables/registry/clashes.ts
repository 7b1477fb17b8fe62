import { gameOf, type Game } from '../game.js';
import { isPerson, type TableRecord } from '../record.js';

/**
 * Those of some open tables that have to end for the others' sake, since a person has one seat in a channel and some
 * games have one table. Only an import brings that about. A game that something waits for stays, then one that has
 * begun, then the later.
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
    const seated = record.seats.filter(isPerson).filter(({ presence }) => presence !== 'left');
    const claims = [
      ...seated.map(({ userId }) => userId),
      ...(gameOf(games, record).seating.onePerChannel ? [record.kind] : []),
    ].map((it) => `${record.channelId} ${it}`);
    if (claims.some((it) => taken.has(it))) return record;
    for (const claim of claims) taken.add(claim);
    return [];
  });
}
