import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar, type ZoneChange } from '../../../src/features/daily/calendar.js';
import { streakOf } from '../../../src/features/daily/days.js';
import { findZone, zonesLike } from '../../../src/features/daily/ritual/zone-names.js';
import { DAY, HOUR, MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { addDays, dateIn, timeIn } from '../../../src/lib/time-zones.js';

const utc = (text: string): number => Date.parse(`${text}Z`);
const always = (zone: string): ZoneChange => ({ at: utc('2020-01-01T12:00'), zone, day: '2020-01-01' });
const run = (days: string[]) => days.map((day) => ({ day, score: 0, par: 0 }));

const DAYS = [
  ['Pacific/Pago_Pago', '2026-06-10', '2026-06-10T11:00', 24],
  ['Pacific/Marquesas', '2026-06-10', '2026-06-10T09:30', 24],
  ['America/Los_Angeles', '2026-03-08', '2026-03-08T08:00', 23],
  ['America/Los_Angeles', '2026-11-01', '2026-11-01T07:00', 25],
  // Midnight doesn't exist in the first of each pair. In the second it comes twice, or the day's last hour does.
  ['America/Havana', '2026-03-08', '2026-03-08T05:00', 23],
  ['America/Havana', '2026-11-01', '2026-11-01T04:00', 25],
  ['America/Santiago', '2026-09-06', '2026-09-06T04:00', 23],
  ['America/Santiago', '2026-04-04', '2026-04-04T03:00', 25],
  ['America/St_Johns', '2026-03-08', '2026-03-08T03:30', 23],
  ['America/St_Johns', '2026-11-01', '2026-11-01T02:30', 25],
  ['UTC', '2028-02-29', '2028-02-29T00:00', 24],
  ['Europe/Berlin', '2026-03-29', '2026-03-28T23:00', 23],
  ['Europe/Berlin', '2026-10-25', '2026-10-24T22:00', 25],
  ['Asia/Kolkata', '2027-01-01', '2026-12-31T18:30', 24],
  ['Asia/Kathmandu', '2026-06-10', '2026-06-09T18:15', 24],
  ['Australia/Lord_Howe', '2026-10-04', '2026-10-03T13:30', 23.5],
  ['Australia/Lord_Howe', '2026-04-05', '2026-04-04T13:00', 24.5],
  ['Pacific/Chatham', '2026-09-27', '2026-09-26T11:15', 23],
  ['Pacific/Chatham', '2026-04-05', '2026-04-04T10:15', 25],
  ['Pacific/Kiritimati', '2026-06-10', '2026-06-09T10:00', 24],
] as const;

test.each(DAYS)('in %s, %s begins at %s UTC and has %d hours', (zone, day, begins, hours) => {
  const calendar = new Calendar([always(zone)]);
  const [start, end] = [utc(begins), utc(begins) + hours * HOUR];
  expect([calendar.startOf(day), calendar.endOf(day)]).toEqual([start, end]);
  const days = [start - 1, start, end - 1, end].map((time) => calendar.dayOf(time));
  expect(days).toEqual([addDays(day, -1), day, day, addDays(day, 1)]);
  expect(streakOf(run(days), calendar.dayOf(end))).toBe(3);
  expect(streakOf(run([days[0]!, days[3]!]), calendar.dayOf(end), calendar.disturbedDays)).toBe(1);
});

test.each([
  ['2026-03-29', 2, '2026-03-29T01:00'],
  ['2026-03-29', 9, '2026-03-29T07:00'],
  ['2026-10-25', 9, '2026-10-25T08:00'],
])('in Berlin on %s, hour %d comes at %s UTC', (day, hour, time) => {
  expect(timeIn('Europe/Berlin', day, hour)).toBe(utc(time));
});

test.each([
  ['UTC', 'America/Los_Angeles', '10T12:00', '11T07:00', '11', []],
  ['UTC', 'America/Los_Angeles', '10T02:00', '11T07:00', '11', []],
  ['UTC', 'Asia/Tokyo', '10T12:00', '10T15:00', '11', ['10']],
  ['UTC', 'Asia/Tokyo', '10T16:00', '11T15:00', '12', ['11']],
  ['Pacific/Pago_Pago', 'Pacific/Kiritimati', '11T10:30', '12T10:00', '13', ['11', '12']],
  ['Pacific/Kiritimati', 'Pacific/Pago_Pago', '09T10:30', '11T11:00', '11', []],
])('from %s to %s at %s, 10 June ends at %s', (from, zone, at, ends, next, disturbed) => {
  const june = (text: string): string => `2026-06-${text}`;
  const calendar = new Calendar([always(from), { at: utc(june(at)), zone, day: june('10') }]);
  expect(calendar.dayOf(utc(june(at)))).toBe(june('10'));
  expect(calendar.endOf(june('10'))).toBe(utc(june(ends)));
  expect(calendar.dayOf(utc(june(ends)))).toBe(june(next));
  expect(calendar.dayBefore(june(next))).toBe(june('10'));
  expect(calendar.disturbedDays.filter((it) => it > '2026')).toEqual(disturbed.map(june));
});

test('no run of changes begins a day, repeats one, breaks a streak or cuts an attempt short', () => {
  const zones = fc.constantFrom(...new Set(DAYS.map(([zone]) => zone)));
  const starts = fc.constantFrom('03-06', '03-27', '04-02', '09-04', '10-23', '10-30');
  const waits = fc.integer({ min: 1, max: (30 * HOUR) / MINUTE }).map((it) => it * MINUTE);
  const property = fc.property(starts, fc.array(fc.tuple(waits, zones), { maxLength: 8 }), (date, steps) => {
    const began = utc(`2026-${date}T12:00`);
    const changes: ZoneChange[] = [];
    const attempts: { day: string; at: number; promised: number }[] = [];
    let now = began;
    for (const [wait, zone] of steps) {
      const before = new Calendar(changes);
      const day = before.dayOf((now += wait));
      attempts.push({ day, at: now - 1, promised: before.endOf(day) });
      changes.push({ at: now, zone, day });
      const end = new Calendar(changes).endOf(day);
      expect(end).toBeGreaterThan(now);
      expect(dateIn(zone, end)).not.toBe(dateIn(zone, end - 1));
    }
    const calendar = new Calendar(changes);
    for (const { day, at, promised } of attempts)
      expect(calendar.promisedEnd(day, at)).toBeGreaterThanOrEqual(promised);

    const times = range(Math.ceil((now + 3 * DAY - began) / (3 * HOUR))).map((it) => began + it * 3 * HOUR);
    const days = times.map((time) => calendar.dayOf(time));
    expect(days).toEqual([...days].sort());
    for (const [index, time] of times.entries()) {
      expect(days[index]! <= dateIn('Pacific/Kiritimati', time)).toBe(true);
      if (index % 4 === 0)
        expect(calendar.startOf(days[index]!) <= time && time < calendar.endOf(days[index]!)).toBe(true);
    }
    // Somebody who leaves each deal to the last moment that they were told of.
    const missed = attempts.filter(({ day, promised }) => calendar.endOf(day) < promised).map((it) => it.day);
    const played = [...new Set(days)].filter((day) => !missed.includes(day));
    expect(streakOf(run(played), days.at(-1)!, calendar.disturbedDays)).toBe(played.length);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['europe/BERLIN', 'Europe/Berlin'],
  [' new york ', 'America/New_York'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['US/Pacific', 'America/Los_Angeles'],
  ['Asia/Calcutta', 'Asia/Kolkata'],
  ['kiev', 'Europe/Kyiv'],
  ['Buenos Aires', 'America/Argentina/Buenos_Aires'],
  ['utc', 'UTC'],
  ...['Mars/Olympus', '+02:00', 'UTC+2', 'BST', 'Europe', '', '__proto__'].map((it) => [it, null]),
])('"%s" is the zone %s', (typed, zone) => {
  expect(findZone(typed!)).toBe(zone);
});

test('a half-typed city comes before a name that only holds it', () => {
  expect(zonesLike('ber').slice(0, 2)).toEqual(['Europe/Berlin', 'Atlantic/Bermuda']);
});
