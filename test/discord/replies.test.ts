import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { pushTextOf } from '../../src/local-discord/message-rules.js';
import { MEMBER_PERMISSIONS, type Message } from '../../src/local-discord/model.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { dangles } from './dangles.js';

function watchPosts(world: World): Message[] {
  const posts: Message[] = [];
  world.discord.on('message', (it, change) => change === 'created' && !it.author && posts.push(it));
  return posts;
}

test.each([
  ['its usual permissions', MEMBER_PERMISSIONS],
  ['no permission at all', 0n],
])('with %s, nothing in a chatty game hangs on what its reader cannot see', async (_, permissions) => {
  const world = await openWorld();
  world.channel.botPermissions = permissions;
  const posts = watchPosts(world);
  const people = world.people('Ana', 'Ben');
  const opened = await world.run(people[0], '/snarkas start goal:150');
  await world.press(people[1], 'Join');
  world.discord.chat(people[1], world.channel, 'ready');
  await world.press(people[0], 'Start');
  const game = new SnarkasGame(world, opened.id, people);
  while (game.state.rounds.length === 0) {
    world.discord.chat(people[0], world.channel, 'hm');
    if (game.state.turnNumber === 20) await world.restart();
    if (game.state.turnNumber === 30) await world.advance(15 * SECOND);
    await game.play();
    expect(posts.filter((it) => !it.deleted && dangles(it)).map(textOf)).toEqual([]);
  }
  game.expectShown();

  const shared = posts.filter((it) => !it.onlyFor && it !== opened.message);
  expect(shared.length).toBeGreaterThan(5);
  expect(shared.filter((it) => it.repliesTo)).toEqual(permissions ? [] : shared);
  expect(world.sees(null).filter((it) => buttonsOf(it).length > 0)).toEqual([world.table()]);
  // Only the ping notifies anybody, and it has words to do it with.
  expect(shared.flatMap((it) => pushTextOf(it) ?? [])).toEqual([
    expect.stringMatching(/^<@\d+> it’s your turn/),
  ]);
});

test('a score whose answer is lost is not posted twice, across a restart too', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'), 'goal:150');
  world.discord.fault = ({ method, body }) =>
    method === 'POST' && JSON.stringify(body).includes('Round 1 score')
      ? { kind: 'reset', when: 'after' }
      : undefined;
  await game.playUntil(() => game.state.rounds.length === 1);
  await world.advance(20 * SECOND);
  world.discord.fault = undefined;
  await world.restart(MINUTE);
  await world.advance(5 * SECOND);
  expect(world.sees(null).filter((it) => textOf(it).includes('Round 1 score'))).toHaveLength(1);
});

test('a turn that starts afresh after a restart is pinged again', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  await world.advance(15 * SECOND);
  await world.restart(5 * SECOND);
  await world.advance(16 * SECOND);
  expect(world.sees(null).flatMap((it) => it.pinged)).toEqual([game.turn!.member.id]);
});

test('without Attach Files an ending goes as text, and is not refused first', async () => {
  const world = await openWorld();
  world.guild.botPermissions &= ~Permission.AttachFiles;
  const game = await SnarkasGame.start(world, world.people('Ana'), 'computer:easy');
  await game.playUntil(() => game.state.rounds.length === 1);
  const score = world.sees(null).find((it) => /score|🏆/.test(textOf(it)));
  expect(score).toMatchObject({ attachments: [], repliesTo: null });
  expect(world.discord.traffic.byStatus[403]).toBeUndefined();
});
