import { expect, test } from 'vitest';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { signed } from '../../../src/views/words.js';
import { ENGLISH } from '../../../src/language/language.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { play } from '../daily/players.js';
import { Match, pingsOf } from './duellists.js';

test('a duel is played at two times, pings each person once, and leads to a return duel', async () => {
  const world = await openWorld({ record: true, rateLimits: false });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const duel = await Match.open(world, ana, ben);
  expect(privateAnswer(await world.press(cy, 'Play', duel.card))).toContain('isn’t yours');

  const first = await duel.play(ana);
  const toBeat = signed(ENGLISH, duel.record.sides[0].result!.score);
  expect(textOf(duel.card)).toContain(
    `**Ana** scored **${toBeat}**, the score to beat\n⏳ **Ben** has yet to play`,
  );
  expect(textOf(first.screen)).toContain('the score for Ben to beat');
  expect(textOf(first.screen)).toContain('🏅 Ana: **');

  const { message: list } = await world.run(ben, '/games');
  const second = await duel.play(ben, { plays: 5, habit: 1, on: list });
  const { message: hand } = await world.run(ben, '/snarkas hand');
  expect(textOf(hand)).toBe(textOf(second.screen));
  expect(textOf(hand)).toContain(`Duel with Ana · ${toBeat} to beat`);
  await play(world, [{ ...second, screen: hand }]);

  const [own, theirs] = duel.record.sides.map(({ result }) => result!.score) as [number, number];
  expect(own).not.toBe(theirs);
  const outcome = `**${own > theirs ? 'Ana' : 'Ben'}** wins the duel`;
  for (const message of [duel.card, hand]) expect(textOf(message)).toMatch(outcome);
  expect(textOf(duel.card)).toContain('1–0');
  expect(pingsOf(world, ana)).toEqual([expect.stringContaining(outcome)]);
  expect(pingsOf(world, ben)).toEqual([expect.stringContaining('Ana challenges you to a duel')]);
  expect(world.store.sql.rows('SELECT practice FROM gems')).toEqual([{ practice: 1 }, { practice: 1 }]);
  expect(privateAnswer(await world.press(cy, 'Compare', duel.card))).toMatch(
    /The games parted at \*\*turn 1\*\* of 24[^]*from here to/,
  );

  // Both ask for it, and one of them twice.
  const asked = [ben, ben, ana].map((it) => world.discord.press(it, duel.card, 'Return duel'));
  await world.settle();
  expect(textOf(asked[0]!.message)).toContain('Ben vs Ana');
  expect(privateAnswer(asked[2]!)).toContain('You already have a duel to play with Ben');
  expect(world.store.sql.column('SELECT count(*) FROM duels')).toEqual([2]);
});

test('every way in leads to a duel, and duels and challenges share their limits', async () => {
  const world = await openWorld({ rateLimits: false });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const fromPage = (await world.press(ana, 'Snarkas', (await world.run(ana, '/play')).message)).message;
  await world.press(ana, 'Duel a friend', fromPage);
  expect(privateAnswer(await world.choose(ana, fromPage, ana.id))).toContain('can’t duel yourself');
  expect(privateAnswer(await world.choose(ana, fromPage, world.guild.bot.id))).toContain('A bot can’t');
  const { message: picked } = await world.choose(ana, fromPage, ben.id);
  expect(privateAnswer(await world.press(ben, 'Withdraw', picked))).toContain('Only the challenger');
  await world.press(ana, 'Withdraw', picked);
  expect(textOf(picked)).toContain('withdrawn');

  const { message: fromMenu } = await world.settled(
    world.discord.runOn(ana, world.channel, 'Snarkas duel', ben),
  );
  await world.press(ben, 'Decline');
  expect(textOf(fromMenu)).toContain('Ben declined');
  expect(world.sees(ben).filter(({ pinged }) => pinged.length > 0)).toEqual([]);

  await world.run(ana, '/snarkas start opponent:Ben');
  await world.press(ben, 'Decline');
  for (const line of ['/snarkas duel opponent:Ben', '/snap start opponent:Ben'])
    expect(privateAnswer(await world.run(ana, line))).toContain('So that nobody is pestered');

  const { message: lobby } = await world.run(ben, '/snarkas start');
  await world.advance(11 * MINUTE);
  expect(privateAnswer(await world.press(ben, 'Duel instead', lobby))).toContain('Duel a friend');
  expect(textOf((await world.press(cy, 'Duel instead', lobby)).message)).toContain('Cy vs Ben');
  await world.advance(MINUTE);
  const { message: reopened } = await world.press(cy, "I'm here now", lobby);
  expect(buttonsOf(reopened).map(({ label }) => label)).toContain('Duel instead');
  expect(privateAnswer(await world.press(cy, 'Duel instead', reopened))).toContain('a duel to play with Ben');
});
