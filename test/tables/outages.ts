import { expect, test } from 'vitest';
import { matchesOf } from '../../src/features/tournaments/rules/tournament.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';

export type Cause = (world: World, ms: number) => Promise<void>;

export const unavailable: Cause = async (world, ms) => {
  world.discord.setAvailable(world.guild, false);
  await heard(world);
  await world.advance(ms);
  await comeBack(world);
};

export const noAnswers: Cause = async (world, ms) => {
  world.discord.fault = () => ({ kind: 'error', status: 503 });
  await world.advance(ms);
  world.discord.fault = undefined;
};

export async function comeBack(world: World): Promise<void> {
  world.discord.setAvailable(world.guild, true);
  await heard(world);
}

/** Events come in order, so an answer from another server shows that the earlier ones have arrived. */
function heard(world: World): Promise<unknown> {
  const { discord } = world;
  const guild = discord.addGuild();
  return world.run(discord.addMember(guild, 'Zoe'), '/gems', discord.addChannel(guild));
}

export function testThatNothingRunsOut(outage: Cause): void {
  test('no table runs out, and afterwards each has the time that it had left', async () => {
    const world = await openWorld();
    const channel = () => world.discord.addChannel(world.guild);
    const pair = () => world.people('Ana', 'Ben');
    const open = (line: string) => world.run(pair()[0], line, channel());
    const paused = await world.startGame(pair(), '/snap start', channel());
    await world.restart();
    const lobby = await open('/snarkas start');
    const challenge = await open(`/snarkas start opponent:${pair()[1].id}`);
    const slow = await SnarkasGame.start(world, pair(), 'turn_hours:1', channel());
    const live = await SnarkasGame.start(world, pair(), '', channel());
    const racing = await world.startGame(pair(), '/snap start minutes:2', channel());
    await world.advance(10 * SECOND);
    const { deadline } = slow.record.wait!;

    await outage(world, 12 * MINUTE);
    await world.advance(30 * SECOND);
    const statuses = (...games: { id: string }[]) => games.map((it) => world.game(it).status);
    expect(statuses(lobby, challenge, paused, racing)).toEqual(['lobby', 'lobby', 'playing', 'playing']);
    expect((world.game(racing).state as SnapState).flips).toBeLessThan(30);
    expect([slow.plays, live.plays]).toEqual([[], []]);
    expect((slow.record.wait!.deadline - deadline) / MINUTE).toBeCloseTo(12, -0.6);

    await world.advance(7 * MINUTE);
    expect(statuses(lobby, challenge, paused)).toEqual(['lobby', 'lobby', 'playing']);
    await world.advance(5 * MINUTE);
    expect(statuses(lobby, challenge, paused)).toEqual(['stopped', 'stopped', 'stopped']);
    expect(live.plays.length).toBeGreaterThan(0);
  });

  test('nobody forfeits a match, and a game keeps its hour', async () => {
    const world = await openWorld();
    const cup = await Cup.start(world, 4, 'game:snarkas');
    await cup.ready(cup.called[0]!);
    await outage(world, 12 * MINUTE);
    await world.advance(50 * SECOND);
    expect(matchesOf(cup.record).map(({ result }) => result)).toEqual([null, null]);
    expect(matchesOf(cup.record)[0]!.deadline! - world.clock.now()).toBeGreaterThan(55 * MINUTE);
    await world.advance(4 * MINUTE);
    expect(cup.record.rounds[0]!.matches[1]!.result?.why).toBe('no-show');
  });

  test('a sign-up and a slow lobby outlast their last minute', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const lobby = await world.run(ana, '/snarkas start turn_hours:24', world.discord.addChannel(world.guild));
    await world.advance(DAY - HOUR);
    const cup = await Cup.signUp(world, 2);
    await world.advance(HOUR - 30 * SECOND);
    await outage(world, 8 * MINUTE);
    await world.advance(50 * SECOND);
    expect([world.game(lobby).status, cup.record.ending]).toEqual(['lobby', null]);
    expect(cup.text).toContain(`<t:${Math.floor(cup.record.deadline! / SECOND)}:R>`);
    await world.advance(10 * MINUTE);
    expect([world.game(lobby).ending?.reason, cup.record.ending?.reason]).toEqual(['expired', 'expired']);
  });
}
