// Who is erased, and who is not, when copies of the data from different times meet.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { playerId } from '../../src/tables/record.js';
import { concede } from '../support/controls.js';
import { forgetMe } from '../support/host.js';
import { checkStore } from '../support/invariants.js';
import { exportOf } from '../support/sample-games.js';
import { SnarkasGame } from '../support/snarkas.js';
import { club } from './club.js';

describe('a restore', () => {
  test('erases again whoever the database knew to be erased, and says so', async () => {
    const { world, host, ana, ben, cy, di, play, isNamed } = await club();
    await play(ana, ben);
    // No game of the backup has these two.
    world.store.preferences.change(world.guild.id, cy.id, { pingAtOnce: true });
    const lobby = await world.run(ben, '/snarkas start');
    await world.press(di, 'Join', lobby.message);
    const backup = host.backup();
    await concede(world, ben, '/snarkas stop');
    await play(cy, di);
    for (const member of [ana, cy, di]) await forgetMe(world, member);

    for (let times = 0; times < 2; times++) {
      const said = await host.restore(backup);
      await world.store.sql.flushJournal();
      for (const member of [ana, cy, di]) {
        expect(said).toContain(`Erased user ${member.id}`);
        expect([isNamed(member), readFileSync(world.databasePath).includes(member.id)]).toEqual([
          false,
          false,
        ]);
      }
      expect(world.game(lobby).seats.map(playerId)).toEqual([ben.id]);
    }
    checkStore(world.store);
  });

  test('knows of erasures from before they were recorded, by their seats', async () => {
    const { world, host, ana, ben, play, isNamed } = await club();
    const id = await play(ana, ben);
    const backup = host.backup();
    await forgetMe(world, ana);
    world.store.sql.run('DELETE FROM erased');
    expect(await host.restore(backup)).toContain(`has their place anonymous in its games (${id})`);
    expect([isNamed(ana), isNamed(ben)]).toEqual([false, true]);
  });

  test('of a backup from after their return erases nobody, and one from before a second erasure does', async () => {
    const { world, host, ana, ben, play, isNamed } = await club();
    await play(ana, ben);
    await forgetMe(world, ana);
    await play(ana, ben);
    const backup = host.backup();
    expect(await host.restore(backup)).not.toContain('Erased');
    expect(isNamed(ana)).toBe(true);
    await forgetMe(world, ana);
    await host.restore(backup);
    expect(isNamed(ana)).toBe(false);
  });

  test('frees their seat in a game that was running, by the game’s own rules', async () => {
    const { world, host, ana, ben } = await club();
    const game = await SnarkasGame.start(world, [ana, ben]);
    const backup = host.backup();
    await forgetMe(world, ana);
    const { seats, status } = game.record;
    await host.restore(backup);
    expect(game.record).toMatchObject({ seats, status });
  });
});

test('a person’s copy, in which all others are anonymous, is refused and erases none of them', async () => {
  const { world, host, ana, ben, play } = await club();
  await play(ana, ben);
  const [copy, before] = [exportOf(world.store, undefined, ana.id), host.export()];
  await expect(host.import(copy)).rejects.toThrow('made with --user');
  await world.startBot();
  expect(host.export()).toBe(before);
});

test('an old export brings nobody back to a database that shares no game with it', async () => {
  const { world, host, ana, ben, play, isNamed } = await club();
  const backup = host.backup();
  await play(ana, ben);
  const text = host.export();
  await host.restore(backup);
  await forgetMe(world, ana);
  expect(await host.import(text)).toContain('1 added');
  expect([isNamed(ana), isNamed(ben)]).toEqual([false, true]);
});
