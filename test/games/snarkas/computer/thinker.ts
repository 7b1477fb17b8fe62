import { onTestFinished, vi } from 'vitest';
import { Supervisor } from '../../../../src/lib/supervisor.js';
import { Work } from '../../../../src/lib/work.js';
import { logInto } from '../../../support/logs.js';
import { playOut } from '../rules/positions.js';
import { inTurn } from './tables.js';

export const states = playOut(2, 1).states.slice(0, 48);
export const view = inTurn(states[0]!);

export function setUp() {
  const warnings: string[] = [];
  const log = logInto(warnings);
  const thinker = new Supervisor({ log, work: new Work(), complaint: 'No thought' });
  onTestFinished(() => thinker.close());
  return { thinker, warnings, run: vi.spyOn(thinker, 'run') };
}
