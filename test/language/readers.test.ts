import { Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { catalogue } from './catalogues.js';

/** English, with the language's code after every message that is a sentence. */
function marked(...codes: string[]): string {
  const mark = (code: string) =>
    Object.entries(catalogue('en')).map(([key, text]) => [
      key,
      text.includes(' ') ? `${text}⟦${code}⟧` : text,
    ]);
  return scratch(
    Object.fromEntries(codes.map((code) => [`${code}.json`, JSON.stringify(Object.fromEntries(mark(code)))])),
  );
}

const languagesIn = (message: Message | undefined) =>
  [...new Set([...textOf(message!).matchAll(/⟦(.+?)⟧/g)].map(([, code]) => code))].join() || 'en';

async function pick(world: World, member: Member, page: Message, value: string) {
  const menu = menusOf(page).find(
    (it) => 'options' in it && it.options.some((option) => option.value === value),
  );
  await world.settled(world.discord.choose(member, page, value, { customId: menu!.custom_id }));
}

test('four players at one table each read their own language, after a restart too, and the table is in the server’s', async () => {
  const world = await openWorld({ locales: marked('de', 'es', 'ja', 'ru') });
  const people = world.people('Ana', 'Ben', 'Cy', 'Di');
  const locales = [Locale.German, Locale.SpanishLATAM, Locale.Japanese, Locale.EnglishGB];
  people.forEach((member, seat) => (member.locale = locales[seat]!));
  world.guild.locale = Locale.Russian;
  const game = await SnarkasGame.start(world, people);
  const expected = ['de', 'es', 'ja', 'en'];
  for (let plays = 0; plays < 2; plays++) {
    await game.play();
    await world.advance(2000);
    expect(people.map((it) => languagesIn(game.handOf(it)))).toEqual(expected);
    expect(languagesIn(world.table())).toBe('ru');
    await world.restart();
  }

  const pings = new Map<string, string>();
  world.discord.on('message', (message) => {
    const [, userId] = /<@(\d+)>/.exec(message.content) ?? [];
    if (userId) pings.set(userId, languagesIn(message));
  });
  await world.advance(30 * MINUTE, () => pings.size === people.length);
  expect(people.map(({ id }) => pings.get(id))).toEqual(expected);
});

test('/preferences and /settings go before Discord, and a language without a catalogue gets the server’s', async () => {
  const world = await openWorld({ locales: marked('de', 'fr') });
  const [ana] = world.people('Ana');
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ManageGuild });
  ana.locale = Locale.Korean;
  const help = async () => languagesIn((await world.run(ana, '/help')).message);
  expect(await help()).toBe('en');

  const settings = (await world.run(mo, '/settings')).message!;
  await world.press(mo, 'Language', settings);
  await pick(world, mo, settings, 'fr');
  expect(await help()).toBe('fr');
  expect(languagesIn((await world.run(mo, '/snarkas start')).message)).toBe('fr');

  const preferences = (await world.run(ana, '/preferences')).message!;
  await pick(world, ana, preferences, 'de');
  expect([languagesIn(preferences), await help()]).toEqual(['de', 'de']);
});

test('commands are described in the member’s language, and a second start registers none', async () => {
  const world = await openWorld({ locales: marked('es') });
  const [ana] = world.people('Ana');
  ana.locale = Locale.SpanishES;
  expect(world.discord.commandsFor(ana).find(({ name }) => name === 'gems')?.description).toContain('⟦es⟧');
  const methods: string[] = [];
  world.discord.on('request', ({ method, route }) => route.endsWith('/commands') && methods.push(method));
  await world.restart();
  expect(new Set(methods)).toEqual(new Set(['GET']));
});
