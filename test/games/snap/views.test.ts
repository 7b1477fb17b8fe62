import { describe, expect, test } from 'vitest';
import { cardsOf } from '../../../src/games/snap/rules/cards.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import type { SnapTableView } from '../../../src/games/snap/table/table-view.js';
import { ROOM } from '../../../src/games/snap/views/fit.js';
import { snapReplay } from '../../../src/games/snap/views/replay.js';
import { snapSummary } from '../../../src/games/snap/views/summary.js';
import { snapTable } from '../../../src/games/snap/views/table.js';
import { cardText } from '../../../src/games/snap/views/words.js';
import type { Language } from '../../../src/language/language.js';
import { flatten, textOf } from '../../../src/local-discord/message-parts.js';
import type { Component } from '../../../src/local-discord/message-schema.js';
import { anonymousId } from '../../../src/tables/anonymous.js';
import { lineWidth } from '../../../src/views/fit/width.js';
import { t } from '../../support/english.js';
import { Rig, type Setup } from './rig.js';

const partsOf = (shown: SnapTableView, language = t) =>
  flatten(snapTable(shown, language).components as Component[]);
const linesOf = (shown: SnapTableView, language = t) =>
  partsOf(shown, language).flatMap((it) => (it.type === 10 ? it.content.split('\n') : []));
const buttonsOf = (shown: SnapTableView) => partsOf(shown).filter((it) => it.type === 2);
const screen = (rig: Rig) =>
  linesOf(rig.table.view())
    .join('\n')
    .replaceAll(/(?<=[♥♦])\ufe0f/g, '')
    .replace(/`\s*(\S+?)\s*`/g, '[$1]');

/** Says everything twice, the second time in wide letters. */
const WORDY = Object.assign(
  (...given: Parameters<Language>) => `${t(...given)} ${'語'.repeat(t(...given).length)}`,
  t,
) as Language;

function after(flips: number, setup: Setup): Rig {
  const rig = new Rig(setup);
  rig.toFlip(flips);
  return rig;
}

test.each([
  [
    'classic',
    'full',
    /# \[7♥\] Ana\n-# \*\*18\*\* cards.*\n# \[10♠\] Ben\n.*\n# \[Q♦\] Cy\n.*\n## \[··\] pool\n/,
  ],
  ['single', 'full', /# \[Q♦\] Cy\n## \[10♠\] under it\n## \[··\] pool\n/],
  ['irish', 'full', /# \[Q♦\] Cy\n## \[10♠\] under it\n## \[3\] count: Three\n/],
  ['irish', 'pictures', /# \[🐘\] Cy\n## \[🏠\] under it\n## \[🐶\] the count\n/u],
  ['slapjack', 'full', /# \[Q♦\] Cy\n## Pile: 3 cards\n/],
] as const)(
  '%s with the %s deck shows whose each card is, and what it may match',
  (variant, deck, expected) => {
    const rig = after(3, { variant, deck, players: 3, cards: '7H 10S QD' });
    for (const part of [expected, '-# SNAP! ', ' left']) expect(screen(rig)).toMatch(part);
  },
);

test('red suits are drawn in colour, and black ones as text', () => {
  expect((['JH', 'JD', 'JS', 'JC'] as const).map((it) => cardText(it, { deck: 'full' }))).toEqual([
    'J♥\ufe0f',
    'J♦\ufe0f',
    'J♠',
    'J♣',
  ]);
});

test('SNAP POOL! is on only while there is a pool', () => {
  const rig = after(2, { cards: '7H 7S 7D' });
  const isOff = () => buttonsOf(rig.table.view()).find(({ label }) => label === 'SNAP POOL!')!.disabled;
  expect(isOff()).toBe(true);
  for (const seat of [0, 1]) rig.press(seat, 400);
  rig.toFlip(3);
  expect(isOff()).toBeFalsy();
  rig.press(0, 400, { call: 'pool' });
  rig.clock.advance(1000);
  expect([isOff(), /^## .*/m.exec(screen(rig))![0]]).toEqual([true, '## 7 = pool · in 400 ms']);
});

test.each<[Setup, number, number[], string]>([
  [{ cards: '7H 7S' }, 2, [412, 450], '7 = 7 · by 38 ms'],
  [{ cards: '7H 7S' }, 2, [412], '7 = 7 · in 412 ms'],
  [{ cards: '7H 7S' }, 2, [412, 1112], '7 = 7 · by 700 ms'],
  [
    { cards: '7H 7S', players: [{ name: 'Ana' }, { name: 'Ben', headStart: 500 }] },
    2,
    [400, 850],
    'by 50 ms',
  ],
  [{ cards: 'QH QS', deck: 'pictures', variant: 'single' }, 2, [400, 410], '🐘 = 🐘 · 10 ms apart'],
  [{ cards: 'JH', variant: 'slapjack' }, 1, [400, 405], 'Jack · by 5 ms'],
  [{ cards: '9H 2S', variant: 'irish', players: 3 }, 2, [400, 500, 560], '2 = count · by 60 ms'],
  [{ cards: '9H 9S', variant: 'irish', players: 3 }, 2, [400, 500], '9 = 9 · in 400 ms'],
])(
  'the result of %j, at flip %i with presses after %j ms, is in a heading: %s',
  (setup, flip, times, expected) => {
    const rig = after(flip, setup);
    times.forEach((ms, seat) => rig.press(seat, ms));
    rig.toFlip(flip + 1);
    const headings = linesOf(rig.frames.at(-2)!.shown).filter((line) => line.startsWith('## '));
    expect(headings.at(-1)).toContain(expected);
  },
);

test('a computer that loses a race by far still shows by how much', () => {
  const rig = after(1, { cards: 'JH', variant: 'slapjack', players: [{ name: 'Ana' }, 'easy'] });
  rig.press(0, 300);
  rig.toFlip(2);
  const { at } = rig.entries('late')[0]!;
  expect(linesOf(rig.frames.at(-2)!.shown)).toContain(`## Jack · by ${at! - rig.flips[0]!.at - 300} ms`);
});

test('with six players the news says what there is no room for beside a name', () => {
  const rig = after(1, { players: 6, cards: '2H 3H 3S' });
  rig.press(0, 300);
  rig.clock.advance(700);
  expect(screen(rig)).toMatch(/Ana ❌ 8\n[^]*False call: \*\*Ana\*\*\n-# ❌ No match: lost 1 card/);
  rig.toFlip(3);
  rig.press(0, 300);
  rig.clock.advance(400);
  expect(screen(rig)).toMatch(/Ana 🔒 8\n[^]*🔒 Ana: right, but locked/);
});

test('the picture deck has 13 pictures, four of each', () => {
  const faces = cardsOf('pictures').map((card) => cardText(card, { deck: 'pictures' }));
  expect([...new Set(faces)].map((face) => faces.filter((it) => it === face).length)).toEqual(
    Array(13).fill(4),
  );
  expect(faces.join('')).toMatch(/^\p{Emoji_Presentation}{52}$/u);
});

test('with manual flips, the table says whose turn it is to press Flip', () => {
  expect(screen(after(1, { flip: 'manual', cards: '7H' }))).toContain('**Ben**, press Flip');
  expect(screen(after(1, { flip: 'manual', cards: '7H', players: [{ name: 'Ana' }, 'easy'] }))).not.toContain(
    'press Flip',
  );
});

test("a race shows the winner's time and every gap, a straggler's too", () => {
  const rig = after(2, { players: 3, cards: '7H 7S' });
  rig.press(2, 412);
  rig.press(0, 450);
  rig.press(1, 1400);
  rig.toFlip(3);
  expect(screen(rig)).toMatch(/Ana\n.*\+38 ms\n.*Ben\n.*\+988 ms\n.*Cy\n.*412 ms/);
});

test("after a tie the pool's top card is shown, but not as a live card", () => {
  const rig = after(2, { cards: '7H 7S' });
  rig.press(0, 400);
  rig.press(1, 400);
  rig.clock.advance(1000);
  expect(screen(rig)).toMatch(/# \[··\] Ben\n.*\n## 7 = 7 · 0 ms apart\n🤝 Tie.*\n-# \[7♠\] pool · 2 cards/);
  rig.toFlip(3);
  expect(screen(rig)).toContain('\n## [7♠] pool · 2 cards');
  expect(screen(rig)).toContain('POOL!');
});

describe('news', () => {
  test('of a race goes with the next flip, and the times with the flip after', () => {
    const rig = after(2, { cards: '7H 7S' });
    rig.press(0, 400);
    rig.clock.advance(1000);
    expect(screen(rig)).toContain('**Ana** wins 2 cards');
    rig.toFlip(3);
    expect(screen(rig)).not.toContain('wins');
    rig.toFlip(4);
    expect(screen(rig)).not.toContain('400 ms');
  });

  test('never hides whose turn it is to press Flip', () => {
    const rig = after(2, { cards: '7H 7S', flip: 'manual' });
    rig.press(0, 400);
    rig.clock.advance(1000);
    expect(screen(rig)).toContain('wins 2 cards\n-# 👆 **Ben**, press Flip');
    rig.toFlip(3);
    expect(screen(rig)).toContain('\n👆 **Ana**, press Flip');
  });
});

describe('the table says why', () => {
  test('a false call just before a right one cost a pile', () => {
    const rig = after(3, { players: 3, cards: '9D 7H 7S' });
    rig.press(0, 300, { call: 'pool' });
    rig.press(1, 400);
    rig.clock.advance(1000);
    expect(screen(rig)).toMatch(
      /Ana\n.*Wrong button: lost 1 card\n[^]*Ben\*\* wins 2 cards\n-# ❌ False call: \*\*Ana/,
    );
  });

  test('the wrong button was wrong, and that the pair which it leaves can’t be won', () => {
    const rig = after(2, { cards: '7H 7S' });
    rig.press(0, 300, { call: 'pool' });
    rig.clock.advance(1000);
    expect(screen(rig)).toMatch(/Wrong button[^]*# ~~\[7♠\]~~ Ben[^]*## ~~\[7♥\]~~ pool[^]*can’t be won/);

    const single = after(2, { variant: 'single', cards: '7H 7S' });
    single.press(0, 300, { call: 'pool' });
    single.clock.advance(1000);
    expect(screen(single)).toContain('That match needed SNAP!');
    expect(screen(single)).not.toContain('~~');
  });

  test('a right call did nothing, and how long the lock lasts', () => {
    const rig = after(1, { variant: 'slapjack', cards: '2H 3H 4H 5H JH 6H 7H' });
    rig.press(0, 300);
    rig.clock.advance(700);
    expect(screen(rig)).toMatch(/No match: lost 1 card[^]*Locked out: two flips, and a match/);
    rig.toFlip(3);
    expect(screen(rig)).toContain('🔒 Locked until a match is over');
    rig.until(() => rig.view.rightCalls.length > 0);
    rig.press(0, 300);
    rig.clock.advance(400);
    expect(linesOf(rig.frames.at(-1)!.shown).join()).toContain('🔒 Right, but locked out');
  });

  test('somebody is out of Slapjack, whose presses then get no note', () => {
    const rig = after(1, { variant: 'slapjack', players: 3, cards: '2H JH' });
    const [ana, , cy] = rig.table.record.state!.players;
    cy!.down = [...cy!.down, ...ana!.down];
    ana!.down = [];
    rig.toFlip(2);
    expect(screen(rig)).toContain('Win the next Jack to stay in');
    rig.press(1, 400);
    rig.clock.advance(1000);
    expect(screen(rig)).toMatch(/Out: no cards, and missed the Jack[^]*wins 2 cards\n-# 💨 Ana is out/);
    expect(rig.pressed(0)).toBeNull();
  });

  test('nobody can pause to study a match that the next flip will open', () => {
    const rig = after(2, { cards: '7H 7S' });
    rig.press(0, 300, { call: 'pool' });
    rig.clock.advance(700);
    rig.table.pause('user 1');
    expect(screen(rig)).toContain('**Ben**: pause 1 of 2');
    expect(screen(rig)).not.toMatch(/[♠♥]/);
  });

  test('a pair is dead in a pause', () => {
    const rig = after(3, { players: 3, cards: '9D 7H 7S' });
    rig.restart();
    expect(screen(rig).match(/^# .*/gm)).toEqual(['# [9♦] Ana', '# ~~[7♥]~~ Ben', '# ~~[7♠]~~ Cy']);
  });
});

test('the replay of a game that one false call lost tells of it, with the cards and the end', () => {
  const rig = after(2, { variant: 'irish', deck: 'short', cards: 'KH QS' });
  rig.press(1, 300);
  rig.onFrame = ({ view, isFlip }) => {
    if (isFlip && view.rightCalls[0]) [0, 1].forEach((seat) => rig.press(seat, 400 + 100 * seat));
  };
  rig.until(() => rig.isOver);
  const told = textOf(snapReplay(rig.table.record, rig.log, 0, t) as never).replaceAll('\u00a0', ' ');
  expect(told).toContain('1 false call**');
  expect(told).toContain(
    '`1` ❌ False call: **Ben**\n-# ❌ No match: took 2 cards\n-# Cards: Ana 13 · Ben 15',
  );
  expect(told).toContain('the first with no cards wins');
});

test('the replay has every press on a match: in time, too late, or locked out', () => {
  const rig = after(1, { variant: 'slapjack', players: 3, cards: '2H JH 3H 4H 5H 6H JS 7H' });
  rig.press(0, 300);
  rig.toFlip(2);
  [300, 400, 1200].forEach((ms, seat) => rig.press(seat, ms));
  rig.until(() => rig.entries('race').length > 0);
  rig.until(() => rig.view.rightCalls.length > 0 && rig.flips.length > 2);
  rig.press(2, 2900);
  rig.toFlip(rig.flips.length + 2);
  rig.table.stop('stopped', 0);
  const told = (log: typeof rig.log) =>
    [0, 1]
      .map((page) => textOf(snapReplay(rig.table.record, log, page, t) as never).replaceAll('\u00a0', ' '))
      .join();
  expect(told(rig.log)).toContain('Ben 400 ms · Ana 300 ms (locked out) · Cy 1,200 ms (too late)');
  expect(told(rig.log)).toContain('nobody won it\n-# Cy 2,900 ms (too late)');
  const older = rig.log.map((it) => (it.type === 'late' ? { type: it.type, seat: it.seat } : it));
  expect(told(older)).toContain('Ben 400 ms · Ana (too late) · Cy (too late)');
});

describe.each(VARIANTS)('through a whole game of %s', (variant) => {
  test('the lines and buttons stay put, and only live cards are in headings', () => {
    const names = ['# J♥', '@everyone', 'W'.repeat(32), '🎉'.repeat(16), 'Ana\n# Ben'];
    const rig = new Rig({ variant, players: [...names.map((name) => ({ name })), 'easy'], minutes: 3 });
    rig.onFrame = ({ view, isFlip }) => {
      if (view.paused) rig.table.resume('user 0');
      const seat = rig.flips.length % 5;
      if (isFlip && rig.flips.length < 25 && (view.rightCalls[0] || seat === 0)) rig.press(seat, 1050);
      if (isFlip && rig.flips.length === 20) rig.table.leave('user 4');
      if (isFlip && rig.flips.length === 30) rig.restart();
    };
    rig.until(() => rig.isOver);

    const running = rig.frames.filter(({ shown }) => shown.status === 'playing');
    expect(running.some(({ view }) => view.paused)).toBe(true);
    const shapes = running.map(({ shown }) => [
      linesOf(shown).map((line) => /^-?#+ /.exec(line)?.[0]),
      buttonsOf(shown).map(({ custom_id }) => custom_id?.replace('start:', 'pause:')),
    ]);
    expect(new Set(shapes.map((shape) => JSON.stringify(shape))).size).toBe(1);

    for (const { shown, view } of running.filter(({ shown }) => shown.countdown === null)) {
      const headings = linesOf(shown).filter((line) => line.startsWith('# '));
      const cards = headings.join(' ').match(/\w+[♠♥♦♣]/g) ?? [];
      const live = [view.pile.top, ...view.players.map(({ top }) => top)].filter((card) => card !== null);
      expect(cards.map((card) => card.replace(/.$/, (suit) => 'SHDC'['♠♥♦♣'.indexOf(suit)]!))).toEqual(live);
    }
    for (const { shown } of running.filter(({ shown }) => shown.lately.length > 0 || shown.game.paused)) {
      const plain = (language: Language) => linesOf(shown, language).filter((line) => !line.startsWith('#'));
      expect(plain(t).filter((line) => /…(\*\*)?$/.test(line) && !/^\*\*[^*]*\*\*$/.test(line))).toEqual([]);
      const roomFor = (line: string) => (line.startsWith('-# ') ? ROOM.small : ROOM.line);
      expect(
        plain(WORDY).filter((line) => lineWidth(line.replace('-# ', '')) > roomFor(line) + 0.01),
      ).toEqual([]);
      expect(linesOf(shown, WORDY)).toHaveLength(linesOf(shown).length);
    }
    expect(buttonsOf(rig.table.view())).toEqual([]);
  });
});

describe('the summary', () => {
  function raced(setup: Setup = {}): Rig {
    const rig = after(2, { variant: 'single', cards: '7H 7S', minutes: 1, ...setup });
    rig.press(0, 500);
    rig.toFlip(4);
    rig.pressed(0, 'snap', rig.clock.now() + 900);
    rig.toFlip(5);
    return rig;
  }

  test("gives each player's cards, races, best time and false calls", () => {
    const rig = raced();
    rig.table.stop('stopped', 0);
    expect(snapSummary(rig.table.view(), t).lines).toEqual([
      '**Ana** · 25 cards',
      '-# 1 race won · best 500 ms · 1 false call',
      '**Ben** · 23 cards',
      '-# 0 races won · 0 false calls',
    ]);
  });

  test('gives six players one line each, and keeps an erased one out of the text and the picture', () => {
    const rig = raced({ players: 6 });
    rig.table.stop('stopped', 0);
    const view = rig.table.view();
    const seats = view.seats.with(5, { userId: anonymousId('flo'), name: 'Flo', presence: 'here' });
    const summary = snapSummary({ ...view, seats }, t);
    expect(summary.lines).toHaveLength(5);
    expect(summary.lines).toContain('-# **Ana** 9 cards · 1 race · 500 ms · 1 false');
    expect(JSON.stringify(summary.picture)).toMatch(/Ana.*Eli/);
    expect(JSON.stringify(summary)).not.toContain('Flo');
  });

  test('keeps the winner among six out of the small print', () => {
    const rig = raced({ players: 6 });
    rig.table.stop('stopped', 0);
    const { lines } = snapSummary({ ...rig.table.view(), winners: [0] }, t);
    expect(lines.map((line) => line.startsWith('-# '))).toEqual([false, true, true, true, true, true]);
  });
});
