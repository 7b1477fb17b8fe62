import { PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../src/lib/clock.js';
import type { Member } from '../../../src/local-discord/model.js';
import type { Fault } from '../../../src/local-discord/rest/rest-server.js';
import { exportOf } from '../../support/sample-games.js';
import { plain, sharedBot } from './server.js';

const newServer = sharedBot();

/** Ben beat Cy. Ana, whose role has the position 5, has his page open. */
async function moderatingBen() {
  const server = await newServer();
  const { world, guild, ana, ben, cy } = server;
  // The bot may make only so many requests a second.
  await world.advance(2 * SECOND);
  const give = (member: Member, position: number) =>
    member.roles.add(world.discord.addRole(guild, 'Role', { position }));
  const older = world.discord.addRole(guild, 'Older', { position: 5 });
  give(ana, 5);
  ana.permissions |= Permission.ModerateMembers;
  server.past([
    [ben, 5],
    [cy, 1],
  ]);
  const page = await server.run(ana, '/moderate member:Ben');
  const stored = () => exportOf(world.store, [guild.id]);
  const send = (control: string, ...args: string[]) =>
    server.forge(ana, page, [control, ben.id, ...args].join(':'));
  const gameId: string = JSON.parse(stored()).games[0].id;
  return { ...server, server, give, older, page, stored, send, gameId };
}

type Scene = Awaited<ReturnType<typeof moderatingBen>>;

const everyAct = ({ gameId, cy }: Scene, answer = 'yes'): [string, ...string[]][] => [
  ['moderate', 'hide', answer],
  ['moderate', 'bar', answer],
  ['moderate-void', gameId, answer],
  ['moderate-all', cy.id, answer],
];

it('Erase needs Manage Server, at the last press too', async () => {
  const { ana, send, stored } = await moderatingBen();
  const before = stored();
  ana.permissions &= ~Permission.ManageGuild;
  for (const answer of ['', 'yes']) expect(await send('moderate-erase', answer)).toContain('Manage Server');
  expect(stored()).toBe(before);
});

describe('a member who has come to outrank the moderator since the page was opened', () => {
  it.each<[string, (scene: Scene) => unknown]>([
    ['as the owner', ({ guild, ben }) => (guild.owner = ben)],
    ['by a higher role', ({ give, ben }) => [give(ben, 1), give(ben, 6)]],
    ['by an older role in the same position', ({ ben, older }) => ben.roles.add(older)],
  ])('%s is left alone, and so is what others did about them', async (_, promote) => {
    for (const answer of ['yes', 'undo']) {
      const scene = await moderatingBen();
      if (answer === 'undo') for (const act of everyAct(scene)) await scene.send(...act);
      const before = scene.stored();
      promote(scene);
      for (const act of everyAct(scene, answer))
        expect(await scene.send(...act)).toContain('Ben outranks you');
      expect(await scene.send('moderate-erase', 'yes')).toContain('Ben outranks you');
      expect(scene.stored()).toBe(before);
    }
  });

  it('keeps their games from being voided through somebody else’s page', async () => {
    const { server, guild, ben, cy, di, send, gameId } = await moderatingBen();
    server.past([
      [ben, 5],
      [di, 1],
      [cy, 1],
    ]);
    server.past([
      [ben, 5],
      [di, 1],
    ]);
    guild.owner = cy;
    expect(await send('moderate-void', gameId, 'yes')).toContain('Cy outranks you');
    expect(await send('moderate-all', cy.id, 'yes')).toContain('Cy outranks you');
    expect(await send('moderate-all', di.id, 'yes')).toContain('1 game was left');
    expect([cy, di].map((it) => server.profile(it).total.games)).toEqual([2, 1]);
  });
});

it.each<[string, (scene: Scene) => unknown]>([
  ['with a lower role', ({ give, ben }) => give(ben, 4)],
  ['with the same highest role', ({ ana, ben }) => ben.roles.add([...ana.roles][0]!)],
  ['who has left', ({ world, give, ben }) => [give(ben, 9), world.discord.removeMember(ben)]],
  ['with any role, by the owner', ({ guild, give, ana, ben }) => [give(ben, 9), (guild.owner = ana)]],
])('a member %s can be moderated', async (_, arrange) => {
  const scene = await moderatingBen();
  arrange(scene);
  expect(await scene.send('moderate', 'hide')).toContain('Hidden from every board');
  expect(await scene.send('moderate-erase', 'yes')).toContain('are erased');
});

describe('when Discord is asked for the ranks', () => {
  it.each<[string, Fault]>([
    ['/guilds/{guild_id}', { kind: 'error', status: 500 }],
    ['/members/{user_id}', { kind: 'reset' }],
    ['/members/{user_id}', { kind: 'error', status: 404 }],
    ['/members/{user_id}', { kind: 'rate-limit', retryAfterMs: 8 * SECOND }],
  ])('and %s gets %j, nothing is done', async (route, fault) => {
    const { world, send, stored } = await moderatingBen();
    const before = stored();
    world.discord.fault = (request) => (request.route.endsWith(route) ? fault : undefined);
    const answer = await send('moderate-erase', 'yes');
    world.discord.fault = undefined;
    await world.advance(10 * SECOND);
    expect([answer, stored()]).toEqual([expect.stringContaining('Try again'), before]);
  });

  it('and asks for a short wait, the press waits and is then carried out', async () => {
    const { world, ana, page } = await moderatingBen();
    world.discord.fault = ({ route }) =>
      route.endsWith('/members/{user_id}') ? { kind: 'rate-limit', retryAfterMs: 3 * SECOND } : undefined;
    const { message } = await world.press(ana, 'Hide', page);
    world.discord.fault = undefined;
    await world.advance(4 * SECOND);
    expect(plain(message)).toContain('Hidden from every board');
  });

  it('and is slow, the press is answered in time and then carried out', async () => {
    const { server, world, ana, ben, page } = await moderatingBen();
    world.discord.fault = ({ route }) =>
      route.endsWith('/members/{user_id}') ? { kind: 'stall', ms: 5 * SECOND } : undefined;
    const press = world.discord.press(ana, page, 'Hide');
    await world.advance(2 * SECOND);
    world.discord.fault = undefined;
    expect([press.state, plain(page), server.profile(ben).hidden]).toEqual([
      'answered',
      'One moment…',
      false,
    ]);
    await world.advance(4 * SECOND);
    expect(plain(page)).toContain('Hidden from every board');
  });
});
