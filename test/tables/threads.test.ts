import { PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/local-discord/message-parts.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const threadsOf = (world: World) => [...world.guild.channels.values()].filter((it) => it.thread);

describe.each(['snarkas', 'snap'])('/%s start thread:true', (kind) => {
  const line = `/${kind} start thread:true`;

  test('puts the lobby in a new thread, and answers with the way there', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const opened = await world.run(ana, line);
    const [thread] = threadsOf(world);
    expect(privateAnswer(opened)).toContain(`<#${thread!.id}>`);
    expect(textOf(world.table(thread))).toContain('**Ana** (host)');
    expect(world.sees(null)).toEqual([]);
    expect(privateAnswer(await world.run(ana, `/${kind} leave`))).toContain(`is in <#${thread!.id}>`);
  });

  test.each(['the bot lacks the permission', 'Discord refuses'])('uses the channel where %s', async (why) => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    if (why === 'Discord refuses')
      world.discord.fault = ({ route }) =>
        route.endsWith('/threads') ? { kind: 'error', status: 403, code: 50013 } : undefined;
    else world.guild.botPermissions &= ~Permission.CreatePublicThreads;
    expect(privateAnswer(await world.run(ana, line))).toBe(t('table.no-thread'));
    expect(threadsOf(world)).toEqual([]);
    expect(textOf(world.table())).toContain('**Ana** (host)');
  });

  test('in a thread, stays in it', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const thread = world.discord.addThread(world.channel, 'cards');
    const opened = await world.run(ana, line, thread);
    expect(world.table(thread)).toBe(opened.message);
    expect(threadsOf(world)).toEqual([thread]);
  });
});

test('hands in a thread ride on the presses made there', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  world.store.settings.change(world.guild.id, { alwaysThread: true });
  const opened = await world.run(ana, '/snarkas start');
  const [thread] = threadsOf(world);
  await world.press(ben, 'Join', thread);
  await world.press(ana, 'Start', thread);
  const game = new SnarkasGame(world, opened.id, [ana, ben], thread);
  await game.playUntil(() => game.state.turnNumber === 4);
  expect(game.plays.map(({ by }) => by).sort()).toEqual([ana.id, ana.id, ben.id, ben.id]);
  expect(world.sees(ana)).toEqual([opened.message]);
});

test('against the computer in a thread, My hand brings the first hand', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const opened = await world.run(ana, '/snarkas start thread:true computer:easy');
  expect(privateAnswer(opened)).toContain('Press **My hand** there.');
  expect(privateAnswer(await world.press(ana, 'My hand', threadsOf(world)[0]))).toContain('YOUR HAND');
});
