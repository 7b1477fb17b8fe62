import { expect, test, vi } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { isPerson } from '../../src/tables/record.js';
import { concede } from '../support/controls.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

test('beside 220 slow games of other people, no reply loads more than a menu holds', async () => {
  const world = await openWorld();
  const { games, sql } = world.store;
  const model = await SnarkasGame.start(world, world.people('Cy', 'Di'), 'turn_hours:24');
  const lobby = await world.run(world.people('Ed')[0], '/snarkas start turn_hours:24');
  await world.advance(10 * SECOND);
  let copies = 0;
  const addCopies = (count: number): void => {
    for (const record of range(count).flatMap(() => [model.record, world.game(lobby)])) {
      const id = String(1000 + copies++);
      const seats = record.seats.filter(isPerson).map((it, seat) => ({ ...it, userId: `${id}${seat}` }));
      games.save({ ...record, id, seats, hostId: `${id}0` }, [], []);
    }
  };

  const rows = vi.spyOn(sql, 'rows');
  const loadsOf = async (deed: () => Promise<unknown>): Promise<number> => {
    rows.mockClear();
    await deed();
    const read = rows.mock.results.flatMap(({ value }) => value as { id?: string; seats?: string }[]);
    return new Set(read.filter((it) => it.seats && Number(it.id) < 10_000).map(({ id }) => id)).size;
  };
  const tour = async (): Promise<Record<string, number>> => {
    const [ana, ben] = world.people('Ana', 'Ben');
    const loads: Record<string, number> = {};
    const note = async (name: string, deed: () => Promise<unknown>) => (loads[name] = await loadsOf(deed));
    await note('start', () => world.startGame([ana, ben], '/snarkas start turn_hours:24', world.channel));
    await world.advance(10 * SECOND);
    for (const line of ['/gems', '/games', '/snarkas hand']) await note(line, () => world.run(ana, line));
    expect(textOf((await world.run(ana, '/games')).message)).toContain('Ben');
    await note('concede', () => concede(world, ana, '/snarkas stop'));
    await world.advance(10 * SECOND);
    await note('Rematch', () => world.press(ben, 'Rematch'));
    const { message } = await world.run(ana, '/forget-me');
    await note('erase', () => world.press(ana, 'Yes, erase my data', message));
    await world.advance(10 * SECOND);
    return loads;
  };

  addCopies(110);
  const loads = await tour();
  expect(Object.entries(loads).filter(([, count]) => count > 25)).toEqual([]);
  expect([loads['/gems'], loads.erase, loads['/games']]).toEqual([0, 0, 25]);
});
