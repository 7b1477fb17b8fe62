import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkReason } from '../../../bench/review/checker/reasons.js';
import { checkBadLuck, checkHint, checkMerits } from '../../../bench/review/checker/remarks.js';
import { measureReasons } from '../../../bench/review/reasons.js';
import { explain } from '../../../src/games/snarkas/computer/advice/explain.js';
import type { Merit } from '../../../src/games/snarkas/computer/advice/merits.js';
import { playedFacts } from '../../../src/games/snarkas/computer/advice/played.js';
import type { Fact, SolvedFact } from '../../../src/games/snarkas/computer/advice/reason.js';
import { asHint } from '../../../src/games/snarkas/computer/advice/hint.js';
import { parsePlay } from '../../../src/games/snarkas/rules/plays.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { early, inTurn, late } from '../../games/snarkas/computer/tables.js';

const play = (text: string) => parsePlay(text)!;
const between = (better: string, worse: string, cost = 4) => ({
  better: play(better),
  worse: play(worse),
  cost,
});
const faults = (state: SnarkasState, better: string, worse: string, fact: object) =>
  checkReason(state, { ...between(better, worse), facts: [fact as Fact] }).faults;

const EMPTY_FLOP = early({ flop: '', collected: ['6 6', '7 7'], hands: ['1 1 2 4 J Z', '3 3 5 8 9 A'] });
const LAST_DEAL = late({ flop: '2 5', hands: ['8 J', '9 10'], lastCollector: 1 });

test('in a sample of games nothing is false, and the costliest plays are explained', () => {
  expect(measureReasons(14, 1).targets.filter(({ met }) => !met)).toEqual([]);
}, 120_000);

test('the checker runs no code but the rules’ and its own', () => {
  const folder = packageFile('bench/review/checker');
  const imports = readdirSync(folder).flatMap((file) =>
    [...readFileSync(`${folder}/${file}`, 'utf8').matchAll(/^import (?!type )[^;]*'(.*)';/gm)].map(
      (it) => it[1],
    ),
  );
  expect(imports.length).toBeGreaterThan(10);
  expect(imports.filter((path) => !/^\.\/|\/snarkas\/rules\/|\/lib\/(lists|random)/.test(path!))).toEqual([]);
});

test('a SNARKAS that needs the Flop to stay as it is, is refused', () => {
  const sure = { type: 'snarkas-soon', whose: 'own', turns: 1, better: 1, worse: 0 };
  expect(faults(EMPTY_FLOP, '1', 'Z', sure)).toContainEqual(
    expect.stringContaining('1 after the better play is 0'),
  );
  expect(checkMerits(EMPTY_FLOP, play('1'), [{ type: 'sets-up-snarkas' } as unknown as Merit])).toHaveLength(
    1,
  );
});

test('“it keeps the Jolt” is refused, in the last deal and before it', () => {
  const keeps = { type: 'keeps', card: 'J', better: 0, worse: 0 };
  expect(faults(LAST_DEAL, '8', 'J', keeps)).toContain('in the last deal it names no line');
  expect(faults(EMPTY_FLOP, '1', 'J', keeps)).not.toEqual([]);
  expect(faults(EMPTY_FLOP, '1', '4', keeps)).toEqual(['keeps: it is not kept by the better play alone']);
});

test('most cards is refused when the other side has 28, and so is a hint without its warning', () => {
  const theirs = '1 1 1 1 2 2 2 2* 5 5 5 5 8 8 8 8 10 10 10 10* J J J J Z Z Z Z';
  const state = early({ flop: '3 4 9', hands: ['7 A', '6 9'], collected: ['3 3 3 4 4', theirs] });
  expect(checkMerits(state, play('7x3 4'), [{ type: 'cards', count: 3, lead: -20 }])).toHaveLength(1);
  const hint = asHint(inTurn(state), play('7x3 4'));
  expect([hint, { ...hint, warning: null }].map((it) => checkHint(state, it).length)).toEqual([0, 1]);
  expect(checkBadLuck(state, play('7x3 4'), play('9x9'), 0.01)).toEqual(['the chance was another']);
});

test('neither the fallback nor a slight fact covers a cost, whatever worth the coach gives it', () => {
  const state = early({ flop: '1 9 A', hands: ['1 8', '6 6'] });
  const slight = { type: 'wins', by: 'cards', better: 2, worse: 0, worth: 99 } as const;
  const worths = [[], [slight], [slight, slight]].map((facts) =>
    checkReason(state, { ...between('1x1', '8'), facts }),
  );
  expect(worths).toMatchObject([0, 2, 2].map((worth) => ({ faults: [], worth })));
});

test('a true fact is refused once it is turned round, or a figure is changed', () => {
  const state = early({ flop: '7 9', collected: ['2 2'], hands: ['3 5 8 9 A J', '1 1 4 4 6 6'] });
  const plays = between('3', '9x9');
  const facts = [...explain(inTurn(state), plays).facts, playedFacts(inTurn(state), plays)[0]!];
  expect(facts.map(({ type }) => type)).toEqual(['risk', 'snarkas-soon']);
  for (const fact of facts) {
    expect(faults(state, '3', '9x9', fact)).toEqual([]);
    expect(faults(state, '9x9', '3', fact)).not.toEqual([]);
    expect(faults(state, '3', '9x9', { ...fact, worse: Number(fact.worse) + 0.2 })).not.toEqual([]);
  }
});

test('a line is refused if it is impossible, miscounted, or not the best', () => {
  const state = late({ flop: '2', hands: ['8 9', '10 J'], lastCollector: 0 });
  const [fact] = explain(inTurn(state), between('9', '8')).facts as [SolvedFact];
  const withWorse = (change: object) =>
    faults(state, '9', '8', { ...fact, worse: { ...fact.worse, ...change } });
  const laid = ['10', '9', 'J'].map((card, index) => ({ ...play(card), seat: 1 - (index % 2), bonus: null }));
  expect(withWorse({})).toEqual([]);
  expect(withWorse({ plays: fact.worse.plays.toReversed() })).not.toEqual([]);
  expect(withWorse({ gems: { own: 0, other: 0 } })).toEqual([expect.stringContaining('the round ends')]);
  expect(withWorse({ plays: laid })).toContain('line: somebody could play better');
});
