import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startSeason } from '../../src/features/standings/sql/seasons.js';
import { snap } from '../../src/games/snap/rules/game.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { expectNoFault } from '../support/open-world.js';
import { dump, exportOf, importText, newStore } from '../support/sample-games.js';
import { SnarkasGame } from '../support/snarkas.js';
import { World } from '../support/world.js';

/** Two people at Snap, who both call every match, the first sooner. */
async function startSnap(world: World, [ana, ben]: [Member, Member], options: string) {
  const channel = world.discord.addChannel(world.guild);
  const opened = await world.run(ana, `/snap start deck:short pace:fast ${options}`, channel);
  await world.press(ben, 'Join', channel);
  await world.press(ana, 'Start', channel);
  const record = () => world.game(opened);
  const state = () => record().state as SnapState;
  const races = () => state().players[0]!.racesWon;
  async function playUntil(done: () => unknown) {
    const isOver = () => done() || record().ending;
    while (!isOver()) {
      expect(await world.advance(MINUTE, () => isOver() || snap.view(state(), null).rightCalls.length)).toBe(
        true,
      );
      if (isOver()) return;
      await world.advance(0.4 * SECOND);
      const call = state().match?.calls[0] === 'pool' ? 'SNAP POOL!' : 'SNAP!';
      await world.press(ana, call, channel);
      await world.advance(0.1 * SECOND);
      await world.press(ben, call, channel);
      await world.advance(SECOND);
    }
  }
  return { channel, record, races, playUntil };
}

test('a server that was played on moves to another database, and plays on there', async () => {
  const world = await World.start();
  onTestFinished(() => world.close());
  const people = world.people('Ana', 'Ben');
  const [ana, ben] = people;

  await (await SnarkasGame.start(world, people)).skip();
  const finishedSnap = await startSnap(world, people, 'minutes:1');
  await finishedSnap.playUntil(() => finishedSnap.races() === 1);
  await world.advance(4 * SECOND);
  await world.press(ben, 'SNAP!', finishedSnap.channel);
  await finishedSnap.playUntil(() => false);
  startSeason(world.store, world.guild.id, world.clock.now());
  world.store.settings.change(world.guild.id, { snarkas: { turn_seconds: 600 }, practiceCounts: true });
  await (await SnarkasGame.start(world, people)).play();
  await world.run(ana, '/snarkas stop');
  const liveSnap = await startSnap(world, people, 'variant:slapjack');
  await liveSnap.playUntil(() => liveSnap.races() === 1);
  const liveSnarkas = await SnarkasGame.start(world, people);
  await liveSnarkas.playUntil(() => liveSnarkas.state.turnNumber === 44);
  const lobby = await world.run(ben, '/snap start', world.discord.addChannel(world.guild));

  const standings = async () => {
    const lines = ['/gems', '/leaderboard', '/replay'];
    const texts = [];
    for (const line of lines) texts.push(textOf((await world.run(ana, line)).message));
    return texts;
  };
  const before = await standings();
  expect(before[0]).toMatch(/rating/i);
  await world.stopBot();
  const source = newStore(world.databasePath);
  const text = exportOf(source);
  const rows: Record<string, unknown> = { ...dump(source), placements: expect.anything() };
  source.close();

  const { games, gems, seasons } = JSON.parse(text);
  expect(games.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'snarkas finished',
    'snap finished',
    'snarkas stopped',
    'snap playing',
    'snarkas playing',
    'snap lobby',
  ]);
  expect(games[1]!.log.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['race', 'false-call', 'end']),
  );
  expect(text).not.toMatch(/token/i);

  // With only the fields that a file must have, and the verdicts, the figures come out the same.
  const plain = newStore();
  const pick = (keys: string) => (item: Record<string, unknown>) =>
    Object.fromEntries(keys.split(' ').map((key) => [key, item[key]]));
  importText(
    plain,
    JSON.stringify({
      format: 1,
      games: games.map(pick('id guildId channelId kind options status seats winners log ending verdict')),
      gems: gems.map(pick('gameId guildId userId gems reason at')),
      seasons,
    }),
  );
  for (const table of ['gems', 'log', 'packed_logs', 'results', 'tallies'])
    expect(dump(plain)[table], table).toEqual(rows[table]);

  rmSync(world.databasePath);
  const target = newStore(world.databasePath);
  importText(target, text);
  expect(dump(target)).toEqual(rows);
  target.close();
  await world.startBot();
  expect(await standings()).toEqual(before);

  for (const person of people) await world.press(person, 'My hand', world.table());
  await liveSnarkas.playUntil(() => liveSnarkas.state.rounds.length === 1);
  await world.press(ana, 'Join', lobby.message);
  expect(world.game(lobby).seats).toHaveLength(2);
  await world.press(ben, 'Resume', liveSnap.channel);
  await liveSnap.playUntil(() => liveSnap.races() === 2);
  expect([liveSnarkas.state.rounds.length, liveSnap.races()]).toEqual([1, 2]);
  expectNoFault(world);

  // The log of a game that was moved and restarted still replays.
  expect(importText(plain, exportOf(world.store))).toMatchObject({ advancedGames: 2, divergedGames: [] });
});
