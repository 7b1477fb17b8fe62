import { describe, expect, test } from 'vitest';
import { REVIEWS } from '../../src/features/coach/memory.js';
import { CARDS } from '../../src/features/daily/ritual/cards.js';
import { REMINDERS } from '../../src/features/daily/ritual/reminders.js';
import { ZONE_CHANGES } from '../../src/features/daily/zone-changes.js';
import { StoredHonours } from '../../src/features/honours/sql.js';
import { MODULES } from '../../src/features/index.js';
import { Moderation } from '../../src/features/moderation/sql.js';
import { NOTIFICATIONS, SUBSCRIPTIONS } from '../../src/features/notify/lists.js';
import { MISSED_WINS, saveProgress } from '../../src/features/puzzles/lists.js';
import { movedTo, NO_PROGRESS } from '../../src/features/puzzles/progress.js';
import { WELCOMES } from '../../src/features/play/welcomes.js';
import { WITHOUT_BOT } from '../../src/features/play/without-bot.js';
import { ALIASES } from '../../src/features/standings/sql/aliases.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { TOURNAMENTS } from '../../src/features/tournaments/list.js';
import { create } from '../../src/features/tournaments/rules/tournament.js';
import { openStoreForReading } from '../../src/store/store.js';
import { exportText } from '../../src/store/transfer/export.js';
import { importExport } from '../../src/store/transfer/import.js';
import {
  ANA,
  BEN,
  CAFE,
  CLUB,
  dump,
  exportOf,
  fill,
  importText,
  newStore,
  NOON,
  playSnarkas,
} from '../support/sample-games.js';
import { utf16 } from '../support/scratch.js';

describe('export', () => {
  test('and import carry every row of every table, and a second import changes nothing', () => {
    const source = fill(newStore());
    new Moderation(source).act({
      guildId: CLUB,
      id: '1',
      moderatorId: '2',
      measure: 'hide',
      targetId: '3',
      undone: false,
    });
    const cup = { id: '9', guildId: CLUB, channelId: '8', threadsIn: 0, kind: 'snap' };
    const options = source.settings.get(CLUB).snap as object;
    TOURNAMENTS.put(
      source,
      create(
        { ...cup, options, roundCount: null },
        { userId: ANA.userId, name: ANA.name },
        Date.UTC(2026, 0),
      ),
    );
    ALIASES.put(source, { guildId: CLUB, alias: 'anonymous:1', afterTime: NOON, afterId: '1' });
    const asked = { guildId: CLUB, channelId: '5', userId: ANA.userId };
    SUBSCRIPTIONS.put(source, { ...asked, wanted: true, ignored: 1, changedAt: NOON });
    NOTIFICATIONS.put(source, { ...asked, tableId: '6', at: NOON });
    REVIEWS.put(source, {
      guildId: CLUB,
      userId: ANA.userId,
      gameId: '6',
      endedAt: NOON,
      accuracy: 0.8,
      themes: 'zap trap',
    });
    const day = '2026-06-10';
    ZONE_CHANGES.put(source, { guildId: CLUB, at: NOON, zone: 'Asia/Tokyo', day });
    CARDS.put(source, { guildId: CLUB, day, channelId: '5', messageId: '8', at: NOON });
    REMINDERS.put(source, { ...asked, wanted: true, changedAt: NOON, sentOn: day, owedSince: NOON });
    saveProgress(
      source,
      { guildId: CLUB, userId: ANA.userId },
      movedTo(NO_PROGRESS, 9, { step: 1, picked: '10*' }),
      NOON,
    );
    MISSED_WINS.put(source, {
      guildId: CLUB,
      userId: ANA.userId,
      gameId: '1',
      turn: 44,
      puzzle: '',
      dueAt: NOON,
    });
    WELCOMES.put(source, { guildId: CLUB, joinedAt: NOON });
    WITHOUT_BOT.put(source, { guildId: CAFE, since: NOON });
    new StoredHonours(source).markAnnounced(CLUB, 'week', 20_000);
    new StoredHonours(source).setHeld(CLUB, { userId: ANA.userId, roleId: '7' }, true);
    for (const [table, rows] of Object.entries(dump(source)))
      if (
        ![
          'days_out',
          'erased',
          'erasures',
          'pars_owed',
          'recounts',
          'surveys',
          'rerating',
          'roles_to_take',
          'spent',
          'times',
          'waiting_people',
          'duels',
        ].includes(table)
      )
        expect(rows, table).not.toEqual([]);
    const target = newStore();
    expect(importText(target, exportOf(source))).toMatchObject({
      clubs: expect.arrayContaining([CLUB, CAFE]),
      addedGames: 5,
    });
    expect(dump(target)).toEqual(dump(source));
    expect(importText(target, exportOf(source))).toMatchObject({ addedGames: 0, addedGems: 0, keptGames: 5 });
    expect(dump(target)).toEqual(dump(source));
  });

  test('has the documented form, in ASCII, without interaction tokens', () => {
    const store = fill(newStore());
    store.placements.save([{ gameId: '3', where: '{}', tokens: '{"spare":"hush"}' }]);
    const text = exportOf(store, [CAFE]);
    const { format, games, gems } = JSON.parse(text);
    expect(format).toBe(1);
    expect(games).toMatchObject([
      { id: '5', guildId: CAFE, kind: 'snarkas', status: 'finished', seats: [ANA.userId, 'computer:hard'] },
    ]);
    expect(games[0].log.slice(0, 2)).toMatchObject([{ type: 'round' }, { type: 'play' }]);
    expect(gems[0]).toMatchObject({ gameId: '5', guildId: CAFE, userId: ANA.userId, reason: 'round 1' });
    expect(text).not.toContain(CLUB);
    expect(exportOf(store)).not.toMatch(/hush|[^ -~\n]/);
  });

  test('is of one moment, while the bot goes on writing', () => {
    const bot = fill(newStore());
    const before = exportOf(bot);
    const reader = openStoreForReading(bot.sql.db.name, MODULES);
    const pieces = exportText(reader);
    const first = pieces.next().value;
    playSnarkas(bot, 6);
    expect(first + [...pieces].join('')).toBe(before);
    reader.close();
  });
});

describe('a file that was saved again imports the same', () => {
  const reversed = (_: string, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).reverse())
      : value;
  const indented = (text: string) => JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n');

  test.each<[string, (text: string) => Buffer]>([
    ['with a BOM, tabs and CRLF', (text) => Buffer.from(`\ufeff${indented(text)}`)],
    ['as UTF-16', (text) => utf16(`\ufeff${indented(text)}`)],
    ['as big-endian UTF-16', (text) => utf16(`\ufeff${text}`).swap16()],
    ['on one line with its keys reversed', (text) => Buffer.from(JSON.stringify(JSON.parse(text), reversed))],
  ])('%s', (_, resave) => {
    const source = fill(newStore());
    const bytes = resave(exportOf(source));
    // Chunks of an odd size split characters.
    const chunks = Array.from({ length: bytes.length / 7 + 1 }, (_, at) =>
      bytes.subarray(at * 7, at * 7 + 7),
    );
    const target = newStore();
    importExport(target, chunks);
    expect(dump(target)).toEqual(dump(source));
  });
});

test('a game with only its seats and log gets default options, a state and stand-in names', () => {
  const source = newStore();
  playSnarkas(source, 1, { plays: 50, seats: [ANA, { level: 'easy' }] });
  const { games, gems } = JSON.parse(exportOf(source));
  const { id, guildId, channelId, kind, status, seats, winners, log } = games[0];
  const game = { id, guildId, channelId, kind, options: {}, status, seats, winners, log };
  const target = newStore();
  importText(
    target,
    JSON.stringify({ format: 1, games: [game], gems: [{ ...gems[0], practice: undefined }] }),
  );
  expect(target.games.find('1')).toEqual({
    ...source.games.find('1'),
    seats: [{ ...ANA, name: 'Player 0001' }, { level: 'easy' }],
  });
  expect(dump(target).gems).toEqual(dump(source).gems);
});

describe('a damaged file is refused whole, with the place and the cause', () => {
  const edit = (from: string | RegExp, to: string) => (text: string) => text.replace(from, to);
  const cases: [(text: string) => string | Buffer, RegExp][] = [
    [() => '', /it is empty/],
    [(text) => utf16(text), /line 1: .*UTF-16 with a byte order mark; save it as UTF-8/],
    [() => '[]', /line 1: an export begins with \{/],
    [() => 'Error: no database', /line 1: not valid JSON/],
    [() => '{"name":"snarkas-bot"}', /has no "format"/],
    [
      (text) => text.slice(0, text.indexOf('"id":"2"') + 50),
      /line 4, in games\[1\]: the file ends too early/,
    ],
    [(text) => text.slice(0, -2), /ends too early/],
    [(text) => text + text, /more follows the export's end/],
    [(text) => `${text}"`, /more follows the export's end/],
    [
      (text) => Buffer.from(text.replace('Zo\\u00eb', 'Zoë'), 'latin1'),
      /line 3: the file is not text in UTF-8/,
    ],
    [edit('"id":"3",', '"id":"3" '), /line 5, in games\[2\]: not valid JSON, near "guildId"/],
    [edit('"goal":50', '"goal":fifty'), /line 3, in games\[0\]: not valid JSON, near "goal"/],
    [edit('"format":1', '"format":2'), /"format" is 2.*update the bot/],
    [edit('"members":[', '"gems":['), /"gems" appears twice/],
    [edit(/"seasons":.*/s, '"seasons":{}}'), /"seasons" must be a list/],
    [edit(`"guildId":"${CLUB}"`, `"guildId":${CLUB}`), /line 3, games\[0\].guildId: expected string/],
    [edit('"channelId":"800000000000000001",', ''), /games\[0\].channelId: it is missing/],
    [edit('"goal":50', '"goal":51'), /games\[0\].options.goal: .*50\|75.*found 51/],
    [edit(/("createdAt":\d+)000/, '$1'), /games\[0\].createdAt: expected a time in milliseconds/],
    [edit('"id":"2"', '"id":"1"'), /line 4, games\[1\]: it repeats line 3, games\[0\]/],
    [edit('"status":"finished"', '"status":"playing"'), /status "playing" does not match/],
    [edit(/"winners":\[\d\]/, '"winners":[7]'), /games\[0\] \(game 1\): there is no seat 7/],
    [edit(/"winners":\[\d\]/, '"winners":[0,1]'), /"winners" are not those of its "verdict"/],
    [
      (text) => text.replace(/"verdict":\{.*?\]\}\]\},/, '').replace(/"winners":\[\d\]/, '"winners":[0,1]'),
      /"winners" are not those of its "log"/,
    ],
    [edit(/"play":"[^"]*"/, '"play":"11"'), /log can't be replayed.*can't play "11"/],
    [edit('"turnNumber":50', '"turnNumber":49'), /games\[1\].*"state" is not what its "log" leads to/],
    [edit(/"down":\["\w+",/, '"down":['), /games\[2\].*do not make up the deck/],
    [edit(/"deck":\["\w+",/, '"deck":['), /games\[2\].*cards in its "log" do not make up the deck/],
    [edit(/"by":"\d+"/, '"by":7'), /games\[0\].log\[1\].by: expected string.*found 7/],
    [edit('"gameId":"5"', '"gameId":"9"'), /gems\[\d+\]: the file has no game 9/],
    [edit(`"userId":"${BEN.userId}","gems"`, '"userId":"7","gems"'), /user 7 has no seat in game 1/],
    [edit(/"gems":\d+,"reason"/, '"gems":"many","reason"'), /gems\[0\].gems: expected number.*"many"/],
  ];

  test('in every one of these ways', () => {
    const text = exportOf(fill(newStore()));
    const target = newStore();
    playSnarkas(target, 7);
    const before = dump(target);
    for (const [damage, message] of cases) expect(() => importText(target, damage(text))).toThrow(message);
    expect(dump(target)).toEqual(before);
  });
});

describe('where the database has the game already', () => {
  const holding = (how: Parameters<typeof playSnarkas>[2]) => {
    const store = newStore();
    playSnarkas(store, 1, how);
    return store;
  };

  test('a later copy brings it up to date, and an earlier one changes nothing', () => {
    const [early, late] = [holding({ plays: 50 }), holding({})];
    const final = dump(late);
    expect(importText(late, exportOf(early))).toMatchObject({ keptGames: 1, addedGems: 0 });
    expect(importText(early, exportOf(late))).toMatchObject({ advancedGames: 1 });
    expect(dump(late)).toEqual(final);
    expect(dump(early)).toEqual(final);
  });

  test('a copy that went another way is named and left out, with its gems', () => {
    const store = holding({ plays: 10, choice: -1 });
    expect(importText(store, exportOf(holding({})))).toMatchObject({ divergedGames: ['1'], addedGems: 0 });
    expect(store.games.log('1')).toHaveLength(11);
  });

  test('settings follow the side with the later game', () => {
    const [old, recent] = [holding({}), holding({})];
    old.settings.change(CLUB, { snarkas: { goal: 75 } });
    recent.settings.change(CLUB, { snarkas: { goal: 100 } });
    playSnarkas(recent, 2, { plays: 1 });
    expect(importText(recent, exportOf(old)).keptSettings).toEqual([CLUB]);
    importText(old, exportOf(recent));
    expect([old, recent].map((store) => store.settings.get(CLUB).snarkas.goal)).toEqual([100, 100]);
  });

  test('somebody who was forgotten here stays forgotten, in games that only the file has too', () => {
    const [store, elsewhere] = [holding({}), holding({})];
    playSnarkas(elsewhere, 2);
    store.erasures.eraseAtOnce(CLUB, ANA.userId);
    importText(store, exportOf(elsewhere));
    expect(JSON.stringify(dump(store))).not.toMatch(new RegExp(`${ANA.userId}|Zoë`));
    expect(new Standings(store).profile(CLUB, BEN.userId, 0).games.snarkas!).toEqual(
      new Standings(elsewhere).profile(CLUB, BEN.userId, 0).games.snarkas!,
    );
  });

  test('somebody who was forgotten there is forgotten here, and their later games are their own', () => {
    const [store, elsewhere] = [holding({}), holding({})];
    elsewhere.erasures.eraseAtOnce(CLUB, ANA.userId);
    playSnarkas(elsewhere, 2);
    expect(importText(store, exportOf(elsewhere)).erased).toHaveLength(1);
    expect(JSON.stringify(store.games.find('1'))).not.toContain(ANA.userId);
    expect(new Standings(store).profile(CLUB, ANA.userId, 0)).toEqual(
      new Standings(elsewhere).profile(CLUB, ANA.userId, 0),
    );
    const once = dump(store);
    importText(store, exportOf(elsewhere));
    expect(dump(store)).toEqual(once);
  });
});
