import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { commandsFor } from '../../commands/index.js';
import { MODULES } from '../../src/features/index.js';
import { Languages } from '../../src/language/languages.js';
import { SECOND } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { catalogue } from '../language/catalogues.js';
import { idFor } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { screensOf } from '../support/phone.js';
import { Friend } from './friend.js';

const locales = packageFile('locales');
const languages = new Languages();

/** Servers, channels, managers, moderators and seasons. */
const OUT_OF_PLACE: Record<string, RegExp> = {
  en: /server|channel|manager|moderat|season|settings|<#/i,
  de: /server|kanal|kanäle|admin|moderat|moderier|\bmods?\b|saison/i,
  es: /servidor|canal|administra|modera|temporada/i,
  fr: /serveur|salon|admin|modo\b|modér|modèr|saison/i,
  'pt-BR': /servidor|cana[li]|administra|modera|temporada/i,
  pl: /serwer|kana[łl]|administra|modera|sezon/i,
  ru: /сервер|канал|администра|модер|сезон/i,
  ja: /サーバー|チャンネル|管理者|モデレー|シーズン/,
};

function wordsOn(message: Message): string[] {
  return [
    ...textOf(message).split('\n'),
    ...buttonsOf(message).map(({ label }) => label ?? ''),
    ...optionsOf(message).map(({ label, description = '' }) => `${label} ${description}`),
  ];
}

test.each(languages.codes)(
  'in %s, nothing takes a conversation for a server',
  async (code) => {
    const world = await openWorld({ locales, dailyDeal: DAILY_DEAL, rateLimits: false });
    const screens = screensOf(world);
    const friend = new Friend(world, 'group');
    const { ana, ben, cy, channel } = friend;
    const locale = Object.values(Locale).find((it) => languages.codeFor(it) === code)!;
    for (const it of [ana, ben, cy]) it.locale = locale;
    const commands = world.discord.commandsFor(ana).map(({ name }) => `/${name}`);
    const runAll = async () => {
      for (const line of commands) if (!line.endsWith('start')) await world.run(ana, line, channel);
    };

    await runAll();
    const ending = await friend.visit(() => undefined);
    const round = await friend.follow(ending, ['play-menu', 'daily-open', 'daily']);
    while (idFor(round, 'daily-play')) await friend.follow(round, ['daily-play']);
    for (const member of [ben, cy])
      await friend.explore(await friend.follow(ending, ['play-menu'], member), member);
    for (const line of ['/snap start thread:true', '/snap start', '/snarkas start turn_hours:1'])
      await world.run(ana, line, channel);
    await runAll();
    await friend.follow(ending, ['play-menu', 'help', 'help::overview:0:privacy', 'forget-me', 'forget:yes']);

    // These are about the other places.
    const words = catalogue(code);
    const elsewhere = Object.keys(words).flatMap((key) =>
      /^(forget\.(chat\.limits|everywhere)|slow\.no-bot\.chat)/.test(key) ? words[key]!.split('\n') : [],
    );
    const wrong = screens
      .flatMap(wordsOn)
      .filter(
        (line) =>
          OUT_OF_PLACE[code]!.test(line) && !elsewhere.some((it) => line.includes(it.replace(/^- /, ''))),
      );
    expect([...new Set(wrong)]).toEqual([]);
    const endingLines = textOf(screens.find(({ id }) => id === ending.id)!).split('\n');
    expect(endingLines).toContain(`-# ${words['verdict.heading.rating']}`);
  },
  60_000,
);

test.each(languages.codes)('in %s, nor does any command that a conversation has', (code) => {
  const t = languages.get(code);
  const said = commandsFor(MODULES)
    .filter(({ needs }) => !needs)
    .flatMap((it) =>
      JSON.stringify(it.define({ t, games: MODULES.games }), [
        'name',
        'description',
        'options',
        'choices',
      ]).split('"'),
    );
  expect(said.length).toBeGreaterThan(100);
  // Discord offers one definition everywhere, and this option is for servers.
  const inChats = said.filter((it) => it !== t('command.game.private'));
  expect(inChats.filter((it) => OUT_OF_PLACE[code]!.test(it))).toEqual([]);
});

test('a conversation reads its first player’s language for as long as anybody there does', async () => {
  const world = await openWorld({ locales });
  const friend = new Friend(world, 'group');
  const { ana, ben, cy, channel } = friend;
  [ana.locale, ben.locale, cy.locale] = [Locale.German, Locale.French, Locale.Japanese];
  const languageOf = (message: Message) =>
    languages.codes
      .filter((code) => buttonsOf(message).some(({ label }) => label === catalogue(code)['lobby.join']))
      .join();
  const { message: lobby } = await world.run(ana, '/snarkas start', channel);
  const after = async (member: Member, handler: string) => {
    await friend.follow(lobby, [handler], member);
    await world.advance(5 * SECOND);
    return languageOf(lobby);
  };
  expect(languageOf(lobby)).toBe('de');
  expect([await after(cy, 'rules'), await after(ben, 'join')]).toEqual(['de', 'de']);
  await world.restart();
  expect(await after(cy, 'join')).toBe('de');

  ana.locale = Locale.Polish;
  expect(await after(ana, 'add-computer')).toBe('pl');
  const { message: page } = await world.run(ana, '/preferences', channel);
  await world.settled(world.discord.choose(ana, page, 'ru', { customId: 'preference:language' }));
  expect(await after(cy, 'leave')).toBe('ru');
});

test('a duel, too, is in the language of whoever brought it', async () => {
  const world = await openWorld({ locales });
  const { ana, ben, channel } = new Friend(world, 'group');
  ana.locale = Locale.German;
  const { message } = await world.run(ana, `/snarkas duel opponent:${ben.id}`, channel);
  expect(textOf(message)).toContain(catalogue('de')['duel.about']);
});

test.each(['group', 'strange-server'] as const)(
  'a %s stores no language until somebody plays',
  async (place) => {
    const world = await openWorld({ locales });
    const { ana, channel, clubId } = new Friend(world, place);
    ana.locale = channel.guild.locale = Locale.German;
    const stored = () => world.store.sql.column('SELECT user_id FROM locales WHERE guild_id = ?', clubId);
    for (const line of ['/play', '/help', '/gems', '/leaderboard', '/preferences'])
      await world.run(ana, line, channel);
    expect(stored()).toEqual([]);
    const { message } = await world.run(ana, '/snap start', channel);
    expect(buttonsOf(message)[0]?.label).toBe(catalogue('de')['lobby.join']);
    expect(stored()).toEqual(['', ana.id]);
  },
);
