import assert from 'node:assert/strict';
import { disagreementOf } from '../../src/features/tournaments/index.js';
import { TOURNAMENTS } from '../../src/features/tournaments/list.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { findGames } from '../../src/store/games/game-rows.js';
import type { Store } from '../../src/store/store.js';
import { gameOf } from '../../src/tables/game.js';
import { isOpen, isPerson, isSeated, seatOf, type TableRecord } from '../../src/tables/record.js';

/** Throws unless what is stored is consistent. Games that ended before `since` are taken as checked. */
export function checkStore(store: Store, since = 0): void {
  const games = findGames(store.sql, 'ended_at IS NULL OR ended_at >= ?', since);
  const claims = games
    .filter((game) => isOpen(game) && !game.private)
    .flatMap((game) => [
      ...(gameOf(store.modules.games, game).seating.onePerChannel
        ? [`the ${game.kind} table of ${game.channelId}`]
        : []),
      ...game.seats
        .filter(isPerson)
        .filter(({ userId }) => isSeated(game, userId))
        .map(({ userId }) => `the seat of ${userId} in ${game.channelId}`),
    ]);
  assert.deepEqual(claims, [...new Set(claims)]);
  for (const game of games) checkGame(store, game);
  for (const cup of TOURNAMENTS.where(store, 'ended_at IS NULL OR ended_at >= ?', since))
    assert.equal(
      disagreementOf(cup, (id) => store.games.find(id)),
      undefined,
    );
}

function checkGame(store: Store, game: TableRecord): void {
  const { id, kind, seats, status, ending } = game;
  const { rules, seating } = gameOf(store.modules.games, game);
  assert.ok(seats.length <= seating.max, `${id} has too many seats`);
  assert.equal(ending === null, isOpen(game), `${id} is ${status}`);
  assert.notEqual(ending?.reason, 'fault', `${id} ended in a fault`);
  assert.ok(!isOpen(game) || isSeated(game, game.hostId), `${id} has no host`);
  assert.ok(!game.wait || isOpen(game), `${id} has ended, and still waits`);
  assert.ok(!game.guests?.removed.some((it) => isSeated(game, it)), `${id} seats somebody who was removed`);
  if (status === 'finished' && game.verdict?.why !== 'called-off')
    assert.deepEqual(game.winners.length > 0, true, `${id} has no winner`);

  const log = store.games.log(id);
  // A replay refuses a log that loses or duplicates a card, or that has a play out of turn.
  // A flip is logged once it is shown, so only a game of Snap that is over must agree with its log.
  if (game.state && (kind !== 'snap' || rules.winners(game.state)))
    assert.deepEqual(rules.replay(game.options, seats.length, log), game.state);
  if (kind !== 'snap' && kind !== 'snarkas') return;

  const credits = store.sql.rows<{ userId: string; reason: string; gems: number }>(
    'SELECT user_id AS userId, reason, gems FROM gems WHERE game_id = ?',
    id,
  );
  for (const { userId, reason, gems } of credits)
    assert.equal(gems, owed(game, seatOf(game, userId), reason), `${id} credited ${userId} for ${reason}`);
}

function owed(game: TableRecord, seat: number | null, reason: string): number | undefined {
  if (seat === null || !game.state) return undefined;
  if (game.kind === 'snap') {
    const { players, result } = game.state as SnapState;
    if (reason === 'races') return players[seat]?.racesWon;
    return result?.winners.includes(seat) && result.cause !== 'walkover' ? 10 : undefined;
  }
  const state = game.state as SnarkasState;
  const side = state.sides.findIndex(({ seats }) => seats.includes(seat));
  return state.rounds[Number(reason.replace('round ', '')) - 1]?.scores[side]?.gems;
}
