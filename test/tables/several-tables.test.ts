// One person, and several tables in one channel.
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { checkStore } from '../support/invariants.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

const idsOn = (message: Message) => buttonsOf(message).map(({ custom_id }) => custom_id);
const isHandOf = (message: Message | undefined, { id }: { id: string }) =>
  !!message && menusOf(message).some(({ custom_id }) => custom_id.startsWith(`play:${id}:`));
const pressId = (world: World, member: Member, message: Message, id: string) =>
  world.settled(world.discord.forge(member, message, id));

describe('a slow table', () => {
  test('keeps nobody from a lobby, a live game, the computer or another slow one, nor they from it', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const first = await SnarkasGame.start(world, [ana, ben], 'turn_hours:24');
    const lobby = await world.run(cy, '/snarkas start');
    expect(textOf((await world.run(ana, '/games')).message)).toContain('Open lobbies');
    const solo = await world.run(ben, '/snarkas start computer:easy');
    await world.press(ana, 'Join', lobby.message);
    await world.press(cy, 'Start', lobby.message);
    const second = await SnarkasGame.start(world, [ben, ana], 'turn_hours:24');
    expect([first, lobby, solo, second].map((it) => world.game(it).status)).toEqual(Array(4).fill('playing'));
    expect(world.game(solo).shelvedAt).toBeNull();
    expect(privateAnswer(await world.run(ana, '/snarkas start computer:easy'))).toContain('You already have');
    expect(isHandOf((await world.run(ana, '/snarkas hand')).message, lobby)).toBe(true);
    checkStore(world.store);
  });

  test.each([
    ['hand', 'hand'],
    ['leave', 'quit'],
    ['stop', 'stop'],
  ])('beside another, `%s` asks which, and touches only that one', async (command, press) => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const withBen = await SnarkasGame.start(world, [ana, ben], 'turn_hours:24');
    await world.advance(MINUTE);
    const withCy = await SnarkasGame.start(world, [ana, cy], 'turn_hours:24');
    const before = [withBen.record.seats, withCy.record.seats];
    const { message } = await world.run(ana, `/snarkas ${command}`);
    expect(textOf(message)).toMatch(/Which one[^]*With Ben[^]*With Cy/);
    expect(idsOn(message).slice(0, 2)).toEqual([withBen, withCy].map(({ id }) => `${press}:${id}`));
    expect([withBen.record.seats, withCy.record.seats]).toEqual(before);

    const answer = (await pressId(world, ana, message, `${press}:${withCy.id}`)).message;
    if (command === 'hand') {
      expect(isHandOf(answer, withCy)).toBe(true);
      expect(textOf(answer)).toContain(`slow game of <t:${Math.floor(withCy.record.createdAt / SECOND)}:f>`);
    } else if (command === 'leave') {
      expect(textOf(answer)).toContain('With Cy');
      await world.press(ana, 'Yes, leave', answer);
      expect(withCy.record.seats[0]).toMatchObject({ presence: 'left' });
      await pressId(world, ana, answer, `hand:${withCy.id}`);
      expect(withCy.record.seats[0]).toMatchObject({ presence: 'here' });
    } else expect(withCy.record.status).toBe('stopped');
    expect(withBen.record).toMatchObject({ status: 'playing', seats: before[0] });
  });
});

describe('somebody who waits', () => {
  test.each([
    ['in a lobby', '/snarkas start'],
    ['on a challenge', '/snarkas start opponent:@Ben'],
  ])('%s plays the computer, is brought to the game, and takes the other up again', async (_, line) => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const lobby = await world.run(ana, line);
    const solo = new SnarkasGame(world, (await world.run(ana, '/snarkas start computer:easy')).id, [ana]);
    expect(privateAnswer(await world.run(ana, '/snarkas start computer:easy'))).toContain('You already have');
    await solo.play();
    const played = solo.plays.length;

    if (line.includes('opponent')) await world.press(ben, 'Accept');
    else
      for (const [member, label] of [
        [ben, 'Join'],
        [ana, 'Start'],
      ] as const)
        await world.press(member, label, lobby.message);
    await world.advance(10 * SECOND);
    expect([solo.record.shelvedAt === null, solo.plays.length]).toEqual([false, played]);
    expect(isHandOf(world.sees(ana).at(-1), lobby)).toBe(true);
    const aside = world.sees(ana).find((it) => textOf(it).includes('Your game with people has begun'))!;

    await world
      .run(ana, '/snarkas stop')
      .then(({ message }) => pressId(world, ana, message, `stop:${lobby.id}`));
    await world.press(ana, 'My hand', aside);
    await solo.play();
    expect([world.game(lobby).status, solo.record.shelvedAt]).toEqual(['stopped', null]);
    expect(solo.plays.length).toBeGreaterThan(played + 1);
    checkStore(world.store);
  });

  test('for Snap plays it against the computer, which ends with no loss when the game begins', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const lobby = await world.run(ana, '/snap start');
    expect(privateAnswer(await world.run(cy, '/snap start computer:easy'))).toContain('Press **Join**');
    const solo = await world.run(ana, '/snap start computer:easy');
    await world.advance(20 * SECOND);
    await world.press(ben, 'Join', lobby.message);
    checkStore(world.store);
    await world.press(ana, 'Start', lobby.message);
    await world.advance(5 * SECOND);
    expect(world.game(solo).verdict).toMatchObject({ findings: [{ result: null }, { result: null }] });
    expect(world.sees(null).map(textOf).join()).toContain('It doesn’t count as a loss');
    expect(idsOn(world.sees(ana).at(-1)!)).toContain(`rules:${lobby.id}`);
    checkStore(world.store);
  });

  test('can’t turn the lobby into a second game against the computer', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    await world.run(ana, '/snarkas start computer:easy');
    const { message } = await world.run(ana, '/snarkas start');
    await world.press(ana, 'Add computer', message);
    expect(privateAnswer(await world.press(ana, 'Start', message))).toContain('already have a game against');
  });
});
