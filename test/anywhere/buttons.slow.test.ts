import { expect, test } from 'vitest';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import { idFor, optionsPageOf } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { screensOf } from '../support/phone.js';
import { PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Friend } from './friend.js';

/** Each is free to press, and answers privately. */
const DOORS = ['play-menu', 'rules', 'duel-rules', 'board:open'];
/** A new game, a challenge, a duel, the daily deal, puzzles, reviews, replays, and the pages about oneself. */
const EVERYTHING = [
  'open',
  'practice',
  'open-against',
  'duel-pick',
  'daily',
  'puzzle',
  'review',
  'replay-step',
  'profile',
  'achievements',
  'board',
  'records',
  'preference',
  'help',
  'forget',
  'forget-everywhere',
];

const labelsOn = (message: Message) => buttonsOf(message).map(({ label }) => label);

test.each(PLACES)(
  'in a %s, every public message leads a friend to everything, by buttons',
  async (place) => {
    const world = await openWorld({ dailyDeal: DAILY_DEAL });
    const screens = screensOf(world);
    const friend = new Friend(world, place);
    const shut: string[] = [];
    const ending = await friend.visit(async (name, message) => {
      const door = DOORS.find((it) => idFor(message, it));
      if (!door) return shut.push(name);
      for (const member of [friend.ben, friend.cy]) {
        const answer = await friend.follow(
          message,
          door === 'play-menu' ? [door] : [door, 'play-menu'],
          member,
        );
        expect(labelsOn(answer), name).toEqual(expect.arrayContaining(['Snarkas', 'Snap', 'Help']));
      }
    });
    expect(shut).toEqual([]);

    const offered = [...(await friend.explore(await friend.follow(ending, ['play-menu'])))];
    expect(EVERYTHING.filter((handler) => !offered.some((it) => it.split(':')[0] === handler))).toEqual([]);
    expect(offered.filter((it) => /^(notify|cup|settings|moderate)/.test(it))).toEqual([]);
    const stranding = screens.filter((it) => textOf(it).includes('`/') && !idFor(it, 'play-menu'));
    expect(stranding.map(textOf)).toEqual([]);
    expect(screens.flatMap(labelsOn)).not.toContain('Play over days');

    await friend.follow(ending, ['play-menu', 'help', 'help::overview:0:privacy', 'forget-me', 'forget:yes']);
    expect(world.store.members.nameOf(friend.clubId, friend.ben.id)).toBeNull();
    expect(world.discord.traffic.refused).toEqual([]);
  },
  60_000,
);

test('a friend finds his game in the menu, and leaves it from its rules, which offer him no other', async () => {
  const world = await openWorld();
  const friend = new Friend(world, 'group');
  const { ana, ben, cy, channel } = friend;
  const game = await SnarkasGame.start(world, [ana, ben], '', channel);
  const table = world.table(channel);
  const offers = async (member = ben) => labelsOn(await friend.follow(table, ['rules'], member)).slice(0, 2);
  expect(await offers(ana)).toEqual(['Leave the game', 'Stop it']);
  expect(await offers(ben)).toEqual(['Leave the game', 'All help']);
  expect(await offers(cy)).toContain('Practice game');
  expect(textOf(await friend.follow(table, ['rules', 'play-menu']))).toContain('With Ana');

  const answer = await friend.follow(table, ['rules', 'quit']);
  if (idFor(answer, 'quit')) await friend.follow(answer, ['quit']);
  expect(game.record.seats[1]).toMatchObject({ userId: ben.id, presence: 'left' });
});

test('a challenge by menu is played in the chosen way, and is never to oneself', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const { message } = await world.run(ana, '/play');
  await world.press(ana, 'Snarkas', message);
  await world.choose(ana, message, 'slow');
  await world.press(ana, 'Challenge', message);
  expect(textOf((await world.choose(ana, message, ana.id)).message)).toContain('challenge yourself');
  expect(world.game(await world.choose(ana, message, ben.id))).toMatchObject({
    hostId: ana.id,
    opponentId: ben.id,
    options: { turn_hours: 24 },
  });
});

test.each([
  ['group', []],
  ['strange-server', ['/settings', '/moderate']],
] as const)('in a %s, help and the game pages offer only what works there', async (place, others) => {
  const world = await openWorld();
  const { ana, channel } = new Friend(world, place);
  const { message } = await world.run(ana, '/help', channel);
  let book = '';
  for (let next; (next = labelsOn(message).find((it) => it?.startsWith('Next'))); book += textOf(message))
    await world.press(ana, next, message);
  expect(book.match(/\/settings|\/moderate|\/tournament|Notify me/g) ?? []).toEqual(others);

  const menu = (await world.run(ana, '/play', channel)).message;
  await world.press(ana, 'Snarkas', menu);
  expect(optionsOf(menu).map(({ value }) => value)).toEqual(['quick', 'full']);
  const lobby = (await world.press(ana, 'With friends', menu)).message;
  const options = await optionsPageOf(world, ana, lobby);
  expect(JSON.stringify(options.components)).not.toContain('turn_hours');
});

test.each([true, false])('with User Install %s, help has its link or no word of it', async (userInstall) => {
  const world = await openWorld({ prepare: (_, discord) => (discord.userInstall = userInstall) });
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/help');
  await world.press(ana, 'Next: Commands', message);
  const links = buttonsOf(message).flatMap(({ url }) => url ?? []);
  expect(links).toEqual(userInstall ? [expect.stringContaining('integration_type=1')] : []);
  expect(textOf(message).includes('your account')).toBe(userInstall);
});

test('each conversation has boards of its own', async () => {
  const world = await openWorld();
  const [here, there] = [new Friend(world, 'group'), new Friend(world, 'group')];
  await (await SnarkasGame.start(world, [here.ana, here.ben], '', here.channel)).playUntil();
  const answer = async ({ ana, channel }: Friend, line: string) =>
    textOf((await world.run(ana, line, channel)).message);
  expect(await answer(here, '/gems')).toMatch(/Rank \*\*#\d\*\* of 2 here/);
  expect(await answer(here, '/leaderboard')).toContain('Ben');
  expect(await answer(there, '/leaderboard')).toContain('Nobody is on this board');
  expect(world.discord.traffic.refused).toEqual([]);
});
