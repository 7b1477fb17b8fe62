import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { noteErased } from '../../src/store/lists/erased.js';
import { newAlias } from '../../src/store/lists/people.js';
import { forgetMe } from '../support/host.js';
import { privateAnswer } from '../support/open-world.js';
import { screensOf } from '../support/phone.js';
import { gather, PLACES, type Place } from '../support/places.js';
import { exportOf, importText, newStore } from '../support/sample-games.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { openWorldOnTokens } from './on-tokens.js';

/** Ways in which three hours pass. */
const SILENCES: Record<string, (world: World) => Promise<unknown>> = {
  running: (world) => world.advance(20 * MINUTE).then(() => world.skip(3 * HOUR)),
  stopped: (world) => world.restart(3 * HOUR).then(() => world.advance(20 * MINUTE)),
  'just started': (world) => world.restart(3 * HOUR),
  'moved by an export': async (world) => {
    await world.advance(20 * MINUTE);
    const file = exportOf(world.store);
    for (const table of ['placements', 'log', 'gems', 'waiting_people', 'games'])
      world.store.sql.run(`DELETE FROM ${table}`);
    importText(world.store, file);
    await world.restart(3 * HOUR);
  },
};
const WAYS = Object.keys(SILENCES);

async function snarkasIn(place: Place) {
  const { world } = await openWorldOnTokens({ record: true });
  const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
  const game = await SnarkasGame.start(world, people, '', channel);
  const seats = () => {
    const { turn } = game.state;
    return { inTurn: people[turn]!, waiting: people[1 - turn]! };
  };
  const standIns = () => game.plays.filter(({ by }) => by.startsWith('computer')).length;
  return { world, channel, people, game, seats, standIns };
}

/** Both have played, and then left it for hours. */
async function leftAlone(place: Place = 'group') {
  const table = await snarkasIn(place);
  await table.game.playUntil(() => table.game.state.rounds.length === 1);
  await SILENCES.running!(table.world);
  return table;
}

describe.each(PLACES)('in a %s', (place) => {
  test.each(WAYS)('Snarkas comes back with the same cards, with the bot %s', async (way) => {
    const { world, channel, game, seats, standIns } = await snarkasIn(place);
    await game.playUntil(() => game.plays.length === 2);
    await SILENCES[way]!(world);
    // One turn, which was on its player's screen, ran out while the other had only just played.
    expect(standIns()).toBe(way === 'running' || way === 'moved by an export' ? 1 : 0);
    const { state } = game;
    const { inTurn, waiting } = seats();

    await world.press(waiting, 'My hand', channel);
    await world.advance(5 * SECOND);
    expect(game.record.shelvedAt).toBeNull();
    expect(textOf(world.table(channel))).not.toContain('<t:');
    const call = world.sees(null, channel).at(-1)!;
    expect([textOf(call), call.pinged]).toEqual([expect.stringContaining('The game waits'), [inTurn.id]]);

    await world.advance(20 * MINUTE);
    expect(game.state).toEqual(state);
    await world.press(inTurn, 'My hand', call);
    await world.advance(5 * SECOND);
    expect(world.sees(inTurn, channel).at(-1)).toBe(world.handInTurn(inTurn, channel));
    await game.play();
    expect(game.plays.at(-1)?.by).toBe(inTurn.id);
    expect(game.record.seats).toMatchObject([{ presence: 'here' }, { presence: 'here' }]);
  });

  test('a game that everybody has left says how it goes on, and so does its old menu or Rules', async () => {
    const { world, channel, game, seats } = await leftAlone(place);
    expect(world.sees(null, channel).map(textOf).join()).toContain('Any of its buttons brings it back');
    expect(world.bot.liveTables()).toBe(0);
    const { inTurn } = seats();
    const hand = world.handInTurn(inTurn, channel)!;
    await world.choose(inTurn, hand, optionsOf(hand)[0]!.value);
    await world.advance(5 * SECOND);
    expect(game.plays.at(-1)?.by).toBe(inTurn.id);

    const stale = world.table(channel);
    await world.restart(2 * DAY);
    await world.advance(MINUTE);
    expect(game.record.shelvedAt).not.toBeNull();
    await world.press(inTurn, 'Rules', stale);
    await world.advance(5 * SECOND);
    expect(world.table(channel)).not.toBe(stale);
    expect(game.record.shelvedAt).toBeNull();
  });

  test.each(WAYS)('a challenge is accepted three hours later, with the bot %s', async (way) => {
    const { world } = await openWorldOnTokens();
    const { channel, clubId, people } = gather(world.discord, place, 'Ana', 'Ben');
    const [ana, ben] = people;
    const { message } = await world.run(ana, '/snarkas start opponent:Ben', channel);
    await SILENCES[way]!(world);
    await world.press(ben, String(buttonsOf(message)[0]?.label), message);
    await world.advance(20 * MINUTE);

    const [record] = world.store.games.waits.naming(clubId, ben.id);
    const game = new SnarkasGame(world, record!.id, people, channel);
    expect(game.plays).toEqual([]);
    for (const member of people) await world.press(member, 'My hand', channel);
    await game.playUntil(() => game.plays.length === 2);
    expect(game.plays.map(({ by }) => by).sort()).toEqual([ana.id, ben.id].sort());
  });

  test.each(WAYS)('a lobby is joined three hours later, with the bot %s', async (way) => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
    const [ana, ben] = people;
    const { message } = await world.run(ana, '/snarkas start', channel);
    await SILENCES[way]!(world);
    await world.press(ben, String(buttonsOf(message)[0]?.label), message);
    await world.advance(3 * MINUTE);
    await world.press(ben, 'Start', world.table(channel));
    await world.advance(5 * SECOND);

    expect(textOf(world.table(channel))).toMatch(/THE FLOP/);
    expect(privateAnswer(await world.press(ana, 'My hand', channel))).toContain('YOUR HAND');
  });

  test.each(WAYS)('Snap goes on only when both are back, with the bot %s', async (way) => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
    const game = await SnapGame.start(world, people, '', channel);
    await game.toFlip();
    await SILENCES[way]!(world);
    const { players, flips } = game.state;

    game.press(0, 'SNAP!');
    await world.advance(2 * SECOND);
    game.press(0, 'Resume');
    await world.advance(2 * SECOND);
    expect(game.text).toContain('**Waiting for** Ben');
    await world.advance(MINUTE);
    game.press(1, 'Resume');
    await world.advance(10 * SECOND);
    expect(game.text).toContain('**Waiting for** Ana');
    expect(game.state).toMatchObject({ players, flips });

    game.press(0, 'Resume');
    expect((await game.toFlip()).number).toBe(flips + 1);
  });
});

test.each(['classic', 'single', 'irish', 'slapjack'])(
  '%s Snap against the computer is put away, and played out a day later',
  async (variant) => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, 'bot', 'Ana');
    const game = await SnapGame.start(world, people, `computer:easy variant:${variant}`, channel);
    await game.toFlip();
    await world.restart(DAY);
    await world.advance(20 * MINUTE);
    expect(game.record.shelvedAt).not.toBeNull();

    game.press(0, 'SNAP!');
    await world.advance(2 * SECOND);
    game.press(0, 'Resume');
    game.callMatches();
    await game.playUntil();
    await world.advance(5 * SECOND);
    expect(world.withButton(null, 'Rematch', channel)).toBeDefined();
  },
);

test('a Snap challenge that is accepted late begins only when its maker is back too', async () => {
  const { world } = await openWorldOnTokens();
  const { channel, people } = gather(world.discord, 'direct', 'Ana', 'Ben');
  const opened = await world.run(people[0], '/snap start opponent:Ben', channel);
  await world.advance(8 * MINUTE);
  await world.press(people[1], 'Accept', opened.message);
  const game = new SnapGame(world, opened.id, people, channel);
  await world.advance(2 * SECOND);
  game.press(1, 'Resume');
  await world.advance(20 * SECOND);
  expect(game.flips).toEqual([]);

  game.press(0, 'Resume');
  expect((await game.toFlip()).number).toBe(1);
});

test('Snap is kept for a week from its last flip, though one of its players keeps looking in', async () => {
  const { world } = await openWorldOnTokens();
  const { channel, people } = gather(world.discord, 'group', 'Ana', 'Ben');
  const game = await SnapGame.start(world, people, '', channel);
  await world.advance(20 * MINUTE);
  await world.skip(6 * DAY);
  for (const seat of [0, 1]) game.press(seat, 'Resume');
  await game.toFlip();
  await world.advance(20 * MINUTE);
  await world.skip(6 * DAY);
  game.press(0, 'Resume');
  await world.advance(20 * MINUTE);
  expect(game.record.ending).toBeNull();

  await world.skip(DAY);
  await world.advance(2 * MINUTE);
  expect(game.record).toMatchObject({ ending: { reason: 'abandoned' }, winners: [] });
});

test('somebody who comes late for a turn has all of its time, and then it is timed', async () => {
  const { world, channel, game, seats, standIns } = await leftAlone();
  const { inTurn, waiting } = seats();
  const before = standIns();
  await world.press(waiting, 'My hand', channel);
  await world.advance(55 * SECOND);
  await world.press(inTurn, 'My hand', channel);
  await world.advance(55 * SECOND);
  expect(standIns()).toBe(before);
  expect(textOf(world.table(channel))).toContain('<t:');
  await world.advance(10 * SECOND);
  expect([standIns(), game.record.shelvedAt]).toEqual([before + 1, null]);
});

test('whoever keeps a friend waiting for a week forfeits, however often they look in', async () => {
  const { world, channel, game, seats } = await leftAlone();
  const { inTurn, waiting } = seats();
  await world.press(waiting, 'My hand', channel);
  await world.advance(2 * MINUTE);
  expect(world.sees(null, channel).map(textOf).join()).toContain(`${inTurn.name} is to play, or forfeits`);

  const copy = newStore();
  importText(copy, exportOf(world.store));
  expect(copy.games.find(game.id)?.awaitedSince).toBe(game.record.shelvedAt);

  await world.skip(6 * DAY);
  await world.press(inTurn, 'My hand', channel);
  await world.advance(2 * MINUTE);
  expect(game.record.ending).toBeNull();
  await world.skip(DAY + HOUR);
  await world.advance(2 * MINUTE);
  expect(game.record).toMatchObject({ winners: [1 - game.state.turn], verdict: { why: 'forfeit' } });

  expect(world.withButton(null, 'Rematch', channel)).toBeUndefined();
  await world.press(waiting, 'My hand', channel);
  await world.advance(5 * SECOND);
  await world.press(waiting, 'My hand', channel);
  const endings = world.sees(null, channel).filter((it) => buttonsOf(it)[0]?.label === 'Rematch');
  expect(endings).toHaveLength(1);
});

test('a game that nobody comes back to decides nothing after a week, and its gems stay', async () => {
  const { world, game } = await snarkasIn('group');
  await game.playUntil(() => game.state.rounds.length === 1);
  const credits = world.store.games.credits(game.id);
  expect(credits).not.toEqual([]);
  await world.advance(20 * MINUTE);
  await world.skip(7 * DAY - HOUR);
  expect(game.record.ending).toBeNull();
  await world.skip(2 * HOUR);
  await world.advance(2 * MINUTE);

  expect(game.record).toMatchObject({ winners: [], verdict: { why: 'walked-away' } });
  expect(world.store.games.credits(game.id)).toEqual(credits);
});

test('an ending that nobody comes back for is given up after a week, with no restart', async () => {
  const { world, game } = await leftAlone();
  await world.skip(7 * DAY + HOUR);
  await world.advance(2 * MINUTE);
  await world.skip(7 * DAY - HOUR);
  await world.advance(2 * MINUTE);
  expect(game.record.ending).not.toBeNull();
  expect(world.store.placements.load(game.id)).not.toBeNull();

  await world.advance(3 * HOUR);
  expect([world.store.placements.load(game.id), world.bot.liveTables()]).toEqual([null, 0]);
});

test('a game that is put away keeps nobody from another, and waits for the game that has taken its place', async () => {
  const { world, channel, people, game } = await leftAlone();
  const old = world.withButton(null, 'My hand', channel)!;
  const next = await SnarkasGame.start(world, people, '', channel);
  expect(next.record.status).toBe('playing');
  expect(privateAnswer(await world.press(people[1], 'My hand', old))).toContain('once the other table');

  await world.advance(20 * MINUTE);
  await world.press(people[1], 'My hand', old);
  expect([game.record.shelvedAt, next.record.shelvedAt]).toEqual([null, expect.any(Number)]);
});

test('a guest finds a game that is put away, and their erasure leaves it to the other', async () => {
  const { world, channel, people, game } = await leftAlone();
  const [ana, ben] = people;
  world.discord.install(ben);
  expect(privateAnswer(await world.run(ben, '/games', channel))).toContain('Ana');
  await forgetMe(world, ben, channel);
  await world.advance(2 * HOUR);
  expect(world.store.sql.rows('SELECT 1 FROM placements WHERE instr(tokens, ?)', ben.id)).toEqual([]);

  await world.press(ana, 'My hand', channel);
  await game.playUntil(() => game.plays.at(-1)?.by === ana.id);
  expect(game.record.seats).toMatchObject([{ presence: 'here' }, { presence: 'left' }]);
});

test('a game that is brought back before an erasure has reached it names nobody who is being erased', async () => {
  const { world, channel, people, game } = await leftAlone();
  const [ana, ben] = people;
  // As in a club with so many games that the walk takes a while.
  const erasure = { guildId: game.record.guildId, userId: ben.id, alias: newAlias() };
  world.store.sql.run('INSERT INTO erasures VALUES (@guildId, @userId, @alias)', erasure);
  noteErased(world.store, erasure.guildId, ben.id, world.clock.now());

  const sent = screensOf(world);
  await world.press(ana, 'My hand', channel);
  await world.advance(5 * SECOND);
  expect(game.record.shelvedAt).toBeNull();
  expect(sent.map(textOf).join()).not.toContain('Ben');
  await world.store.erasures.resume();
  expect(exportOf(world.store)).not.toContain(ben.id);
});

test('a game that was put away before its server added the bot is timed once its player is back', async () => {
  const { world, asTheBot } = await openWorldOnTokens();
  const { channel, people } = gather(world.discord, 'strange-server', 'Ana', 'Ben');
  const game = await SnarkasGame.start(world, people, '', channel);
  await SILENCES.stopped!(world);
  world.discord.addBot(channel.guild);
  const { turn } = game.state;
  await world.press(people[1 - turn]!, 'My hand', channel);
  await world.advance(5 * MINUTE);
  expect(game.plays).toEqual([]);

  await world.press(people[turn]!, 'My hand', channel);
  await world.advance(70 * SECOND);
  expect(game.plays).toHaveLength(1);
  expect(asTheBot.splice(0)).not.toEqual([]);
});

test('a score is never posted with the token of a player whose answers Discord makes private', async () => {
  const { world, channel, people, game } = await snarkasIn('strange-server');
  people[1].permissions &= ~PermissionFlagsBits.UseExternalApps;
  await game.playUntil();
  await world.advance(5 * SECOND);

  const hidden = world.discord.everSentTo(people[1]).filter(({ onlyFor }) => onlyFor);
  expect(hidden.map(textOf).filter((it) => it.includes('to play') && !it.includes('YOUR HAND'))).toEqual([]);
  const labels = world.sees(null, channel).flatMap((it) => buttonsOf(it).map(({ label }) => label));
  expect(labels).toContain('Rematch');
});
