import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { playSentence } from '../../../src/games/snarkas/views/play-words.js';
import { cardReader } from '../../../src/games/snarkas/views/cards.js';
import { isLastRound } from '../../../src/games/snarkas/rules/race.js';
import { playsIn } from '../../../src/games/snarkas/rules/results.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Message } from '../../../src/local-discord/model.js';
import { READER } from '../../support/english.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';

/** As it is read. */
const read = (message: Message | undefined): string =>
  textOf(message!)
    .replace(/\*\*|\u2060|^-?#+ /gm, '')
    .replaceAll('\u00a0', ' ');

test('moments stay until their player’s next turn, with one total for each side and what is at stake', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.rig(['A', 'A', 'A', '1'], ['1', '7', 'Z', '3', '3', '3'], ['A', '10*', '9', '9', '9', '9']);
  expect(read(world.table())).toContain('At stake: most cards 3💎 · Asters 4💎 · Jolts 4💎 · the leftovers');
  for (const play of ['1x1', 'AxA A A', '7']) await game.play(() => play);
  for (const screen of [read(world.table()), read(game.handOf(ben))]) {
    expect(screen).toMatch(/💥 SNARKAS! \+10💎[^]*All four Asters! \+4💎[^]*Into the lead![^]*Ana laid a 7/);
    expect(screen).toMatch(/(Ben|You): 14💎 👑 · 36 to go/);
    expect(screen).toMatch(/At stake: most cards 3💎 \((Ben|You): 2\sahead\) · Jolts 4💎 · the leftovers/);
    expect(screen).not.toContain('Last round');
  }
  for (const play of ['10*', 'Z']) await game.play(() => play);
  expect(read(world.table())).toMatch(/Ben laid[^]*⚡ ZAP! \+4💎\nAna collected/);
  expect(read(world.table())).not.toContain('SNARKAS');
});

test('a stake names whoever is nearest to it', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.rig(['A', '5', '8', '1'], ['A', '7', 'Z', '3', '3', '3'], ['5', '10*', '9', '9', '9', '9']);
  await game.play(() => 'AxA');
  expect(read(world.table())).toMatch(
    /cards 3💎 \(Ana: 2\sahead\) · Asters 4💎 \(Ana: 2\sof\s4\) · Jolts 4💎 ·/,
  );
  await game.play(() => '5x5');
  expect(read(game.handOf(ana))).toMatch(/most cards 3💎 · Asters 4💎 \(You: 2\sof\s4\)/);
});

test('whoever stops a game against the computer is told nothing of those who stayed', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  await SnarkasGame.start(world, [ana], 'computer:easy');
  await world.run(ana, '/snarkas stop');
  const ending = read(world.withButton(ana, 'Rematch'));
  expect(ending).toContain('Stopped by Ana');
  expect(ending).not.toContain('stayed');
});

test.each([2, 3, 4])('%i players each see the plays since their own, across a new round', async (count) => {
  const world = await openWorld();
  const game = await SnarkasGame.start(
    world,
    world.people('Ana', 'Ben', 'Cy', 'Di').slice(0, count),
    'goal:150',
  );
  await game.skip((state) => state.rounds.length === 1);
  for (let made = 0; made <= count; made++) {
    const plays = [...playsIn(world.store.games.log(game.id))];
    const expectPlays = (screen: Message | undefined, reader: number | null, from: number): void => {
      for (const play of plays.slice(from)) {
        const name = play.seat === reader ? null : game.people[play.seat]!.name;
        expect(textOf(screen!)).toContain(playSentence(name, play, cardReader(READER, {})));
      }
    };
    const lastOf = (seat: number): number => plays.findLastIndex((play) => play.seat === seat);
    expectPlays(world.table(), null, lastOf(game.state.turn));
    game.people.forEach((member, seat) => expectPlays(game.handOf(member), seat, lastOf(seat)));
    await game.play();
  }
});

test('a game of one round says so once, and a put-away table has the race', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana'), 'goal:0 computer:easy');
  await game.rig(['3', '4', '6', '1'], ['1', '7', 'Z', '3', '3', '3'], ['J', 'J', 'J', 'J', 'A', 'A']);
  await game.play(() => '1x1');
  const table = world.table();
  expect(read(table).match(/round/gi)).toHaveLength(1);
  await world.advance(11 * MINUTE);
  expect(read(table)).toMatch(/put away\nAna: 2💎 👑\nComputer: 0💎\nAt stake/);
});

test('a game ends in one message, and each hand has the last round and the rating in its own language', async () => {
  const world = await openWorld({ seed: 2, locales: packageFile('locales') });
  const [ana, ben] = world.people('Ana', 'Ben');
  ben.locale = Locale.German;
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.skip((state) => state.plays.length === 47 && isLastRound(state));
  expect(read(world.table())).toContain('🔔 Last round');
  const [table, before] = [world.table(), world.sees(null).length];
  await game.play();
  await world.advance(MINUTE);

  const [ending, ...more] = world.sees(null).slice(before);
  expect(more).toEqual([]);
  const { scores } = game.state.rounds.at(-1)!;
  for (const { total } of scores)
    expect(`${read(table)}\n${read(ending)}`.split(`${total}💎`)).toHaveLength(2);
  const [own, german] = game.people.map((it) => read(world.sees(it).findLast(({ onlyFor }) => onlyFor)));
  const round = game.state.rounds.length;
  expect(own).toMatch(new RegExp(`^Game over[^]*Round ${round}: \\+${scores[0]!.gems}💎[^]*You 1,000 → `));
  expect(german).toMatch(new RegExp(`Runde ${round}: \\+${scores[1]!.gems}💎[^]*Du 1.000 → `));
  const late = await world.settled(world.discord.forge(ben, ending!, `hand:${game.id}`));
  expect(read(late.message)).toBe(german);
});

test('unseen faces come in rows so short that a phone parts none from its count', async () => {
  const world = await openWorld({ cardFaces: true });
  const [ana] = world.people('Ana');
  const alone = await SnarkasGame.start(world, [ana], 'computer:easy');
  await world.press(ana, 'Unseen');
  const counts = read(alone.handOf(ana))
    .split('\n')
    .flatMap((line) => line.match(/×\d/g)?.length ?? []);
  expect(counts.length).toBe(3);
  expect(Math.max(...counts)).toBeLessThanOrEqual(6);
});

test('only somebody who plays alone is shown the unseen cards', async () => {
  const world = await openWorld();
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const alone = await SnarkasGame.start(world, [ana], 'computer:easy');
  await alone.rig(['3', '3', '10*', '1'], ['1', '7', 'Z', '3', '3', '2'], ['J', 'J', 'J', 'J', 'A', 'A']);
  await world.press(ana, 'Unseen');
  expect(read(alone.handOf(ana)).replace(/ \u2002/g, ', ')).toContain(
    'UNSEEN · 42 cards\n1×2, 2×2, 2 (2 gems)×1, 4×4, 5×4, 6×4, 7×3, 8×4, 9×4, 10×3, Aster×4, Jolt×4, ZAP×3',
  );
  await alone.play(() => '1x1');
  await world.advance(MINUTE, () => alone.turn);
  expect(read(alone.handOf(ana))).toContain('UNSEEN · 41 cards');
  await world.press(ana, 'Unseen');
  expect(read(alone.handOf(ana))).not.toContain('UNSEEN');

  const channel = world.discord.addChannel(world.guild);
  const together = await SnarkasGame.start(world, [ben, cy], '', channel);
  const { member, hand } = together.turn!;
  expect(world.withButton(member, 'Unseen', channel)).toBeUndefined();
  const forged = await world.settled(world.discord.forge(member, hand, `unseen:${together.id}:show`));
  expect(privateAnswer(forged)).toContain('no other person');
});
