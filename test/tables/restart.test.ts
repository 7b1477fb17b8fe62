import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

async function underWay(plays: number) {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben], 'goal:150');
  await game.playUntil(() => game.state.turnNumber === plays);
  return { world, game, ana, ben };
}

test('the same messages go on, and the turn timer starts afresh', async () => {
  const { world, game, ana } = await underWay(3);
  await world.advance(50 * SECOND);
  const messages = [world.table(), game.handOf(ana)];
  await world.restart(5 * MINUTE);
  await world.advance(59 * SECOND);
  expect(game.plays).toHaveLength(3);
  await game.playUntil(() => game.state.turnNumber === 6);
  expect(game.plays.filter(({ by }) => by.startsWith('computer'))).toEqual([]);
  expect(world.sees(ana)).toEqual(messages);
});

test("a hand's printed deadline is the new one", async () => {
  const { world, game } = await underWay(3);
  await world.restart(5 * MINUTE);
  expect(textOf(game.turn!.hand)).toContain(`<t:${world.clock.now() / SECOND + 60}:R>`);
});

test('the table and the hands keep their card faces', async () => {
  const world = await openWorld({ cardFaces: true });
  const [ana, ben] = world.people('Ana', 'Ben');
  await SnarkasGame.start(world, [ana, ben]);
  await world.restart(MINUTE);
  expect(world.sees(ana).map((it) => /# <:\w+:\d+>/.test(textOf(it)))).toEqual([true, true]);
});

test('after hours down, with every token dead, the old menu plays and My hand brings the other hand', async () => {
  const { world, game } = await underWay(3);
  await world.restart(3 * HOUR);
  const next = game.people.find((it) => it !== game.turn!.member)!;
  await game.play();
  await world.advance(15 * SECOND);
  expect(world.sees(null).at(-1)!.pinged).toEqual([next.id]);
  await world.press(next, 'My hand');
  await game.playUntil(() => game.state.turnNumber === 8);
  expect(world.sees(null).filter((it) => buttonsOf(it).length > 0)).toEqual([world.table()]);
  expect(world.discord.traffic.byStatus[401]).toBeUndefined();
});

test('a score that could not be posted before the stop is posted after it, once', async () => {
  const { world, game } = await underWay(47);
  world.discord.fault = ({ route }) =>
    route.endsWith('/callback') ? undefined : { kind: 'error', status: 503 };
  await game.play();
  await world.stopBot();
  world.discord.fault = undefined;
  await world.startBot();
  await world.restart();
  expect(
    world
      .sees(null)
      .map((it) => /Round 1 score|round 2/.exec(textOf(it))?.[0])
      .sort(),
  ).toEqual(['Round 1 score', 'round 2']);
  expect(world.store.sql.rows('SELECT 1 FROM gems')).toHaveLength(2);
});

test('tables are shown again at a pace that Discord allows, and answer presses at once', async () => {
  const world = await openWorld();
  const hosts = range(80).map((index) => {
    const host = world.discord.addMember(world.guild, `P${index}`);
    return { host, opened: world.discord.run(host, world.discord.addChannel(world.guild), '/snap start') };
  });
  await world.settle();
  await world.stopBot();
  world.clock.advance(MINUTE);
  const { traffic } = world.discord;
  const before = traffic.requests;
  await world.startBot();
  const { host, opened } = hosts.at(-1)!;
  expect((await world.press(host, 'Add computer', opened.message)).state).toBe('answered');
  await world.advance(SECOND);
  expect(traffic.requests - before).toBeLessThan(30);
  await world.advance(MINUTE);
  expect(traffic.requests - before).toBeGreaterThanOrEqual(hosts.length);
  expect(traffic.byStatus[429]).toBeUndefined();
});

test('a table that is pressed after a restart is shown in place of the next one, not beside it', async () => {
  const world = await openWorld();
  const channels = range(6).map(() => world.discord.addChannel(world.guild));
  const [ana] = world.people('Ana');
  for (const channel of channels) await world.run(ana, '/snap start computer:easy', channel);
  await world.advance(5 * SECOND);
  await world.restart();
  const waiting = () => channels.filter((channel) => !world.withButton(null, 'Resume', channel));
  await world.advance(40);
  const pressed = waiting().at(-1);
  await world.press(ana, 'SNAP!', pressed);
  expect(waiting()).not.toContain(pressed);
  await world.advance(74);
  expect(waiting()).toHaveLength(4);
  await world.advance(SECOND);
  expect(waiting()).toEqual([]);
});
