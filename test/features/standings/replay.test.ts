import { beforeAll, describe, expect, it } from 'vitest';
import { sortCards } from '../../../src/games/snarkas/rules/cards.js';
import type { SnarkasEntry } from '../../../src/games/snarkas/rules/types.js';
import { cardReader, cardRow } from '../../../src/games/snarkas/views/cards.js';
import { HOUR } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { buttonsOf, optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Message } from '../../../src/local-discord/model.js';
import { READER } from '../../support/english.js';
import type { SnarkasGame } from '../../support/snarkas.js';
import { expectHarmless, HOSTILE_NAMES, plain, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

const disabledIn = (message: Message) =>
  buttonsOf(message).flatMap(({ label, disabled }) => (disabled ? label : []));

describe('a finished game of Snarkas', () => {
  let server: Server;
  let game: SnarkasGame;
  beforeAll(async () => {
    server = await newServer();
    game = await server.snarkas([server.ana, server.ben]);
    await game.skip();
  });

  it('opens from its final message, privately and for a spectator too, with all hands open', async () => {
    const { world, channel, cy } = server;
    const ending = server.ending();
    const { message } = await world.press(cy, 'Replay', channel);
    expect(message.onlyFor).toBe(cy.id);
    expect(server.ending()).toBe(ending);

    const [deal] = world.store.games.log(game.id) as SnarkasEntry[];
    if (deal?.type !== 'round') throw new Error('The log starts with a round');
    for (const [seat, { name }] of game.people.entries()) {
      const hand = deal.stock.slice(0, 12).filter((_, index) => (deal.dealer + 1 + index) % 2 === seat);
      expect(plain(message)).toMatch(
        new RegExp(`^(▶ )?${name}: ${cardRow(sortCards(hand), cardReader(READER, {}))}$`, 'm'),
      );
    }
    expect(plain(message)).toContain(`# ${cardRow(sortCards(deal.flop), cardReader(READER, {}))}`);
  });

  it('is picked in /replay, and steps both ways from the deal to the winner', async () => {
    const { world, cy } = server;
    world.clock.advance(2 * HOUR);
    const message = await server.run(cy, '/replay');
    const totals = game.state.sides.map(({ total }) => total).sort((a, b) => b - a);
    const winner = game.people[game.record.winners[0]!]!.name;
    expect(optionsOf(message)).toMatchObject([
      { value: game.id, description: `Snarkas · ${winner} won ${totals.join('–')} · 2 hours ago` },
    ]);
    await world.choose(cy, message, game.id);
    expect(disabledIn(message)).toEqual(['⏮', '◀']);
    for (const [label, expected] of [
      ['▶', 'round 1 · play 1 of 48'],
      ['▶', 'round 1 · play 2 of 48'],
      ['◀', 'round 1 · play 1 of 48'],
      ['⏮', 'round 1 · the deal'],
      ['⏭', `🏆 ${winner} won`],
    ] as const) {
      await world.press(cy, label, message);
      expect(plain(message)).toContain(expected);
    }
    expect(disabledIn(message)).toEqual(['▶', '⏭']);
    await world.press(cy, 'Other games', message);
    expect(plain(message)).toContain('Replays');
  });

  it('jumps to each round’s score, as it was scored', async () => {
    const { world, channel, cy } = server;
    const { message } = await world.press(cy, 'Replay', channel);
    const jumps = optionsOf(message).filter(({ label }) => label.endsWith('the score'));
    expect(jumps).toHaveLength(game.state.rounds.length);
    for (const [round, { value }] of jumps.entries()) {
      await world.choose(cy, message, value);
      for (const [seat, { gems, total }] of game.state.rounds[round]!.scores.entries())
        expect(plain(message)).toContain(`${game.people[seat]!.name}: +${gems}💎, now ${total}💎\n-# `);
    }
  });

  it.each([
    ['-5', 'the deal'],
    ['x', 'the deal'],
    ['1e99', '🏆'],
  ])('takes the made-up step %s as the nearest one', async (step, expected) => {
    const message = await server.run(server.cy, '/replay');
    expect(await server.forge(server.cy, message, `replay-step:${game.id}:next:${step}`)).toContain(expected);
  });

  it('is not for another server', async () => {
    const other = await newServer();
    const message = await other.run(other.ana, '/replay');
    expect(plain(message)).toContain('No game has been finished at a table here yet');
    expect(await other.forge(other.ana, message, `replay:${game.id}`)).toMatch(
      /isn.t one of those that you can see here/,
    );
  });

  it('uses today’s names, and keeps that of a member who left', async () => {
    const { world, channel, ana, ben } = server;
    world.discord.removeMember(ben);
    ana.nick = HOSTILE_NAMES[0]!;
    const { message } = await world.press(ana, 'Replay', channel);
    expect(plain(message)).toMatch(/@\u200beveryone.*Ben/s);
    expectHarmless(message);
  });
});

it('never shows a game in progress, whoever asks and however', async () => {
  const server = await newServer();
  const { world, ana, ben, cy, di } = server;
  const shelved = await server.snarkas([di], 'computer:easy');
  await world.advance(HOUR, () => shelved.record.shelvedAt);
  const playing = await server.snarkas([ana, ben]);
  const lobby = await world.run(cy, '/snap start', server.channel);
  for (const member of [ana, cy]) {
    const message = await server.run(member, '/replay');
    expect(optionsOf(message)).toEqual([]);
    for (const { id } of [shelved, playing, lobby])
      for (const press of [`replay:${id}`, `replay-step:${id}:next:1`, 'replay-pick'])
        expect(await server.forge(member, message, press, [id])).toMatch(/^That game is still in progress/);
  }
  await server.run(cy, '/snap stop');
  expect(await server.forge(cy, await server.run(cy, '/replay'), `replay:${lobby.id}`)).toContain(
    'no replay',
  );
});

it('shows Snap’s races with their times, a page at a time', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  const game = await server.snap([ana, ben], 'pace:fast minutes:2');
  // They win in turn, each time a millisecond slower.
  game.callMatches((seat) => {
    const before = game.entries('race').length;
    return before % 2 === seat ? 400 + before : 500;
  });
  await game.playUntil();
  const races = game.entries('race').length;
  expect(races).toBeGreaterThan(6);
  const { message } = await world.press(cy, 'Replay', channel);
  expect(plain(message)).toContain(`Replay · ${races} races`);
  expect(plain(message)).toMatch(
    /`1` J\S+ · Ana won \d+ cards?\n-# Ana 400 ms · Ben 500 ms\n-# Cards: Ana \d+ · Ben \d+/u,
  );
  expect(plain(message)).toContain(`Ben · won ${races >> 1} · best 401 ms`);
  await world.press(cy, '▶', message);
  expect(plain(message)).toMatch(/`7` J\S+ · Ana won \d+ cards?\n-# Ana 406 ms/u);
});

it('lists the 25 newest games, and fits six hostile names', async () => {
  const server = await newServer();
  const people = HOSTILE_NAMES.map((name) => server.member(name));
  for (const index of range(26)) {
    const players =
      index === 25 ? [server.ana, server.ben] : [...people.slice(index % 6), ...people.slice(0, index % 6)];
    server.past(
      players.map((member) => [member, 1, 400]),
      { kind: 'snap' },
    );
  }
  const message = await server.run(server.cy, '/replay');
  const options = optionsOf(message);
  expect(options).toHaveLength(25);
  expect(options[0]?.label).toBe('Ana vs Ben');
  await server.world.choose(server.cy, message, options[1]!.value);
  expect(plain(message)).toContain('400 ms');
  expectHarmless(message);
});
