import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { openStore } from '../../../src/store/store.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { exportOf, importText } from '../../support/sample-games.js';
import { Cup } from '../../support/tournament.js';
import type { World } from '../../support/world.js';
import { signUp, watchPings, idsOf } from './appointments.js';

const HERE_NOW = "I'm here now";

async function takeOut(world: World, barred: Member, erased: Member): Promise<void> {
  const mo = world.discord.addMember(world.guild, 'Mo', { permissions: Permission.ModerateMembers });
  await world.press(mo, 'Bar', (await world.run(mo, `/moderate member:${barred.id}`)).message);
  await world.run(erased, '/forget-me');
  await world.press(erased, 'Yes, erase my data');
}

test('a rush of entrants, hours after it was posted, leaves one sign-up that lists them all', async () => {
  const { world, cup } = await signUp(1, 24);
  await world.advance(2 * HOUR);
  for (const member of world.people('Ben', 'Cy', 'Di', 'Eve', 'Fay')) await world.press(member, 'Join');
  await world.advance(2 * MINUTE);
  expect(cup.boards.map(textOf)).toEqual([expect.stringContaining('6 players')]);
});

test('a start more than a week ahead is refused', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  expect((await world.run(ana, '/tournament start starts_in_hours:169')).outcome?.state).toBe('refused');
});

test.each([
  ['before', 30, 1],
  ['after', 5, 2],
])(
  'an outage from %s the reminder until past the start gives everybody ten minutes again',
  async (_, left, count) => {
    const { world, cup, at, until, pings } = await signUp(3, 1);
    await until(at - left * MINUTE);
    await world.restart(5 * HOUR);
    await world.advance(9 * MINUTE);
    expect([pings.length, cup.record.rounds.length]).toEqual([count, 0]);
    await world.advance(3 * MINUTE);
    expect(cup.called).toHaveLength(1);
  },
);

test('the barred and the erased get no reminder, and whoever comes in its last minutes makes up the number', async () => {
  const { world, cup, at, until } = await signUp(4, 1);
  const [ana, ben, cy, di] = cup.people as [Member, Member, Member, Member];
  await takeOut(world, cy, di);
  await until(at - 9 * MINUTE);
  const reminder = world.sees(null).at(-1)!;
  expect([reminder.pinged, reminder.content]).toEqual([
    idsOf([ana, ben]),
    expect.stringContaining('1 more player'),
  ]);
  await world.press(world.people('Eve')[0], 'Join', reminder);
  await until(at + 10 * SECOND);
  expect(cup.called).toHaveLength(1);
});

test('the organiser can start sooner, and nobody is reminded then', async () => {
  const { world, cup, at, until } = await signUp(3, 1);
  await world.press(cup.people[0]!, 'Start');
  await cup.breathe();
  expect(cup.called).toHaveLength(1);
  await until(at);
  expect(world.sees(null).map(textOf).join()).not.toContain('tournament starts');
});

test.each([
  ['comes back in time, it goes ahead', true],
  ['stays away, it is given up without a start', false],
])('if the bot loses its permission to post and that %s', async (_, comesBack) => {
  const { world, cup, at, until } = await signUp(3, 3);
  await world.advance(20 * MINUTE);
  world.channel.botPermissions = 0n;
  await world.press(world.people('Di')[0], 'Join');
  await world.advance(HOUR);
  if (comesBack) delete world.channel.botPermissions;
  await until(at + (comesBack ? 10 * SECOND : 10 * MINUTE));
  expect([cup.record.rounds.length, cup.record.ending?.reason]).toEqual(
    comesBack ? [1, undefined] : [0, 'lost-channel'],
  );
});

test('it travels with an export', async () => {
  const { world, cup } = await signUp(3, 24);
  const copy = openStore(`${world.databasePath}.copy`, world.modules);
  importText(copy, exportOf(world.store));
  expect(new StoredTournaments(copy).find(cup.id)).toEqual({
    ...cup.record,
    appointment: expect.objectContaining({ reminder: 'later' }),
  });
  copy.close();
});

test('with too few at the time it shrinks to a line, whose button opens it again', async () => {
  const { world, cup, at, until } = await signUp(2, 1);
  const [board] = cup.boards;
  await until(at + 10 * SECOND);
  expect(world.sees(null)).toEqual([board]);
  expect([textOf(board!).split('\n').length, buttonsOf(board!).map(({ label }) => label)]).toEqual([
    1,
    [HERE_NOW],
  ]);
  const late = await world.run(world.people('Cy')[0], '/tournament status');
  expect(buttonsOf(late.message).map(({ label }) => label)).toContain(HERE_NOW);
});

test('opening an expired sign-up again tells those who wanted to play, once, and later presses join it', async () => {
  const world = await openWorld();
  const pings = watchPings(world);
  const old = await Cup.signUp(world, 4, 'game:snap rounds:1');
  const [ana, ben, cy, di] = old.people as [Member, Member, Member, Member];
  const [line] = old.boards;
  await world.advance(HOUR + MINUTE);
  await takeOut(world, cy, di);
  await world.restart(DAY);
  expect(privateAnswer(await world.press(cy, HERE_NOW, line))).toMatch(/barred/);

  const cup = new Cup(world, (await world.press(ben, HERE_NOW, line)).id, []);
  await world.press(ben, HERE_NOW, line);
  await world.advance(5 * SECOND);
  expect(pings).toEqual([[ana.id]]);
  await world.press(ana, HERE_NOW, line);
  expect(cup.record).toMatchObject({
    kind: 'snap',
    roundCount: 1,
    entrants: [{ userId: ben.id }, { userId: ana.id }],
  });

  await world.advance(HOUR + MINUTE);
  await world.press(ben, HERE_NOW, line);
  await world.advance(5 * SECOND);
  expect([cup.boards.length, pings.length]).toEqual([1, 1]);
});
