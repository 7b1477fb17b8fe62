import { expect } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { openWorld } from '../../support/open-world.js';
import { SnapGame } from '../../support/snap.js';
import type { World, WorldOptions } from '../../support/world.js';
import { NAMES } from './rig.js';

/** A started game in a world of its own. */
export async function dealt(
  players: number,
  options: string,
  worldOptions: WorldOptions = {},
): Promise<{ world: World; game: SnapGame }> {
  const world = await openWorld(worldOptions);
  return { world, game: await SnapGame.start(world, world.people(...NAMES.slice(0, players)), options) };
}

export function expectLogToReplay(world: World, { id, record, state }: SnapGame): void {
  const replayed = snap.replay(record.options, record.seats.length, world.store.games.log(id));
  const { players, pile, buried, pool, result } = state;
  expect(replayed).toMatchObject({ players, pile, buried, pool, result });
}

/** The game's lines in the gem ledger, like "Ana races 3". */
export function ledger(world: World, { id, people }: SnapGame): string[] {
  return world.store.sql
    .rows<{ user_id: string; reason: string; gems: number }>('SELECT * FROM gems WHERE game_id = ?', id)
    .map((row) => `${people.find((it) => it.id === row.user_id)?.name} ${row.reason} ${row.gems}`)
    .sort();
}
