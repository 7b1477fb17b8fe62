import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { isSeated } from '../../src/tables/record.js';
import { forgetMe } from '../support/host.js';
import { privateAnswer } from '../support/open-world.js';
import { gather, type Place } from '../support/places.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { openWorldOnTokens } from './on-tokens.js';

const VARIANTS = ['classic', 'single', 'irish', 'slapjack'];

async function hoursPass(world: World): Promise<void> {
  await world.advance(20 * MINUTE);
  await world.skip(3 * HOUR);
}

async function placeWith(place: Place, ...names: string[]) {
  const { world, asTheBot } = await openWorldOnTokens();
  return { world, asTheBot, ...gather(world.discord, place, ...names) };
}

async function snarkasOf(place: Place, names: string[], options = '') {
  const here = await placeWith(place, ...names);
  const { world, people, channel } = here;
  const game = await SnarkasGame.start(world, people, options, channel);
  /** Whoever plays so many turns from now. */
  const player = (after = 0) => people[(game.state.turn + after) % people.length]!;
  const standIns = () => game.plays.filter(({ by }) => by.startsWith('computer')).length;
  return { ...here, game, player, standIns };
}

describe('Snarkas', () => {
  test.each([
    [['Ana', 'Ben'], 'goal:0 menu:plain'],
    [['Ana', 'Ben', 'Cy'], 'goal:0 must_capture:true'],
    [['Ana', 'Ben', 'Cy', 'Di'], 'goal:0 turn_seconds:300'],
  ])('%j take hours over their turns with %s, and lose none', async (names, options) => {
    const { world, channel, game, player, standIns } = await snarkasOf('group', names, options);
    await world.restart(3 * HOUR);
    while (game.plays.length < 2 * names.length) {
      const [member, before] = [player(), game.plays.length];
      await world.press(member, 'My hand', channel);
      await world.advance(5 * SECOND);
      while (game.plays.length === before) {
        const hand = world.handInTurn(member, channel)!;
        await world.choose(member, hand, optionsOf(hand).at(-1)!.value);
      }
      await world.advance(6 * MINUTE);
      expect(game.record.awaitedSince).toBeDefined();
      await world.skip(5 * HOUR);
    }
    expect(standIns()).toBe(0);
  });

  test('a turn that was said to wait does, even if its hand can still be changed', async () => {
    const { world, channel, game, player, standIns } = await snarkasOf('group', ['Ana', 'Ben']);
    await world.advance(4 * MINUTE);
    expect(textOf(world.sees(null, channel).at(-1)!)).toContain('The game waits for you');
    const before = standIns();
    await world.press(player(1), 'My hand', channel);
    await world.advance(3 * MINUTE);
    expect([standIns(), game.record.awaitedSince]).toEqual([before, expect.any(Number)]);
  });

  test('whoever comes back by command for their turn is timed', async () => {
    const { world, channel, game, player } = await snarkasOf('group', ['Ana', 'Ben']);
    await hoursPass(world);
    world.discord.install(player());
    await world.run(player(), '/snarkas hand', channel);
    await world.advance(5 * SECOND);
    expect([textOf(world.table(channel)), game.record.shelvedAt]).toEqual([
      expect.stringContaining('<t:'),
      null,
    ]);
  });

  test('somebody who waits through the turns of two who have gone gets their own', async () => {
    const { world, game, player, standIns } = await snarkasOf('group', ['Ana', 'Ben', 'Cy']);
    const stays = player();
    await game.play();
    await world.advance(130 * SECOND);
    expect([standIns(), player(), game.record.shelvedAt]).toEqual([2, stays, null]);
  });

  test('a player who walks away from somebody who plays on loses', async () => {
    const { world, channel, people, game } = await snarkasOf('group', ['Ana', 'Ben'], 'goal:0');
    await game.playUntil(() => game.plays.length === 12);
    const alone = new SnarkasGame(world, game.id, [people[0]!], channel);
    while (!game.record.ending) {
      await world.advance(2 * MINUTE, () => alone.turn ?? game.record.ending);
      await alone.play();
    }
    expect(game.record).toMatchObject({ winners: [0], verdict: { why: 'forfeit' } });
  });

  test('an onlooker neither brings it back nor starts anybody’s week', async () => {
    const { world, channel, game } = await snarkasOf('group', ['Ana', 'Ben']);
    const table = world.table(channel);
    await world.restart(3 * HOUR);
    await world.advance(20 * MINUTE);
    const { shelvedAt } = game.record;
    const cy = world.discord.addMember(channel.guild, 'Cy');
    for (const { label = '' } of buttonsOf(table)) await world.press(cy, label, table);
    await world.advance(5 * MINUTE);
    expect([game.plays, game.record.shelvedAt, game.record.awaitedSince]).toEqual([[], shelvedAt, undefined]);
  });

  test('a double tap on an old hand makes one play, and on My hand one table', async () => {
    const { world, channel, game, player } = await snarkasOf('group', ['Ana', 'Ben']);
    await hoursPass(world);
    const [member, before] = [player(), game.plays.length];
    const hand = world.handInTurn(member, channel)!;
    const { value } = optionsOf(hand)[0]!;
    for (let tap = 0; tap < 2; tap++) world.discord.choose(member, hand, value);
    await world.advance(5 * SECOND);
    expect(game.plays).toHaveLength(before + 1);

    await hoursPass(world);
    const [table, since] = [world.withButton(null, 'My hand', channel)!, world.clock.now()];
    for (let tap = 0; tap < 2; tap++) world.discord.press(player(), table, 'My hand');
    await world.advance(5 * SECOND);
    const fresh = world.sees(player(), channel).filter(({ createdAt }) => createdAt >= since);
    const withCards = fresh.filter((it) => textOf(it).includes('THE FLOP'));
    expect(withCards.map(({ onlyFor }) => onlyFor)).toEqual([null, player().id]);
  });

  test('a rematch is agreed over hours, and the old ending then leads to it', async () => {
    const { world, channel, clubId, people, game } = await snarkasOf('group', ['Ana', 'Ben'], 'goal:0');
    const [ana, ben] = [people[0]!, people[1]!];
    await game.playUntil();
    await hoursPass(world);
    const ending = world.withButton(null, 'Rematch', channel)!;
    await world.press(ana, 'Rematch', ending);
    await hoursPass(world);
    await world.press(ben, 'Rematch', ending);
    await world.press(ben, 'Start', world.table(channel));
    await hoursPass(world);

    const [next, another] = world.store.games.waits.naming(clubId, ana.id);
    expect([next?.origin?.id, another]).toEqual([game.id, undefined]);
    await world.press(ana, 'Rematch', ending);
    expect(world.game(next!)).toMatchObject({ status: 'playing', shelvedAt: null });
  });

  test('the erasure of the player who is awaited lets the other two play on', async () => {
    const { world, channel, game, player } = await snarkasOf('group', ['Ana', 'Ben', 'Cy']);
    await world.restart(3 * HOUR);
    const [gone, next] = [player(), player(1)];
    await world.press(next, 'My hand', channel);
    await hoursPass(world);
    world.discord.install(gone);
    await forgetMe(world, gone, channel);
    expect(game.record.awaitedSince).toBeUndefined();

    await world.press(next, 'My hand', channel);
    await world.advance(5 * SECOND);
    expect(player()).toBe(next);
    expect(textOf(world.table(channel))).not.toContain(gone.name);
  });
});

describe('a challenge that is accepted late', () => {
  async function expired(place: Place) {
    const here = await placeWith(place, 'Ana', 'Ben');
    const { world, channel } = here;
    const [ana, ben] = [here.people[0]!, here.people[1]!];
    world.discord.install(ben);
    const { message } = await world.run(ana, '/snarkas start opponent:Ben', channel);
    await hoursPass(world);
    const accept = () => world.press(ben, "I'm here now", message);
    const withAna = () => world.store.games.awake().filter((it) => isSeated(it, ana.id));
    return { ...here, ben, accept, withAna };
  }

  test('has a game against the computer make way', async () => {
    const { world, channel, ben, accept, withAna } = await expired('group');
    const solo = await world.run(ben, '/snarkas start computer:easy', channel);
    await accept();
    expect([withAna().length, world.game(solo).shelvedAt]).toEqual([1, expect.any(Number)]);
  });

  test('gives nobody a second table with people in one channel', async () => {
    const { world, channel, ben, accept, withAna } = await expired('group');
    await world.run(ben, '/snap start', channel);
    expect(privateAnswer(await accept())).toContain('already');
    expect(withAna()).toEqual([]);
  });

  test('is not dealt where its maker would never see it', async () => {
    const { ben, accept, withAna } = await expired('strange-server');
    ben.permissions &= ~PermissionFlagsBits.UseExternalApps;
    expect(privateAnswer(await accept())).toContain('External Apps');
    expect(withAna()).toEqual([]);
  });

  test('is not one of the accepter’s own challenges', async () => {
    const { world, channel, ben, accept, withAna } = await expired('group');
    for (let count = 0; count < 3; count++) {
      await world.run(ben, '/snap start opponent:Ana', channel);
      await world.advance(20 * MINUTE);
    }
    await accept();
    expect(withAna()).toHaveLength(1);
  });
});

describe('Snap', () => {
  test.each(VARIANTS)('%s among three is played out a day later', async (variant) => {
    const { world, channel, people } = await placeWith('group', 'Ana', 'Ben', 'Cy');
    const game = await SnapGame.start(world, people, `variant:${variant} flip:manual minutes:1`, channel);
    await game.toFlip();
    await world.restart(DAY);
    await world.advance(20 * MINUTE);
    const di = world.discord.addMember(channel.guild, 'Di');
    await world.press(di, 'SNAP!', game.table);
    expect(game.record.shelvedAt).not.toBeNull();

    for (let tap = 0; tap < 2; tap++) game.press(0, 'SNAP!');
    await world.advance(2 * SECOND);
    for (const seat of [0, 1, 2]) game.press(seat, 'Resume');
    game.callMatches();
    await game.playUntil();
    await world.advance(5 * SECOND);
    expect(game.entries('false-call').filter(({ at }) => at < game.flips[1]!.at)).toEqual([]);
    expect(world.withButton(null, 'Rematch', channel)).toBeDefined();
  });

  test.each([2, 3])('of %i outlasts the erasure of a player while it is put away', async (count) => {
    const { world, channel, people } = await placeWith('group', ...['Ana', 'Ben', 'Cy'].slice(0, count));
    const game = await SnapGame.start(world, people, '', channel);
    await hoursPass(world);
    await forgetMe(world, people[0]!, channel);
    await world.skip(HOUR);
    for (let seat = 1; seat < count; seat++) game.press(seat, 'Resume');
    await world.advance(10 * SECOND);

    expect(textOf(world.sees(null, channel).at(-1)!)).not.toContain('Ana');
    if (count === 2) expect(world.withButton(null, 'Rematch', channel)).toBeDefined();
    else expect(game.state.paused).toBeNull();
  });

  test('is not stopped by a player who pauses it and walks away', async () => {
    const { world, channel, people } = await placeWith('group', 'Ana', 'Ben');
    const game = await SnapGame.start(world, people, '', channel);
    await game.toFlip();
    game.press(1, 'Pause');
    await world.advance(5 * MINUTE);
    game.press(0, 'Resume');
    await world.advance(SECOND);
    expect(game.state.paused).toBeNull();
  });
});

describe('when a server adds the bot', () => {
  test.each(['paused', 'put away'])('Snap that was %s is kept for the week that it named', async (how) => {
    const { world, asTheBot, channel, people } = await placeWith('strange-server', 'Ana', 'Ben');
    const game = await SnapGame.start(world, people, '', channel);
    await world.advance(10 * MINUTE, () => game.isPaused);
    if (how === 'put away') await hoursPass(world);
    world.discord.addBot(channel.guild);
    game.press(0, 'Resume');
    await world.advance(20 * MINUTE);
    expect(game.record).toMatchObject({ ending: null, shelvedAt: expect.any(Number) });

    for (const seat of [0, 1]) game.press(seat, 'Resume');
    await world.advance(30 * MINUTE);
    expect(game.record.ending?.reason).toBe('abandoned');
    asTheBot.length = 0;
  });

  test('and removes it again, a game that is put away stays', async () => {
    const { world, asTheBot, channel, game, player } = await snarkasOf('strange-server', ['Ana', 'Ben']);
    await hoursPass(world);
    world.discord.addBot(channel.guild);
    await world.advance(MINUTE);
    world.discord.removeBot(channel.guild);
    await world.advance(MINUTE);
    asTheBot.length = 0;
    const member = player();
    await world.press(member, 'My hand', channel);
    await game.play();
    expect(game.plays.at(-1)?.by).toBe(member.id);
  });

  test('a player whom it then bars may finish a game that is put away', async () => {
    const { world, asTheBot, channel, game, player } = await snarkasOf('strange-server', ['Ana', 'Ben']);
    await hoursPass(world);
    world.discord.addBot(channel.guild);
    const [member, moderator] = [player(), world.discord.addMember(channel.guild, 'Mo')];
    moderator.permissions |= PermissionFlagsBits.Administrator;
    const { message } = await world.run(moderator, `/moderate member:${member.name}`, channel);
    await world.press(moderator, 'Bar', message);
    await world.press(member, 'My hand', channel);
    expect(game.record.shelvedAt).toBeNull();
    asTheBot.length = 0;
  });
});
