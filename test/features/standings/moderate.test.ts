import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../src/lib/clock.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { exportOf } from '../../support/sample-games.js';
import { plain, rowsOf, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

/** Ben beat Cy twice and Di once. Ana moderates him. */
async function moderatingBen() {
  const server = await newServer();
  const { world, ana, ben, cy, di } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  for (const [loser, gems] of [
    [cy, 50],
    [cy, 40],
    [di, 10],
  ] as const)
    server.past([
      [ben, gems],
      [loser, 5],
    ]);
  const page = await server.run(ana, '/moderate member:Ben');
  const press = async (label: string) => plain((await world.press(ana, label, page)).message);
  return { server, page, press };
}

const board = async (server: Server, line = '/leaderboard') => rowsOf(await server.read(server.di, line));

describe('/moderate', () => {
  it('writes names in full, and leads from the history back to the member', async () => {
    const { server, press } = await moderatingBen();
    const [one, two] = ['Alexandria the Magnificent One', 'Alexandria the Magnificent Two'];
    for (const [member, name] of [
      [server.ben, one],
      [server.cy, two],
    ] as const) {
      server.world.discord.renameMember(member, name);
      await server.run(member, '/gems');
    }
    await press('Hide');
    expect(await press('History')).toContain(`hid ${one}.`);
    expect(await press('Back')).toContain(`Moderate · ${one}`);
    expect(await press('Next')).toContain(`opponent: ${two}`);
  });

  it('shows how much came from the most frequent opponent, to moderators only', async () => {
    const { server, page } = await moderatingBen();
    expect(plain(page)).toMatch(
      /3 games · 3 wins · 100💎[^]*opponent: Cy\n- Games: 2 of 3 \(67%\)\n.*\n- Gems: 90 of 100 \(90%\)/,
    );
    server.ana.permissions = 0n;
    expect(await server.forge(server.ana, page, `moderate:${server.ben.id}:hide`)).toContain(
      'Moderate Members',
    );
    expect(server.profile(server.ben).hidden).toBe(false);
  });

  it.each([
    ['Hide', 'Unhide'],
    ['Hide', 'Bar'],
    ['Bar', 'Unbar'],
    ['Bar', 'Hide'],
  ])('drops a second tap that slips from %s onto %s', async (first, second) => {
    const { server, press } = await moderatingBen();
    const { world, ben } = server;
    await press(first);
    await world.advance(100);
    await press(second);
    expect(server.profile(ben).hidden).toBe(first === 'Hide');
    expect(world.store.games.isBarred(ben.guild.id, ben.id)).toBe(first === 'Bar');
  });

  it('hides from every board until it is undone, and lists who did it', async () => {
    const { server, press } = await moderatingBen();
    await press('Hide');
    for (const by of ['gems', 'wins', 'rating'])
      expect((await board(server, `/leaderboard by:${by}`)).join()).not.toContain('Ben');
    expect(await server.read(server.ben, '/gems')).toContain('Taken off the boards');
    await press('Unhide');
    expect((await board(server))[0]).toBe('🥇 Ben · 100💎');
    expect(await press('History')).toMatch(/Ana put Ben back on the boards.\n-# <t:\d+:F>\nAna hid Ben/);
  });

  it('bars from lobbies and new tables, even after /forget-me', async () => {
    const { server, page, press } = await moderatingBen();
    const { world, ben, cy } = server;
    const lobby = await server.run(cy, '/snarkas start');
    await world.press(ben, 'Join', lobby);
    await press('Bar');
    expect(plain(lobby)).not.toContain('Ben');
    await world.press(ben, 'Yes, erase my data', await server.run(ben, '/forget-me'));
    expect(plain((await world.press(ben, 'Join', lobby)).message)).toContain('barred you');
    expect(await server.read(ben, '/snap start computer:easy')).toContain('barred you');
    await world.press(server.ana, 'Unbar', page);
    await world.press(ben, 'Join', lobby);
    expect(plain(lobby)).toContain('Ben');
  });

  it('keeps a game against the computer put away, whole, for as long as its player is barred', async () => {
    const { server, page, press } = await moderatingBen();
    const { world, ana, ben } = server;
    const opened = await world.run(ben, '/snarkas start computer:easy', server.channel);
    await press('Bar');
    expect(await world.advance(20 * MINUTE, () => world.game(opened).shelvedAt)).toBe(true);
    const { state } = world.game(opened);
    expect(plain((await world.press(ben, 'My hand', server.channel)).message)).toContain('barred you');
    await world.press(ana, 'Unbar', page);
    await world.press(ben, 'My hand', server.channel);
    expect(world.game(opened)).toMatchObject({ shelvedAt: null, state });
  });

  it('asks before it voids a game, keeps its ledger rows, and restores it', async () => {
    const { server, page, press } = await moderatingBen();
    const { world, ana, ben, cy } = server;
    const figures = () => [ben, cy].map((it) => server.profile(it));
    const before = figures();
    const pickOldest = async () => {
      await press('Void');
      const { value } = optionsOf(page).at(-1)!;
      await world.choose(ana, page, value);
      return value;
    };
    const id = await pickOldest();
    expect(figures()).toEqual(before);
    expect(await press('Yes, void')).toContain('2 games · 2 wins · 50💎');
    expect(server.profile(cy).total).toMatchObject({ gems: 5, games: 1, rating: 895 });
    expect(world.store.games.credits(id)).toHaveLength(2);
    await pickOldest();
    await press('Yes, restore');
    expect(figures()).toEqual(before);
  });

  it('erases somebody who has left the server, and keeps no trace of who', async () => {
    const { server } = await moderatingBen();
    const { world, guild, channel, ana, ben } = server;
    guild.members.delete(ben.id);
    const { message } = await world.settled(
      world.discord.run(ana, channel, '/moderate', { options: { member: ben as Member } }),
    );
    await world.press(ana, 'Erase', message);
    await world.press(ana, 'Yes, erase', message);
    expect(exportOf(world.store, [guild.id])).not.toMatch(new RegExp(`${ben.id}|Ben`));
    expect(await server.read(ana, '/moderate')).toContain('erased a member');
  });
});
