import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import type { Feature } from '../../src/features/feature.js';
import { FEATURES } from '../../src/features/index.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf, menusOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { SHELF_LIFE } from '../../src/tables/registry/sweep.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { gather, PLACES, type Place } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { tablesHolding } from './one-person.js';

/** Commands that open something, each with options that have it refused. */
const REFUSED: Record<string, (self: string) => string[]> = {
  'snarkas start': (self) => [`opponent:${self}`, 'turn_hours:24'],
  'snap start': (self) => [`opponent:${self}`],
  'snarkas duel': (self) => [`opponent:${self}`],
};
/** The controls that play, open, choose or erase something. Any other must store nothing. */
const DEEDS =
  /^(open|practice|daily|duel-pick|puzzle-(card|play)|preference|notify|forget(-everywhere)?:yes)(:|$)/;

/** Runs every command, and uses every other control that they lead to. Returns the handlers that it met. */
async function lookAround(world: World, member: Member, channel: Channel): Promise<Set<string>> {
  const { discord } = world;
  const [tried, handlers] = [new Set<string>(), new Set<string>()];
  const ids = [channel.guild.id, channel.id, member.id];
  const queue: [Message, string, string[]?][] = [];
  const look = async (what: string, message: Message): Promise<void> => {
    await world.advance(SECOND);
    expect([what, ...tablesHolding(world.store, ...ids)]).toEqual([what]);
    for (const { custom_id: id, disabled } of buttonsOf(message))
      if (id && !disabled) queue.push([message, id]);
    for (const menu of menusOf(message))
      for (const { value } of 'options' in menu ? menu.options : [])
        queue.push([message, menu.custom_id, [value]]);
  };
  for (const { name, command } of discord.commandsFor(member)) {
    for (const options of REFUSED[name]?.(member.id) ?? [''])
      await look(name, (await world.run(member, `/${name} ${options}`.trim(), channel)).message);
    handlers.add(`/${command.name}`);
  }
  for (const { name } of discord.userCommandsFor(member))
    await look(name, (await world.settled(discord.runOn(member, channel, name, member))).message);
  await discord.autocomplete(member, channel, '/settings time_zone:Ber');
  for (const [message, id, values] of queue) {
    const key = `${id} ${values}`.replace(/\d{3,}/g, '#');
    if (DEEDS.test(id) || tried.has(key)) continue;
    tried.add(key);
    handlers.add(id.split(':')[0]!);
    const press = await world.settled(discord.forge(member, message, id, { values }));
    await look(key, press.message ?? message);
  }
  return handlers;
}

/** The maps and sets, anywhere below some objects, that have one of these ids in a key. */
function collectionsHolding(roots: object, ids: string[]): string[] {
  const [seen, found] = [new Set<unknown>(), new Set<string>()];
  const queue: [unknown, string][] = [[roots, '']];
  for (const [it, path] of queue) {
    if (typeof it === 'string' && ids.some((id) => it.includes(id))) found.add(path);
    if (typeof it !== 'object' || !it || seen.has(it) || ArrayBuffer.isView(it)) continue;
    seen.add(it);
    if (it instanceof Map || it instanceof Set || Array.isArray(it))
      for (const entry of it) queue.push([entry, path]);
    else
      for (const [key, value] of Object.entries(it))
        if (key !== 'clock') queue.push([value, `${path}.${key}`]);
  }
  return [...found];
}

const ROOMS = [...PLACES, 'bot', 'thread'] as const;

function visit(world: World, room: Place | 'thread') {
  const { channel, people } = gather(
    world.discord,
    room === 'thread' ? 'strange-server' : room,
    'Ana',
    'Ben',
  );
  return { people, channel: room === 'thread' ? world.discord.addThread(channel, 'Talk') : channel };
}

test.each(ROOMS)('looking around in a %s stores nothing, in English or another language', async (room) => {
  const parts: Record<string, unknown> = {};
  const features = FEATURES.map((it, index): Feature => ({
    ...it,
    start: (services) => ((parts.services = services), (parts[index] = it.start?.(services) ?? {})),
  }));
  const world = await openWorld({ features, locales: packageFile('locales'), rateLimits: false });
  for (const locale of [Locale.EnglishUS, Locale.German]) {
    const { people, channel } = visit(world, room);
    for (const it of [channel.guild, ...people]) it.locale = locale;

    const handlers = await lookAround(world, people[0], channel);

    expect([...handlers]).toEqual(
      expect.arrayContaining(['/daily', '/puzzle', '/gems', 'help', 'forget-everywhere']),
    );
    await world.advance(20 * MINUTE);
    // The names have a limit of their own.
    expect(collectionsHolding(parts, [channel.guild.id, channel.id])).toEqual(['.services.names.recent']);
  }
  expect(world.discord.traffic.refused).toEqual([]);
});

test.each(ROOMS.filter((it) => it !== 'bot'))(
  'a %s where a lobby was all that happened is forgotten after a week',
  async (room) => {
    const world = await openWorld({ locales: packageFile('locales'), dailyDeal: DAILY_DEAL });
    const [idle, played] = [visit(world, room), visit(world, room)];
    const [ana, ben] = idle.people;
    for (const it of [idle.channel.guild, ana]) it.locale = Locale.German;
    const ids = [idle.channel.guild.id, idle.channel.id, ana.id, ben.id];
    const { message } = await world.run(ana, '/snap start', idle.channel);
    await SnarkasGame.start(world, [played.people[0]], 'computer:easy', played.channel);
    const kept = await world.run(played.people[0], '/snap start', played.channel);
    await world.advance(HOUR);
    await world.run(ana, `/snarkas start opponent:${ben.id}`, idle.channel);
    await world.advance(HOUR);

    await world.skip(SHELF_LIFE - DAY);
    expect(tablesHolding(world.store, ...ids)).toContain('games');
    await world.skip(DAY);

    expect(tablesHolding(world.store, ...ids)).toEqual([]);
    expect(world.game(kept).ending?.reason).toBe('expired');
    const again = buttonsOf(message)[0]!.custom_id!;
    expect(privateAnswer(await world.settled(world.discord.press(ben, message, again)))).toMatch(
      /game|table/,
    );
    expect(world.discord.traffic.refused).toEqual([]);
  },
);
