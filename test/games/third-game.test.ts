import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { menusOf, textOf } from '../../src/local-discord/message-parts.js';
import { openStore } from '../../src/store/store.js';
import { sourceFiles } from '../source-files.js';
import { Server } from '../features/standings/server.js';
import { openWorld } from '../support/open-world.js';
import { dump, exportOf, importText } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';
import { higher, HigherTable } from './higher/index.js';

const games = [...GAMES, higher];

test('a game that is only added to the list is played, stored, ranked and moved like the others', async () => {
  const world = await openWorld({ games });
  const server = new Server(world);
  const { ana, ben, channel } = server;
  await world.settle();
  expect(await server.read(ana, '/help')).toContain('Higher · 2 to 3 players');
  expect(await server.read(ana, '/higher rules')).toContain('Beat the card before');
  const settings = await server.run(ana, '/settings');
  await world.press(ana, 'Higher', settings);
  await server.choose(ana, settings, 'settings-set:cards', '9');
  await server.choose(ana, settings, 'settings-set:turn_seconds', '30');
  expect(world.store.settings.get(server.guild.id)).toMatchObject({ snarkas: { turn_seconds: 60 } });

  const opened = await world.startGame([ana, ben], '/higher start', channel);
  const game = new SnarkasGame(world, opened.id, [ana, ben], channel);
  expect(game.record.options).toEqual({ cards: 9, turn_seconds: 30 });
  await game.playUntil(() => game.plays.length === 3);
  await world.restart();
  await world.advance(35 * SECOND);
  expect(game.plays.at(-1)!.by).toBe('computer:normal');
  await game.playUntil();
  expect(server.ending()).toContain('Highest: ');

  const [points] = (game.record.state as { points: number[] }).points;
  expect(await server.read(ana, '/gems')).toMatch(
    new RegExp(`Higher · rating .*\n1 game · .* · ${points}💎\nDeals seen: 1`),
  );
  expect(await server.read(ana, '/leaderboard game:higher')).toContain(`Ana (you) · ${points}💎`);
  expect(await server.read(ana, '/leaderboard')).toContain('All games');
  const replays = await server.run(ben, '/replay');
  await world.choose(ben, replays, opened.id);
  expect(textOf(replays)).toBe('Higher took 18 plays');

  const copy = openStore(`${scratch()}/copy.db`, world.modules);
  onTestFinished(() => copy.close());
  importText(copy, exportOf(world.store));
  expect(dump(copy)).toEqual(dump(world.store));
});

test('a computer player that throws is asked again, and faults far apart never add up', async () => {
  const world = await openWorld({ games }, { errors: true });
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/higher start computer:easy');
  const game = new SnarkasGame(world, opened.id, [ana]);
  const choose = vi.spyOn(HigherTable.prototype as never as { choosePlay(): Promise<string> }, 'choosePlay');
  onTestFinished(() => choose.mockRestore());
  for (let fault = 0; fault < 4; fault++) {
    choose.mockRejectedValueOnce(new Error('Broken'));
    await game.play();
    await world.advance(5 * MINUTE);
  }
  expect([game.plays.length, world.errors.length, game.record.status]).toEqual([8, 4, 'playing']);

  choose.mockRejectedValue(new Error('Broken for good'));
  await game.play();
  await world.advance(MINUTE);
  expect(game.record.ending?.reason).toBe('fault');
  expect(menusOf(world.sees(ana).at(-1)!)).toEqual([]);
});

test('no shared file names the kind of a game', () => {
  const kinds = new RegExp(`['"\`](${GAMES.map(({ kind }) => kind).join('|')})['"\`]`);
  const shared = sourceFiles().filter(
    (file) => !file.endsWith('.d.ts') && !/^src\/(games|features|playground\/page)\//.test(file),
  );
  expect(shared.length).toBeGreaterThan(100);
  expect(shared.filter((file) => kinds.test(readFileSync(packageFile(file), 'utf8')))).toEqual([]);
});
