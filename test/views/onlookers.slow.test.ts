import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { menusOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { kindOf, usableIdsOn } from '../support/controls.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { tracesOf } from './traces.js';

/** What takes a seat, queues for one, chooses a setting or tries a puzzle. */
const COMMITTING =
  /^(games-sit|join|next|reopen|open|practice|cup-join|notify|preference|puzzle-play)\b|^daily$/;

/** Uses each kind of control on a message, and on those that it leads to. */
async function explore(world: World, member: Member, message: Message, seen: Set<string>): Promise<void> {
  const was = { ...message };
  for (const id of usableIdsOn(was)) {
    const kind = id.startsWith('help') ? 'help' : kindOf(id);
    if (seen.has(kind) || COMMITTING.test(id) || message.deleted) continue;
    seen.add(kind);
    const menu = menusOf(was).find(({ custom_id }) => custom_id === id);
    const values = menu && [menu.type === 3 ? menu.options[0]!.value : member.id];
    const answer = await world.settled(world.discord.forge(member, message, id, { values }));
    await explore(world, member, answer.message, seen);
  }
}

test('an onlooker who tries everything near every kind of table is stored nowhere', async () => {
  const world = await openWorld({ rateLimits: false });
  const [onlooker, stranger] = world.people('Onlooker', 'Stranger');
  onlooker.locale = Locale.German;
  const scenes: Record<string, (people: Member[], channel: Channel) => Promise<unknown>> = {
    lobbies: async ([ana, ben, cy], channel) => {
      await world.run(ana!, '/snarkas start', channel);
      await world.run(ben!, '/snap start', channel);
      await world.run(cy!, '/snarkas start turn_hours:24', channel);
    },
    challenge: ([ana, ben], channel) => world.run(ana!, `/snarkas start opponent:${ben!.id}`, channel),
    duel: ([ana, ben], channel) => world.run(ana!, `/snarkas duel opponent:${ben!.id}`, channel),
    games: async ([ana, ben, cy, di], channel) => {
      await world.startGame([ana!, ben!], '/snarkas start turn_hours:24', channel);
      await world.run(cy!, '/snarkas start computer:easy', channel);
      await world.run(di!, '/snap start computer:easy', channel);
    },
    ended: async ([ana], channel) =>
      (await SnarkasGame.start(world, [ana!], 'computer:easy', channel)).skip(),
    tournament: ([ana], channel) => world.run(ana!, '/tournament start', channel),
  };
  const used = new Set<string>();
  for (const [name, setUp] of Object.entries(scenes)) {
    const channel = world.discord.addChannel(world.guild, name);
    await setUp(world.people('Ana', 'Ben', 'Cy', 'Di'), channel);
    const seen = new Set<string>();
    for (const message of world.sees(null, channel)) await explore(world, onlooker, message, new Set());
    for (const { name } of world.discord.commandsFor(onlooker)) {
      // /forget-me would wipe out what the test looks for.
      if (name.endsWith(' start') || name === 'forget-me') continue;
      await explore(world, onlooker, (await world.run(onlooker, `/${name}`, channel)).message, seen);
    }
    for (const kind of seen) used.add(kind);
  }
  await world.run(onlooker, '/forget-me');
  await explore(world, stranger, (await world.run(stranger, '/forget-me')).message, used);
  expect([...used]).toEqual(
    expect.arrayContaining(['help', 'rules:#', 'snap:#', 'review:#', 'cup-status:#', 'forget:yes']),
  );
  expect(await tracesOf(world, onlooker, stranger)).toEqual([]);
});
