import { describe, expect, test } from 'vitest';
import { GAMES } from '../../../src/games/index.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { higher } from '../../games/higher/index.js';
import { idFor } from '../../support/controls.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { Cup } from '../../support/tournament.js';
import type { World } from '../../support/world.js';

const labels = (message: Message) => buttonsOf(message).map(({ label }) => label);

/** Runs /play, and presses these buttons on it. Returns the last press. */
async function walk(world: World, member: Member, ...presses: string[]) {
  let last = await world.run(member, '/play');
  for (const label of presses) last = await world.press(member, label, last.message);
  return last;
}

/** The table that a game's page opens, with that way chosen if one is given. */
async function opened(world: World, game: string, way: string | null, how: string) {
  const [member] = world.people('Ana');
  const { message } = await world.run(member, '/play', world.discord.addChannel(world.guild));
  await world.press(member, game, message);
  if (way) await world.choose(member, message, optionsOf(message).find(({ label }) => label === way)!.value);
  return world.game(await world.press(member, how, message));
}

describe('/play', () => {
  test('is private, and members are not offered the managers’ commands', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const answer = await walk(world, ana);
    expect(privateAnswer(answer)).toContain('What shall we play?');
    expect(labels(answer.message)).toEqual(expect.arrayContaining(['Snarkas', 'Snap', 'Daily deal']));
    expect(world.discord.commandsFor(ana).filter(({ name }) => /settings|moderate/.test(name))).toEqual([]);
    expect(privateAnswer(await world.run(ana, '/help')).split('\n')[1]).toContain('`/play`');
  });

  test.each([
    ['Leaderboard', 'Main menu', 'What shall we play?'],
    ['Snarkas', 'Duel a friend', 'In a duel'],
  ])('a second tap on %s, which lands on %s, leaves the page open', async (first, second, beyond) => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const { message } = await walk(world, ana, first);
    const page = textOf(message);
    await world.advance(150);
    await world.press(ana, second, message);
    expect(textOf(message)).toBe(page);
    await world.advance(SECOND);
    await world.press(ana, second, message);
    expect(textOf(message)).toContain(beyond);
  });

  test('a second tap on All help, which can land on Try Snap, starts no game', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const { message } = await walk(world, ana, 'Help', 'Snarkas rules', 'All help');
    await world.advance(150);
    await world.press(ana, 'Try Snap', message);
    expect(world.bot.liveTables()).toBe(0);
    await world.advance(SECOND);
    expect(world.game(await world.press(ana, 'Try Snap', message)).status).toBe('playing');
  });

  test.each([
    [['Profile'], 'Ana'],
    [['Profile', 'Leaderboard'], 'Nobody is on this board'],
    [['Leaderboard'], 'Nobody is on this board'],
    [['Preferences'], 'Your preferences'],
    [['Help', 'Snap rules', 'All help'], 'Help'],
    [['Snap', 'Rules'], 'Slapjack'],
    [['Daily deal'], 'Daily deal'],
  ])('%j opens in its place, and leads back', async (presses, words) => {
    const world = await openWorld({ dailyDeal: DAILY_DEAL });
    const [ana] = world.people('Ana');
    const { message } = await walk(world, ana, ...presses);
    expect(textOf(message)).toContain(words);
    await world.press(ana, 'Main menu', message);
    expect(world.sees(ana).map(textOf)).toEqual([expect.stringContaining('What shall we play?')]);
  });

  test('is led by a turn, whose button shows the hand', async () => {
    const world = await openWorld();
    const people = world.people('Ana', 'Ben');
    await world.run(world.people('Cy')[0], '/snap start', world.discord.addChannel(world.guild));
    await world.startGame(people, '/snarkas start turn_hours:24', world.channel);
    await world.advance(MINUTE);
    const menus = [];
    for (const member of people) menus.push({ member, message: (await walk(world, member)).message });
    const { member, message } = menus.find((it) => textOf(it.message).includes('Your turn'))!;
    expect(textOf(message)).toMatch(/^### Waiting for you.*Open lobbies/s);
    expect(idFor((await world.press(member, 'My hand', message)).message, 'play')).toBeDefined();
  });

  test('accepts a challenge, once for a double tap', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const challenge = await world.run(ana, '/snarkas start opponent:Ben');
    const { message } = await walk(world, ben);
    for (let taps = 0; taps < 2; taps++) await world.press(ben, 'Accept', message);
    await world.advance(5 * SECOND);
    expect(world.sees(ben).map(textOf).join()).toMatch(/your hand/i);
    expect(world.game(challenge)).toMatchObject({
      status: 'playing',
      seats: [{ name: 'Ana' }, { name: 'Ben' }],
    });
    expect(world.sees(null).filter((it) => idFor(it, 'rules'))).toHaveLength(1);
  });

  test('joins a lobby, and brings it down', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const lobby = await world.run(ana, '/snarkas start');
    world.discord.chat(ana, world.channel, 'Anybody?');
    await walk(world, ben, 'Join');
    expect(world.game(lobby).seats).toMatchObject([{ name: 'Ana' }, { name: 'Ben' }]);
    expect(world.sees(null).at(-1)).toBe(world.table());
  });

  test('answers a tournament’s call', async () => {
    const world = await openWorld();
    const cup = await Cup.start(world, world.people('Ana', 'Ben', 'Cy', 'Dee'), 'rounds:1');
    const { people, channel, call } = cup.called[0]!;
    const ready = async (member: Member) =>
      world.press(member, 'Ready', (await world.run(member, '/play', channel)).message);
    expect(privateAnswer(await ready(people[0]!))).toContain('is ready');
    await cup.breathe();
    expect(textOf(call)).toContain('is ready');
    await ready(people[1]!);
    await world.advance(MINUTE, () => people.some((it) => world.handInTurn(it, channel)));
    expect(people.filter((it) => world.handInTurn(it, channel))).toHaveLength(1);
  });

  test('shows two tables, and leads to the rest', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    for (let lobbies = 0; lobbies < 4; lobbies++)
      await world.run(ana, '/snarkas start', world.discord.addChannel(world.guild));
    const links = ({ message }: { message: Message }) => labels(message).filter((it) => it === 'Go there');
    expect(links(await walk(world, ben))).toHaveLength(2);
    const all = await walk(world, ben, 'Show all 4');
    expect([...links(all), ...links(await world.press(ben, 'Next', all.message))]).toHaveLength(4);
  });
});

describe('ways to play', () => {
  test.each([
    ['Snarkas', { goal: 0 }],
    ['Snap', { variant: 'slapjack', deck: 'short', pace: 'fast', minutes: 3 }],
    ['Higher', { cards: 7 }],
  ])('two taps deal a short game of %s against an easy computer', async (game, options) => {
    const world = await openWorld({ games: [...GAMES, higher] });
    expect(await opened(world, game, null, 'Against the computer')).toMatchObject({
      status: 'playing',
      seats: [{ name: 'Ana' }, { level: 'easy' }],
      options,
    });
  });

  test.each([
    ['Snarkas', 'Quick round', { goal: 0 }],
    ['Snarkas', 'Full game', { goal: 50 }],
    ['Snarkas', 'Slow game', { goal: 0, turn_hours: 24 }],
    ['Snap', 'Lively game', { variant: 'slapjack', deck: 'short' }],
    ['Snap', 'Family game', { deck: 'pictures', pace: 'slow' }],
    ['Snap', 'Classic Snap', { variant: 'classic', deck: 'full' }],
    ['Snap', 'Single Pile Snap', { variant: 'single' }],
    ['Snap', 'Irish Snap', { variant: 'irish' }],
    ['Snap', 'Slapjack', { variant: 'slapjack', deck: 'full' }],
  ])('%s: “%s” says how long it takes, and is played alone or with friends', async (game, way, options) => {
    const world = await openWorld();
    const page = privateAnswer(await walk(world, world.people('Ben')[0], game));
    expect(page).toMatch(new RegExp(`${way}\\W+.*(\\d min|week)`));
    expect(await opened(world, game, way, 'With friends')).toMatchObject({ status: 'lobby', options });
    expect(await opened(world, game, way, 'Against the computer')).toMatchObject({
      status: 'playing',
      options,
    });
  });

  test('keep a server’s defaults, which friends play by unless they choose', async () => {
    const world = await openWorld();
    const live = { goal: 100, must_capture: true, turn_seconds: 30 };
    const usual = { ...live, turn_hours: 8 };
    world.store.settings.change(world.guild.id, {
      snarkas: usual,
      snap: { flip: 'manual', variant: 'irish' },
    });
    const optionsBy = async (...how: [string, string | null, string]) =>
      (await opened(world, ...how)).options;

    expect(privateAnswer(await walk(world, world.people('Ben')[0], 'Snarkas'))).toContain(
      'plays **Slow game**',
    );
    expect(await optionsBy('Snarkas', null, 'With friends')).toEqual(usual);
    expect(await optionsBy('Snarkas', null, 'Against the computer')).toEqual({ ...live, goal: 0 });
    expect(await optionsBy('Snarkas', 'Quick round', 'With friends')).toEqual({ ...live, goal: 0 });
    expect(await optionsBy('Snarkas', 'Full game', 'With friends')).toEqual(live);
    expect(await optionsBy('Snap', null, 'With friends')).toMatchObject({ variant: 'irish', flip: 'manual' });
    expect(await optionsBy('Snap', 'Lively game', 'With friends')).toMatchObject({ flip: 'auto' });
  });

  test('the button of a game that is gone leads to the menu', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const { message } = await walk(world, ana, 'Snap');
    await world.settled(world.discord.forge(ana, message, 'play-game:higher'));
    expect(textOf(message)).toContain('What shall we play?');
  });
});
