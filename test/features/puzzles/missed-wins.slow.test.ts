import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { bruteForce, playsOf } from '../../../bench/puzzles/brute-force.js';
import { faultsOf } from '../../../bench/puzzles/faults.js';
import missedWins from '../../../src/features/puzzles/analysis/missed.js';
import { parsePuzzle } from '../../../src/features/puzzles/analysis/notation.js';
import { setupOf } from '../../../src/features/puzzles/analysis/puzzle.js';
import { MISSED_WINS } from '../../../src/features/puzzles/lists.js';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { formatPlay } from '../../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import { checkPlay, makePlay } from '../../../src/games/snarkas/rules/round.js';
import { playSingleRound } from '../../../src/games/snarkas/rules/single-round.js';
import type { Play, SnarkasEntry, SnarkasOptions } from '../../../src/games/snarkas/rules/types.js';
import { DAY, HOUR, MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { openStore } from '../../../src/store/store.js';
import { randomBox } from '../../games/snarkas/rules/boxes.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { openWorld } from '../../support/open-world.js';
import { Solver } from '../../support/puzzles.js';
import { exportOf, importText } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';
import type { World } from '../../support/world.js';
import { play, sitDown } from '../daily/players.js';
import { Match } from '../duels/duellists.js';

/** A round of random plays, in which seat 1's are made for it. */
function randomRound(seed: number): { options: SnarkasOptions; log: SnarkasEntry[] } {
  const random = seededRandom(seed);
  const options = { goal: 0, turn_seconds: 60, must_capture: seed % 2 === 0, gems: randomBox(random) };
  const { state: first, entries } = snarkas.start(options, 2, random);
  const log = [...entries];
  for (let state = first; !state.winners;) {
    const plays = playsOf(state);
    const play = formatPlay(plays[random.int(Math.min(2, plays.length))]!);
    const step = playSingleRound(state, {
      seat: state.turn,
      play,
      by: state.turn ? 'computer:normal' : '1',
      at: 0,
    });
    if ('refused' in step) throw new Error(step.refused);
    log.push(...step.entries);
    ({ state } = step);
  }
  return { options, log };
}

test('on any box and house rule, what is found was the person’s own miss, and stands up to brute force', () => {
  let checked = 0;
  for (const seed of range(40)) {
    const { options, log } = randomRound(seed);
    for (const { userId, turn, puzzle: text } of missedWins({ options, log, userIds: ['1', '2'] })) {
      const state = replaySteps(options, 2, log)[turn]!;
      const puzzle = parsePuzzle(text, options);
      expect([userId, state.turn, state.stock]).toEqual(['1', 0, []]);
      expect(setupOf(puzzle.start).hands).toEqual(state.hands);
      // Brute force is too slow for more.
      if (state.hands.flat().length > 8) continue;
      const finalLead = bruteForce();
      const made = checkPlay(state, 0, (log[turn + 1] as { play: string }).play) as Play;
      expect(finalLead(makePlay(state, made))).toBeLessThan(finalLead(state));
      expect(faultsOf(puzzle, 1)).toEqual([]);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(5);
});

const stored = ({ store }: World) => MISSED_WINS.where(store, 'true');
const worst = (plays: string[]) => plays.at(-1)!;

/** Ana and Ben play a game badly. Ana has done the lessons. */
async function afterGame() {
  const world = await openWorld({ rateLimits: false });
  const people = world.people('Ana', 'Ben');
  await (await Solver.open(world, people[0])).solveSome(5);
  const game = await SnarkasGame.start(world, people, 'must_capture:true');
  await game.skip(undefined, worst);
  await world.advance(MINUTE);
  const open = () => Solver.open(world, people[0]);
  const isOffered = async () => textOf((await open()).screen).includes('From your own game');
  return { world, people, game, open, isOffered };
}

test('a missed win comes back a day later, through restarts, and again until it is solved', async () => {
  const { world, people, open, isOffered } = await afterGame();
  await world.advance(2 * HOUR);
  const count = stored(world).filter(({ userId }) => userId === people[0].id).length;
  expect(count).toBeGreaterThan(0);
  await world.restart(21 * HOUR);
  expect(await isOffered()).toBe(false);
  await world.restart(HOUR);

  const solver = await open();
  const { key } = solver.attempt!;
  expect(textOf(solver.screen)).toMatch(/From your own game[^]*House rule/);
  await solver.miss();
  await solver.press('puzzle');
  await solver.solveSome(count - 1);
  expect(await isOffered()).toBe(false);
  const earlier = exportOf(world.store);

  await world.restart(DAY);
  const again = await open();
  expect(again.attempt!.key).toBe(key);
  await again.solve();
  expect(textOf(again.screen)).toContain('won’t come back');
  expect(textOf((await world.run(people[0], '/gems')).message)).toContain('best run **5**');
  importText(world.store, earlier);
  await world.restart(DAY);
  expect(await isOffered()).toBe(false);
});

test('it is nobody else’s, a void holds it back, and an erasure takes it', async () => {
  const { world, people, game, open, isOffered } = await afterGame();
  await world.restart(DAY);
  const { key } = (await open()).attempt!;
  const [cy] = world.people('Cy');
  world.guild.owner = cy;
  const { screen } = await Solver.open(world, cy);
  await world.settled(world.discord.forge(cy, screen, `puzzle-answer:own:${key}:0:0:`));
  expect(textOf(screen)).toContain('no longer there');

  for (const answer of ['yes', 'undo']) {
    await world.settled(
      world.discord.forge(cy, screen, `moderate-void:${people[0].id}:${game.id}:${answer}`),
    );
    expect(await isOffered()).toBe(answer === 'undo');
  }
  await world.press(people[0], 'Yes, erase my data', (await world.run(people[0], '/forget-me')).message);
  await world.eventually(() => !world.store.erasures.knows(world.guild.id, people[0].id));
  expect(exportOf(world.store)).not.toContain(people[0].id);
});

test('games that an import brings are searched, and a puzzle that was garbled there is passed over', async () => {
  const { world, isOffered } = await afterGame();
  await world.restart(DAY);
  const found = stored(world);
  const file = JSON.parse(exportOf(world.store));
  const other = await openWorld({
    now: world.clock.now(),
    prepare(path) {
      const store = openStore(path, world.modules);
      importText(store, JSON.stringify({ ...file, missed_wins: undefined, puzzle_searches: undefined }));
      store.close();
    },
  });
  expect(stored(other)).toEqual(found);

  for (const [index, it] of found.entries())
    MISSED_WINS.put(world.store, { ...it, puzzle: index % 2 ? 'nonsense' : it.puzzle.slice(0, -1) });
  expect(await isOffered()).toBe(false);
});

test('one from a daily deal is offered beside the lessons, once the deal is a day old', async () => {
  const world = await openWorld({ rateLimits: false, dailyDeal: DAILY_DEAL });
  const people = world.people('Ana', 'Ben', 'Cy', 'Dee');
  await play(world, await sitDown(world, people, 4));
  await world.restart(DAY);
  const member = people.find(({ id }) => id === stored(world)[0]?.userId)!;
  const { screen } = await Solver.open(world, member);
  await world.press(member, 'One from your own game', screen);
  expect(textOf(screen)).toContain('You missed this');
  await world.press(member, 'Other puzzles', screen);
  expect(textOf(screen)).toContain('Lesson 1');
});

test('it outlasts a hide, a bar and the other player’s erasure, and others see only level and run', async () => {
  const { world, people, isOffered } = await afterGame();
  const [ana, ben] = people;
  const [cy] = world.people('Cy');
  cy.permissions |= Permission.Administrator;
  for (const measure of ['Hide', 'Bar'])
    await world.press(cy, measure, (await world.run(cy, '/moderate member:Ana')).message);
  await world.press(ben, 'Yes, erase my data', (await world.run(ben, '/forget-me')).message);
  await world.eventually(() => !world.store.erasures.knows(world.guild.id, ben.id));
  await world.advance(DAY);
  expect(await isOffered()).toBe(true);
  expect(new Set(stored(world).map(({ userId }) => userId))).toEqual(new Set([ana.id]));
  const profile = textOf((await world.run(cy, '/gems member:Ana')).message);
  expect(profile.match(/🧩.*/gu)).toEqual(['🧩 Puzzles: level **1** · best run **5**']);
});

test('one from a duel that is still open is its player’s, and the opponent can’t look', async () => {
  const world = await openWorld({ rateLimits: false, dailyDeal: DAILY_DEAL });
  const [ana, ben] = world.people('Ana', 'Ben');
  const match = await Match.open(world, ana, ben);
  await match.play(ana, { habit: 1 });
  await world.restart(DAY);
  expect(match.record.ending).toBeFalsy();
  const own = await Solver.open(world, ana);
  await world.press(ana, 'One from your own game', own.screen);
  expect(textOf(own.screen)).toContain('You missed this');
  const { screen } = await Solver.open(world, ben);
  await world.settled(world.discord.forge(ben, screen, `puzzle-answer:own:${own.attempt!.key}:0:0:`));
  expect(textOf(screen)).toContain('no longer there');
});

test('a server that has only the commands has puzzles and missed wins too', async () => {
  const world = await openWorld({ rateLimits: false, dailyDeal: DAILY_DEAL });
  const guild = world.discord.addCommandsOnlyGuild();
  const [channel, ana] = [world.discord.addChannel(guild), world.discord.addMember(guild, 'Ana')];
  await (await Solver.open(world, ana, channel)).solveSome(5);
  const { message } = await world.run(ana, '/daily', channel);
  await world.press(ana, 'Play', message);
  await play(world, [{ member: ana, screen: message, habit: 3 }]);
  await world.restart(DAY);
  expect(textOf((await Solver.open(world, ana, channel)).screen)).toContain('From your own game');
});
