import { expect, test } from 'vitest';
import { seededRandom } from '../../src/lib/random.js';
import type { Credit, Seat, TableRecord } from '../../src/tables/record.js';
import { ended, settle } from '../../src/tables/settling.js';
import { higher } from '../games/higher/index.js';

const { rules } = higher;
const options = { cards: 3, turn_seconds: 60 };
const state = { ...rules.start(options, 2, seededRandom(1)).state, points: [3, 1] };
const ana: Seat = { userId: 'ana', name: 'Ana', presence: 'here' };
const ben: Seat = { userId: 'ben', name: 'Ben', presence: 'here' };
const playOf = (seat: number) => ({ type: 'play', seat, by: 'a person' });

function playing(seats: Seat[]): TableRecord<typeof options, typeof state> {
  const place = { id: '1', guildId: '2', channelId: '3', kind: 'higher', hostId: 'ana', createdAt: 0 };
  return { ...place, options, status: 'playing', seats, state, winners: [], shelvedAt: null, ending: null };
}

/** Ana has made a play. */
function history(credits: Credit[] = [], repeat = false) {
  return { log: () => [playOf(0)], credits: () => credits, isRepeat: () => repeat, isDecisive: () => false };
}

test.each<[string, Seat, { played?: false; repeat?: true; practice?: boolean }, string]>([
  ['two people', ben, {}, 'ana 3, ben 1: cards, rated'],
  ['two who have had their rated games', ben, { repeat: true }, 'ana 3, ben 1: cards, repeat'],
  ['one who took no part', ben, { played: false }, 'ana (3), ben (1): cards, practice'],
  ['the computer', { level: 'easy' }, {}, 'ana (3): cards, computer'],
  ['the computer, for real gems', { level: 'easy' }, { practice: false }, 'ana 3: cards, computer'],
  ['two people, for practice', ben, { practice: true }, 'ana (3), ben (1): cards, rated'],
])('a game is settled with %s', (_, other, { played = true, repeat, practice }, expected) => {
  const before = playing([ana, other]);
  const last = { record: { ...before, winners: [0] }, entries: played ? [playOf(1)] : [] };
  const change = ended(last, rules, 'played-out', null, 500);
  const { record, entries, credits } = settle(before, change, rules, history([], repeat), 900, practice);
  const gems = credits.map((it) => `${it.userId} ${it.practice ? `(${it.gems})` : it.gems}`).join(', ');
  expect(`${gems}: ${record.verdict?.why}, ${record.verdict?.unrated ?? 'rated'}`).toBe(expected);
  expect([record.status, entries, credits[0]?.at]).toEqual(['finished', last.entries, 500]);
});

test('a change that ends nothing has no verdict', () => {
  const record = playing([ana, ben]);
  expect(settle(record, { record }, rules, history(), 900)).toEqual({ record, entries: [], credits: [] });
});

test('a stop is logged, and its verdict counts the gems that were stored before', () => {
  const before = playing([ana, ben]);
  const stored = { userId: 'ana', gems: 10, reason: 'round 1', practice: false, at: 100 };
  const change = ended({ record: before, entries: [playOf(1)] }, rules, 'stopped', 1, 500);
  const { record, entries } = settle(before, change, rules, history([stored]), 900);
  expect(entries).toEqual([playOf(1), { type: 'stop', reason: 'stopped', seat: 1, at: 500 }]);
  expect(record).toMatchObject({ status: 'stopped', winners: [0] });
  expect(record.verdict?.findings).toMatchObject([{ gems: 13 }, { gems: 1, forfeit: 'conceded' }]);
});
