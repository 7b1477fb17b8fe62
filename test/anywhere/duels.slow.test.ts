import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { MOST_OPEN, newDuel } from '../../src/features/duels/duel.js';
import { DUELS } from '../../src/features/duels/list.js';
import { DAY, HOUR, MINUTE } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { play } from '../features/daily/players.js';
import { Match, pingsOf, pressForScreen } from '../features/duels/duellists.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, PLACES, type Place } from '../support/places.js';

async function friends(place: Place) {
  const world = await openWorld({ record: true, rateLimits: false });
  onTestFinished(() => void expect(world.discord.traffic.refused).toEqual([]));
  const { channel, people } = gather(world.discord, place, 'Ana', 'Ben', 'Cy');
  const [ana, ben, cy] = people;
  return {
    world,
    channel,
    ana,
    ben,
    cy,
    open: () => Match.open(world, ana, ben, channel),
    shown: () => world.sees(null, channel),
    read: async (member: Member, label: string, on: Message) =>
      textOf(await pressForScreen(world, member, label, on)),
  };
}

test.each([...PLACES, 'direct'] as const)(
  'in a %s, one card follows a duel over days, and a friend without commands starts the next',
  async (place) => {
    const { world, channel, ana, ben, open, shown, read } = await friends(place);
    const duel = await open();
    expect(pingsOf(world, ben)).toEqual([expect.stringContaining('Ana challenges you')]);
    await world.skip(5 * HOUR);
    const { screen } = await duel.play(ana);
    expect(textOf(duel.card)).toContain('the score to beat');
    expect(textOf(screen)).not.toContain('pinged');

    await world.skip(2 * DAY);
    await duel.play(ben, { habit: 1 });
    expect(textOf(duel.card)).toContain('wins the duel');
    expect(pingsOf(world, ana)).toEqual([expect.stringContaining('your duel is over')]);
    expect(shown().map(({ repliesTo }) => repliesTo)).toEqual([null, duel.card, duel.card]);
    expect(duel.record.closed).toBe(true);

    await world.skip(10 * DAY);
    expect(await read(ben, 'Compare', duel.card)).toContain('The games parted');
    const next = new Match(world, await world.press(ben, 'Return duel', duel.card));
    expect(textOf(next.card)).toContain('Ben vs Ana');
    expect(next.card.channel).toBe(channel);
    expect(pingsOf(world, ana).at(-1)).toContain('Ben challenges you');
  },
);

test('the context menu and the menu of people open a duel, but not where nobody else can come', async () => {
  const { world, channel, ana, ben, cy } = await friends('group');
  const asked = await world.settled(world.discord.runOn(ana, channel, 'Snarkas duel', ben));
  const menu = await pressForScreen(world, cy, 'Play', asked.message);
  await world.press(cy, 'Duel a friend', menu);
  expect(textOf((await world.choose(cy, menu, ben.id)).message)).toContain('Cy vs Ben');
  expect(pingsOf(world, ben)).toHaveLength(2);

  const alone = gather(world.discord, 'bot', 'Dee');
  const answer = await world.run(alone.people[0], '/snarkas duel', alone.channel);
  expect(privateAnswer(answer)).toContain('Nobody else can come here');
});

test('a card that is out of reach is posted anew, and the old one mends itself when it is pressed', async () => {
  const { world, ana, ben, cy, open, shown, read } = await friends('group');
  const duel = await open();
  await world.skip(DAY);
  const player = await duel.play(ben, { plays: 3, on: shown()[1] });
  expect(textOf(shown()[2]!)).toContain('**Ben** has begun');
  await world.restart(MINUTE);
  await play(world, [player]);
  expect(textOf(shown()[3]!)).toContain('the score to beat');
  expect(pingsOf(world, ana)).toEqual([expect.stringMatching(/Ben scored .* you lose unless/)]);
  expect(shown()).toHaveLength(5);

  expect(textOf(duel.card)).toContain('**Ben** has yet to play');
  await world.skip(HOUR);
  expect(await read(ana, 'Withdraw', duel.card)).toContain('has to be played');
  expect(textOf(duel.card)).toContain('the score to beat');
  await read(cy, 'Rules', duel.card);
  expect([shown().length, pingsOf(world, ana).length]).toEqual([5, 1]);
});

test.each([
  ['at once', MINUTE, ['Ben declined']],
  ['a day later', DAY, ['has yet to play', 'challenges you', 'Ben declined']],
])('a duel that is declined on its ping %s says so in public', async (_, wait, texts) => {
  const { world, ben, open, shown } = await friends('direct');
  await open();
  await world.advance(Math.min(wait, 20 * MINUTE));
  if (wait > HOUR) await world.skip(wait);
  await world.press(ben, 'Decline', shown()[1]);
  expect(shown().map(textOf)).toEqual(texts.map((it) => expect.stringContaining(it)));
});

test('an expiry sends nothing, also once the bot is added, and an old card tells of it', async () => {
  const { world, channel, ana, ben, cy, open, shown, read } = await friends('strange-server');
  const [forfeited, ignored] = [await open(), await Match.open(world, ana, cy, channel)];
  await forfeited.play(ben);
  await ignored.play(ana);
  const before = shown().map(textOf);
  await world.skip(3 * DAY - MINUTE);
  await world.advance(2 * MINUTE);
  expect([forfeited, ignored].map(({ record }) => record.closed)).toEqual([true, true]);
  expect(shown().map(textOf)).toEqual(before);

  expect(await read(ana, 'Play', forfeited.card)).toContain('**Ben** wins');
  expect(textOf(forfeited.card)).toContain('**Ben** wins');
  await world.press(cy, 'Decline', ignored.card);
  expect(textOf(ignored.card)).toContain('nobody wins');

  world.discord.addBot(channel.guild);
  await world.restart();
  await world.advance(MINUTE);
  expect(shown().filter(({ pinged }) => pinged.length > 0)).toHaveLength(3);
});

test('a duel goes on as the bot once a server has added it', async () => {
  const { world, channel, ana, ben, open } = await friends('strange-server');
  const duel = await open();
  await duel.play(ana);
  await world.skip(DAY);
  world.discord.addBot(channel.guild);
  await world.advance(MINUTE);
  await duel.play(ben, { habit: 1 });
  expect(textOf(duel.card)).toContain('wins the duel');
  expect(pingsOf(world, ana)).toHaveLength(1);
});

test('whoever gets only private answers can play a duel, but opens none, and pings nobody', async () => {
  const { world, ana, ben, open, shown } = await friends('strange-server');
  const duel = await open();
  await duel.play(ana);
  await world.skip(DAY);
  ben.permissions &= ~Permission.UseExternalApps;
  await duel.play(ben, { habit: 1 });
  expect(textOf(duel.card)).toContain('wins the duel');
  expect(world.discord.everSentTo(ben).map(textOf).join()).not.toContain('your duel is over');
  expect(privateAnswer(await world.press(ben, 'Return duel', duel.card))).toContain('Nobody else would see');
  expect([shown().length, duel.record.closed]).toEqual([2, true]);
  expect(world.store.sql.column('SELECT count(*) FROM duels')).toEqual([1]);
});

test('the duels that a person has open count in all clubs, and those made against them do not', async () => {
  const { world, ana, ben, open } = await friends('group');
  const people = [ana, ben].map(({ id, name }) => ({ userId: id, name }));
  const store = (index: number, first: 0 | 1) => {
    const place = { id: `${index + 1}`, guildId: `dm-${index + 1}`, channelId: '1', seed: '0'.repeat(32) };
    DUELS.put(world.store, newDuel(place, [people[first]!, people[1 - first]!], world.clock.now() - 2 * DAY));
  };
  for (const index of range(2 * MOST_OPEN - 1)) store(index, index < MOST_OPEN ? 1 : 0);
  const last = await open();
  await last.play(ana);
  expect(privateAnswer((await open()).opened)).toContain(`You have ${MOST_OPEN} open duels`);
  await world.press(ben, 'Decline', last.card);
  expect(textOf((await open()).card)).toContain('Ana vs Ben');
});
