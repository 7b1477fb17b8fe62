import { expect, test } from 'vitest';
import { MODULES } from '../../../src/features/index.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { SECOND } from '../../../src/lib/clock.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import { openStore } from '../../../src/store/store.js';
import { importExport } from '../../../src/store/transfer/import.js';
import { ledger } from '../../games/snap/worlds.js';
import { dump, exportOf } from '../../support/sample-games.js';
import { scratch } from '../../support/scratch.js';
import { SnapGame } from '../../support/snap.js';
import { plain, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

/** Ana holds back, and Ben calls every match. */
async function heldBack(server: Server, options: string): Promise<SnapGame> {
  const game = await SnapGame.start(server.world, [server.ana, server.ben], options, server.channel);
  game.callMatches((seat) => (seat === 1 ? 400 : null));
  await game.playUntil();
  await server.world.advance(2 * SECOND);
  return game;
}

test.each(VARIANTS)('a parent holds back in %s, and the child wins a practice game', async (variant) => {
  const server = await newServer();
  const { world, ana, ben } = server;
  const game = await heldBack(server, `variant:${variant} deck:short minutes:1`);
  expect(game.record).toMatchObject({ winners: [1], verdict: { why: 'cards', unrated: 'practice' } });
  expect(server.ending()).toMatch(/🏆 Ben wins[^]*practice game[^]*Ben \+\d+💎 practice/);
  expect(ledger(world, game)).toContain('Ben win 10');
  expect([ana, ben].map((it) => server.profile(it))).toMatchObject([
    { streak: 0, total: { games: 0, practice: { games: 1, wins: 0 } }, games: { snap: { rating: null } } },
    {
      streak: 0,
      total: { games: 0, wins: 0, gems: 0, practice: { games: 1, wins: 1 } },
      games: { snap: { rating: null, bestMs: 400, levels: [] } },
    },
  ]);
});

test('practice games end no streak, use up no rated game, and replay', async () => {
  const server = await newServer();
  const { world, ana, ben } = server;
  const anaWins = () =>
    server.past(
      [
        [ana, 9],
        [ben, 1],
      ],
      { kind: 'snap' },
    );
  anaWins();
  for (const variant of ['single', 'irish', 'slapjack'])
    await heldBack(server, `variant:${variant} deck:short minutes:1`);
  const before = server.profile(ana);
  anaWins();
  expect([before.streak, server.profile(ana).streak]).toEqual([1, 2]);
  expect(server.profile(ana).games.snap!.rating).toBeGreaterThan(before.games.snap!.rating!);

  const list = await server.run(ben, '/replay');
  const won = optionsOf(list).filter(({ description }) => description?.includes('Ben won'));
  expect(won).toHaveLength(3);
  const replay = await world.settled(world.discord.choose(ben, list, won[0]!.value));
  expect(plain(replay.message)).toMatch(/Ben won[^]*practice game/);
});

test('a practice game imports to the same figures, and only with a winner', async () => {
  const server = await newServer();
  const { world, guild } = server;
  await heldBack(server, 'variant:slapjack deck:short');
  const figures = (store = world.store) =>
    [dump(store).results, dump(store).tallies].map((rows) =>
      rows!.filter((it) => JSON.stringify(it).includes(guild.id)),
    );
  const file = JSON.parse(exportOf(world.store, [guild.id]));
  for (const gem of file.gems) delete gem.practice;
  const copy = openStore(`${scratch()}/copy.db`, MODULES);
  const forged = structuredClone(file);
  forged.games[0].winners = [];
  forged.games[0].verdict.findings[1].result = 'lost';
  forged.games[0].verdict.why = 'undecided';
  expect(() => importExport(copy, [Buffer.from(JSON.stringify(forged))])).toThrow('"verdict" does not match');
  importExport(copy, [Buffer.from(JSON.stringify(file))]);
  expect(figures(copy)).toEqual(figures());
  copy.close();
});

test('whoever leaves Snarkas at once loses the practice game that the other plays out', async () => {
  const server = await newServer();
  const { ana, ben } = server;
  const game = await server.snarkas([ana, ben]);
  const question = await server.run(ben, '/snarkas leave');
  expect(plain(question)).toMatch(/Leave, and lose[^]*lost practice game/);
  await server.world.press(ben, 'Yes, leave', question);
  await game.skip();
  expect(game.record).toMatchObject({ winners: [0], verdict: { why: 'forfeit', unrated: 'practice' } });
  expect([ana, ben].map((it) => server.profile(it).total)).toMatchObject([
    { games: 0, gems: 0, practice: { games: 1, wins: 1 } },
    { games: 0, gems: 0, practice: { games: 1, wins: 0, gems: 0 } },
  ]);
});

test.each(['leave', 'stop'])('a game that one alone took part in is called off by a %s', async (deed) => {
  const server = await newServer();
  const game = await server.snap([server.ana, server.ben]);
  for (const member of [server.ben, server.ben]) await server.winRace(game, member);
  await server.concede(server.ana, `/snap ${deed}`);
  expect(game.record).toMatchObject({ winners: [], verdict: { why: 'called-off' } });
  expect(ledger(server.world, game)).toEqual(['Ben races 2']);
});

test.each(VARIANTS)('an idle game of %s is called off, and pays nothing', async (variant) => {
  const server = await newServer();
  const { world, ana, ben, channel } = server;
  const game = await SnapGame.start(world, [ana, ben], `variant:${variant} pace:gentle minutes:1`, channel);
  await game.playUntil();
  expect(game.record).toMatchObject({ status: 'finished', winners: [], verdict: { why: 'called-off' } });
  expect(ledger(world, game)).toEqual([]);
});
