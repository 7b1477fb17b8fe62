import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DUELS } from '../../../src/features/duels/list.js';
import { winnerOf } from '../../../src/features/duels/duel.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { exportText } from '../../../src/store/transfer/export.js';
import { idFor } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { play, type Player } from '../daily/players.js';
import { Match, secretsIn } from './duellists.js';

const DUEL_COUNT = 200;
/** What only a hand, a replay, a review or a comparison has. */
const CARDS = /THE FLOP|YOUR HAND|laid an? |collected .* with /;

test('200 duels at once, with a restart: equal plays give equal games, each is settled once, and no card shows early', async () => {
  const world = await openWorld({ rateLimits: false });
  const { discord, guild } = world;
  const [mo] = world.people('Mo');
  mo.permissions |= Permission.Administrator;
  const pings = new Map<string, number>();
  const seenByAll: string[] = [];
  discord.on('message', (message, change) => {
    if (!message.onlyFor) seenByAll.push(textOf(message));
    if (change === 'created') for (const id of message.pinged) pings.set(id, (pings.get(id) ?? 0) + 1);
  });
  const channels = range(10).map(() => discord.addChannel(guild));
  const pairs = range(DUEL_COUNT).map((index) => world.people(`First ${index}`, `Second ${index}`));
  const duels = pairs.map(
    ([one, other], index) =>
      new Match(world, discord.run(one, channels[index % 10]!, `/snarkas duel opponent:${other.id}`)),
  );
  // The bot makes at most 50 requests a second.
  await world.advance(MINUTE);
  async function sitDown(side: 0 | 1): Promise<Player[]> {
    const pressed = duels.map(({ card }, index) => discord.press(pairs[index]![side], card, 'Play'));
    await world.settle();
    // In every other duel, both play alike.
    return pressed.map(({ message }, index) => ({
      member: pairs[index]![side],
      screen: message,
      habit: side * (index % 2),
    }));
  }

  const firsts = await sitDown(0);
  await play(world, firsts, 10);
  await world.restart();
  await play(world, firsts, 14);

  const asked = duels.flatMap(({ card, record }, index) => {
    const { roundId } = record.sides[0];
    const ids = [
      `replay:${roundId}`,
      `replay-step:${roundId}:next:3`,
      `review:${roundId}`,
      `retry:${roundId}:2`,
      `duel-page:${roundId}:0:0`,
      `duel-compare:${record.id}`,
      `duel-parting:${record.id}:0`,
    ];
    const askers: Member[] = [pairs[index]![1], ...(index < 10 ? [mo] : [])];
    return askers.flatMap((member) => ids.map((id) => discord.forge(member, card, id)));
  });
  const [[first, second]] = pairs as [[Member, Member]];
  const { roundId } = duels[0]!.record.sides[0];
  for (const id of [`moderate-games:${first.id}`, `moderate-void:${first.id}:${roundId}`])
    asked.push(discord.forge(mo, duels[0]!.card, id));
  for (const line of ['/replay', '/games', '/play', '/snarkas hand', `/gems member:${first.id}`])
    asked.push(discord.run(second, channels[0]!, line));
  await world.settle();
  expect(asked.map(({ message }) => textOf(message)).filter((it) => CARDS.test(it))).toEqual([]);
  expect(textOf(asked[0]!.message)).toContain('stay secret');
  const imported = newStore();
  importText(imported, exportOf(world.store));
  const personal = (member: Member, store = world.store): string =>
    [...exportText(store, undefined, member.id)].join('');
  for (const member of pairs.slice(0, 10).flat())
    for (const store of [world.store, imported]) expect(secretsIn(personal(member, store))).toEqual([]);

  const seconds = await sitDown(1);
  await play(world, seconds, 23);
  await world.restart();
  // The last play is tapped twice.
  for (const { member, screen } of [...seconds, ...seconds])
    discord.choose(member, screen, optionsOf(screen)[0]!.value);
  await world.advance(MINUTE);
  await world.restart();

  const records = DUELS.where(world.store, 'true');
  expect(records.map(({ ending, closed }) => [ending, closed])).toEqual(
    range(DUEL_COUNT).map(() => ['played', true]),
  );
  expect(new Set(records.map(({ seed }) => seed)).size).toBe(DUEL_COUNT);
  for (const [index, { record }] of duels.entries()) {
    const [one, other] = record.sides.map((it) => world.store.games.find(it.roundId!)!.state);
    if (index % 2 === 0) expect([one, winnerOf(record)]).toEqual([other, null]);
    else expect(one).not.toEqual(other);
  }
  expect([pings.size, new Set(pings.values())]).toEqual([2 * DUEL_COUNT, new Set([1])]);
  expect(
    world.store.sql.rows('SELECT DISTINCT count(*) AS credits, practice FROM gems GROUP BY user_id'),
  ).toEqual([{ credits: 1, practice: 1 }]);
  expect(world.store.sql.column('SELECT count(*) FROM results')).toEqual([2 * DUEL_COUNT]);
  expect(seenByAll.filter((it) => CARDS.test(it))).toEqual([]);

  const compared = duels.map(({ card }) => discord.press(mo, card, 'Compare'));
  await world.settle();
  const { message: paged } = compared.find(({ message }) => idFor(message, 'duel-parting'))!;
  await world.press(mo, 'Next', paged);
  expect(textOf(paged)).toContain('They met again');

  // The same checks do find cards, once they may be shown.
  expect(
    textOf((await world.settled(discord.forge(second, duels[0]!.card, `replay:${roundId}`))).message),
  ).toMatch(CARDS);
  expect(secretsIn(personal(first))).toContain('"stock":');
}, 120_000);

test('in one channel, its rate limit delays a crowd’s invitations by minutes, and loses or doubles none', async () => {
  const world = await openWorld();
  const pairs = range(100).map((index) => world.people(`First ${index}`, `Second ${index}`));
  for (const [one, other] of pairs)
    world.discord.run(one, world.channel, `/snarkas duel opponent:${other.id}`);
  await world.advance(10 * MINUTE);
  const messages = world.sees(null);
  expect(messages).toHaveLength(2 * pairs.length);
  expect(messages.flatMap(({ pinged }) => pinged).sort()).toEqual(pairs.map(([, { id }]) => id).sort());
});
