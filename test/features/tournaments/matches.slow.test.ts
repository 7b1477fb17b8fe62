// A match, its game's verdict and every screen say the same.
import { copyFileSync, rmSync } from 'node:fs';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { Standings } from '../../../src/features/standings/index.js';
import { matchesOf } from '../../../src/features/tournaments/rules/tournament.js';
import { GAMES } from '../../../src/games/index.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { openStore } from '../../../src/store/store.js';
import { higher } from '../../games/higher/index.js';
import { concede } from '../../support/controls.js';
import { checkStore } from '../../support/invariants.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { Cup, type Called } from '../../support/tournament.js';

/** One round for four, with the first table dealt. */
async function dealt(kind = 'snarkas') {
  const world = await openWorld({ games: [...GAMES, higher] as never });
  const cup = await Cup.start(world, 4, `game:${kind} rounds:1`);
  await cup.ready(cup.called[0]!);
  const { people, channel, call, gameId } = cup.called[0]!;
  const [one, other] = people as [Member, Member];
  const game = () => world.store.games.find(gameId!)!;
  const play = async (turns: number) => {
    for (let turn = 0; turn < turns; turn++) {
      await world.advance(MINUTE, () => people.some((it) => world.handInTurn(it, channel)));
      const member = people.find((it) => world.handInTurn(it, channel))!;
      const hand = world.handInTurn(member, channel)!;
      await world.choose(member, hand, optionsOf(hand)[0]!.value);
    }
  };
  const seenBy = (member: Member) => world.sees(member, channel).map(textOf).join('\n');
  const totalOf = ({ id }: Member) => new Standings(world.store).profile(world.guild.id, id, 0).total;
  const result = () => matchesOf(cup.record)[0]!.result;
  return { world, cup, one, other, channel, call, game, play, seenBy, totalOf, result };
}

test.each([
  ['snarkas', 'leave'],
  ['snarkas', 'stop'],
  ['snap', 'leave'],
  ['snap', 'stop'],
])('in %s, who chooses to %s at once loses at once, whatever the other does', async (kind, deed) => {
  const { world, cup, one, other, channel, call, game, seenBy, totalOf, result } = await dealt(kind);
  const asked = await world.run(one, `/${kind} ${deed}`, channel);
  expect(privateAnswer(asked)).toMatch(/and lose this game.*your opponent gets the point/s);
  expect(privateAnswer(asked)).not.toMatch(/You are behind|takes your seat back|rating/);
  await world.press(one, `Yes, ${deed}`, asked.message);
  expect(result()?.points).toEqual([0, 1]);

  await concede(world, other, `/${kind} stop`, channel);
  await cup.breathe();
  expect([result()?.points, game().winners]).toEqual([[0, 1], [1]]);
  expect(textOf(call)).toContain(`${other.name} won`);
  expect(seenBy(other)).toContain(`${other.name} wins!`);
  expect(seenBy(one) + seenBy(other)).not.toMatch(/nobody wins|called off|while behind/);
  if (kind === 'snarkas') expect(seenBy(other)).toContain('you won!');
  // Nobody played, so there is nothing to farm.
  expect([game().verdict!.unrated !== null, totalOf(other).wins, totalOf(one).games]).toEqual([true, 0, 0]);
  checkStore(world.store);
  const copy = newStore();
  importText(copy, exportOf(world.store));
  expect(copy.games.find(game().id)!.verdict).toEqual(game().verdict);
});

test('who stops a game that both took part in loses it, though they were not behind', async () => {
  const { world, one, other, channel, game, play, totalOf, result } = await dealt('higher');
  await play(2);
  const scores = higher.rules.standings(game().state as never, game().seats).map(({ score }) => score);
  const [leader, rival] = scores[0]! >= scores[1]! ? [one, other] : [other, one];
  leader.permissions |= Permission.ManageMessages;
  expect(textOf(await concede(world, leader, '/higher stop', channel))).toContain('stopped');
  expect(result()?.points).toEqual([one, other].map((it) => Number(it === rival)));
  expect([game().verdict!.unrated, totalOf(rival).wins]).toEqual([null, 1]);
  checkStore(world.store);
});

test('who walked away first loses, though the other then stops the game', async () => {
  const { world, other, channel, game, result } = await dealt();
  const isAway = () => (game().seats[0] as { presence: string }).presence === 'away';
  while (!isAway()) {
    await world.advance(5 * MINUTE, () => isAway() || world.handInTurn(other, channel));
    const hand = world.handInTurn(other, channel);
    if (hand) await world.choose(other, hand, optionsOf(hand)[0]!.value);
  }
  await world.run(other, '/snarkas stop', channel);
  expect([result()?.points, game().winners]).toEqual([[0, 1], [1]]);
});

test.each([0, 2])('a moderator stops a game after %i plays', async (plays) => {
  const { world, cup, one, channel, game, play, seenBy, result } = await dealt('higher');
  await play(plays);
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageMessages });
  await concede(world, mo, '/higher stop', channel);
  await cup.breathe();
  const { winners } = game();
  expect(winners.length > 0).toBe(plays > 0);
  expect(result()?.points).toEqual([0, 1].map((it) => (winners.includes(it) ? 1 / winners.length : 0)));
  expect(seenBy(one)).toContain(plays > 0 ? 'cut short, so the score decided' : 'nobody wins or loses');
});

test('erasing oneself at the table loses the match', async () => {
  const { world, one, game, result } = await dealt();
  await world.press(one, 'Yes, erase my data', (await world.run(one, '/forget-me')).message);
  expect([result()?.points, game().winners]).toEqual([[0, 1], [1]]);
});

test('once the tournament is stopped, its games are ordinary games', async () => {
  const { world, cup, one, channel, game } = await dealt();
  await concede(world, cup.people[0]!, '/tournament stop');
  await concede(world, one, '/snarkas leave', channel);
  expect(game().status).toBe('playing');
});

test('the title passes over whoever has left, and whoever never played', async () => {
  const world = await openWorld();
  const cup = await Cup.start(world, 6, 'rounds:1');
  const [first, second, third] = cup.called as [Called, Called, Called];
  const earlier = ({ people }: Called) => cup.people.find((it) => people.includes(it))!;
  // The two who joined first among the winners would have the tie-break.
  const [leaver, idler, player] = [first, second, third].sort(
    (a, b) => cup.people.indexOf(earlier(a)) - cup.people.indexOf(earlier(b)),
  ) as [Called, Called, Called];
  await world.press(earlier(idler), 'Ready', idler.call);
  for (const pair of [leaver, player]) {
    await cup.ready(pair);
    await cup.concede(pair);
  }
  await concede(world, earlier(leaver), '/tournament leave');
  await world.advance(4 * MINUTE);

  const { name } = earlier(player);
  expect(textOf(cup.endings[0]!)).toMatch(
    new RegExp(`${name} is the champion.*\`1\` ${name}.*still in and has played`, 's'),
  );
  expect(textOf(cup.endings[0]!)).not.toContain('tie-break decided');
});

test('an import keeps the result of a match whose game went another way here', async () => {
  const { world, cup, one, other, channel, result } = await dealt();
  const backup = `${world.databasePath}.backup`;
  world.store.backup(backup);
  await concede(world, one, '/snarkas leave', channel);
  await cup.hurry();
  const file = exportOf(world.store);

  await world.stopBot();
  for (const suffix of ['-wal', '-shm']) rmSync(world.databasePath + suffix, { force: true });
  copyFileSync(backup, world.databasePath);
  await world.startBot();
  await concede(world, other, '/snarkas leave', channel);
  await world.stopBot();
  const store = openStore(world.databasePath, world.modules);
  importText(store, file);
  store.close();
  await world.startBot();
  expect(result()?.points).toEqual([1, 0]);
  checkStore(world.store);
});
