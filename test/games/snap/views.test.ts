import { describe, expect, test } from 'vitest';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import type { SnapTableView } from '../../../src/games/snap/table/table-view.js';
import { snapSummary } from '../../../src/games/snap/views/summary.js';
import { snapTable } from '../../../src/games/snap/views/table.js';
import { t } from '../../support/english.js';
import { Rig, type Setup } from './rig.js';

interface Part {
  content?: string;
  label?: string;
  custom_id?: string;
  disabled?: boolean;
  components?: Part[];
}

const flat = (parts: readonly Part[]): Part[] =>
  parts.flatMap((part) => [part, ...flat(part.components ?? [])]);
const partsOf = (shown: SnapTableView) => flat(snapTable(shown, t).components as Part[]);
const linesOf = (shown: SnapTableView) => partsOf(shown).flatMap(({ content }) => content?.split('\n') ?? []);
const buttonsOf = (shown: SnapTableView) => partsOf(shown).filter(({ label }) => label);
const screen = (rig: Rig) =>
  linesOf(rig.table.view())
    .join('\n')
    .replace(/[ \u2003\u2007]+/g, ' ');

function after(flips: number, setup: Setup): Rig {
  const rig = new Rig(setup);
  rig.toFlip(flips);
  return rig;
}

test.each([
  ['classic', ['# 7♥ 10♠ Q♦', 'Pool: empty', 'Ana · **18** cards']],
  ['single', ['# Q♦\n', 'Under it: **10♠**', 'Pool: empty']],
  ['irish', ['# Q♦ count: Three', 'Under it: **10♠**']],
  ['slapjack', ['# Q♦\n', 'Pile: 3 cards']],
] as const)('%s shows what a match depends on', (variant, expected) => {
  const rig = after(3, { variant, players: 3, cards: '7H 10S QD' });
  for (const part of [...expected, '-# SNAP! ', ' left']) expect(screen(rig)).toContain(part);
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
  expect(screen(rig)).toMatch(/Cy\*\* wins 2 cards\n.*Ana.*\+38 ms\n.*Ben.*\+988 ms\n.*Cy.*412 ms/);
});

test("after a tie the pool's top card is shown, but not as a live card", () => {
  const rig = after(2, { cards: '7H 7S' });
  rig.press(0, 400);
  rig.press(1, 400);
  rig.clock.advance(1000);
  expect(screen(rig)).toMatch(/# — —\nPool: \*\*7♠\*\* · 2 cards\n🤝 Tie/);
  expect(screen(rig)).toContain('POOL!');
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
      linesOf(shown).map((line) => /^-?# /.exec(line)?.[0]),
      buttonsOf(shown).filter(({ label }) => label !== 'Resume'),
    ]);
    expect(new Set(shapes.map((shape) => JSON.stringify(shape))).size).toBe(1);

    for (const { shown, view } of running.filter(({ shown }) => shown.countdown === null)) {
      const headings = linesOf(shown).filter((line) => line.startsWith('# '));
      const cards = headings.join(' ').match(/\w+[♠♥♦♣]/g) ?? [];
      const live = [view.pile.top, ...view.players.map(({ top }) => top)].filter((card) => card !== null);
      expect(cards.map((card) => card.replace(/.$/, (suit) => 'SHDC'['♠♥♦♣'.indexOf(suit)]!))).toEqual(live);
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

  test("names the winner, and gives each player's cards, races, best time, false calls and gems", () => {
    const rig = raced();
    rig.table.leave('user 1');
    expect(snapSummary(rig.table.view(), t)).toEqual([
      '## 🏆 Ana wins!',
      'Single Pile Snap: everybody else left.',
      '**Ana** · 48 cards · +1💎',
      '-# 1 race won · best 500 ms · 1 false call',
      '**Ben** · left',
      '-# 0 races won · 0 false calls',
    ]);
  });

  test('of a stopped game has no winner, and says when gems are for practice', () => {
    const rig = raced({ players: [{ name: 'Ana' }, 'easy'] });
    rig.table.stop('stopped', 0);
    const lines = snapSummary(rig.table.view(), t);
    expect([lines[0], lines.at(-1)]).toEqual([
      '## Single Pile Snap stopped',
      expect.stringContaining('practice'),
    ]);
  });
});
