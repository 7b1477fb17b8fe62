import { expect, test } from 'vitest';
import { Moderation } from '../../src/features/moderation/sql.js';
import { recount } from '../../src/features/standings/index.js';
import { scoreFrom } from '../../src/features/rivals/rules.js';
import { DAY, SECOND } from '../../src/lib/clock.js';
import type { Member } from '../../src/local-discord/model.js';
import { checkFigures } from '../support/invariants.js';
import { erase } from '../tables/waiting.js';
import { sharedBot, type Server } from './standings/server.js';

const newServer = sharedBot();

async function scoreSeen(server: Server, viewer: Member, { id }: Member): Promise<string | undefined> {
  return /⚔️ (.*)/u.exec(await server.read(viewer, `/gems member:${id}`))?.[1];
}

function beat(server: Server, ...people: Member[]): void {
  server.past(people.map((it) => [it, 5]));
}

test.each([
  ['', null],
  ['0', { wins: [1, 0], run: { of: 0, length: 1 } }],
  ['0001', { wins: [3, 1], run: { of: 1, length: 1 } }],
  ['1011000', { wins: [4, 3], run: { of: 0, length: 3 } }],
])('the winners "%s" make a score', (winners, score) => {
  const winsOf = (person: number, after: number) => {
    const times = [...winners].flatMap((it, time) => (Number(it) === person && time > after ? time : []));
    return { count: times.length, lastAt: Math.max(...times) };
  };
  expect(scoreFrom(winsOf)).toEqual(score);
});

test('the score counts both games, unrated ones and wins at a larger table, from either side', async () => {
  const server = await newServer();
  const { ana, ben, cy, di } = server;
  beat(server, ben, ana);
  server.past(
    [
      [ana, 5],
      [ben, 5],
    ],
    { kind: 'snap' },
  );
  expect(await scoreSeen(server, ana, ben)).toBe('Ana and Ben are level at 1–1');
  beat(server, ana, cy, ben);
  for (let game = 0; game < 3; game++) beat(server, ana, ben);
  beat(server, ana);
  for (const [viewer, member] of [
    [ana, ben],
    [ben, ana],
  ] as const)
    expect(await scoreSeen(server, viewer, member)).toBe('Ana leads Ben 5–1 · Ana won the last 5');
  expect(await scoreSeen(server, cy, ana)).toBe('Ana leads Cy 1–0');
  for (const member of [cy, di, ben]) expect(await scoreSeen(server, ben, member)).toBeUndefined();
});

test('an ending has it, a void takes a win back until it is restored, and an erasure takes all', async () => {
  const server = await newServer();
  const { world, guild, ana, ben } = server;
  server.past(
    [
      [ben, 5],
      [ana, 5],
    ],
    { ago: 2 * DAY },
  );
  beat(server, ana, ben);
  const game = await server.snarkas([ana, ben]);
  await game.playUntil(() => game.plays.length === 12);
  await server.concede(ben, '/snarkas leave');
  await server.concede(ana, '/snarkas stop');
  await world.advance(5 * SECOND);
  const won = 'Ana leads Ben 2–1 · Ana won the last 2';
  expect(server.ending()).toContain(won);

  const act = { guildId: guild.id, moderatorId: ana.id, targetId: game.id, measure: 'void' as const };
  for (const [id, undone, score] of [
    ['1', false, 'Ana and Ben are level at 1–1'],
    ['2', true, won],
  ] as const) {
    new Moderation(world.store).act({ ...act, id, undone });
    await recount(world.store);
    expect(await scoreSeen(server, ana, ben)).toBe(score);
    checkFigures(world.store);
  }
  await erase(server, ben);
  expect(await scoreSeen(server, ana, ben)).toBeUndefined();
  checkFigures(world.store);
});
