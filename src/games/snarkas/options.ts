import { z } from 'zod';
import { TURN_HOURS, TURN_SECONDS, type Equipment, type OptionSpec } from '../../tables/options.js';
import { MOST_GEMS, USUAL_BOX, type Box } from './rules/box.js';
import { COPIES, GEM_RANKS } from './rules/cards.js';
import { ONE_ROUND } from './rules/scoring.js';
import type { SnarkasOptions } from './rules/types.js';

export const SNARKAS_OPTIONS: OptionSpec<SnarkasOptions> = {
  goal: {
    default: 50,
    choices: [ONE_ROUND, 50, 75, 100, 150],
    choice: (goal, t) => (goal === ONE_ROUND ? t('snarkas.option.goal.one-round') : String(goal)),
    description: (t) => t('snarkas.option.goal'),
    label: (goal, t) => t('snarkas.option.goal.label', { goal }),
  },
  must_capture: {
    default: false,
    choices: [false, true],
    description: (t) => t('snarkas.option.must-capture'),
    label: (must, t) => t(must ? 'snarkas.option.must-capture.on' : 'snarkas.option.must-capture.off'),
  },
  turn_seconds: TURN_SECONDS,
  turn_hours: TURN_HOURS,
  menu: {
    off: 'usual',
    choices: ['usual', 'plain'],
    description: (t) => t('snarkas.option.menu'),
    label: (menu, t) => t(`snarkas.option.menu.${menu}`),
  },
};

function upTo(most: number, what: string): z.ZodInt {
  const error = `expected ${what}, from 1 to ${most}`;
  return z.int(error).min(1, error).max(most, error);
}

const RANK_FORMAT = z.tuple(
  [upTo(COPIES, 'how many copies carry gems'), upTo(MOST_GEMS, 'the gems on each copy')],
  'expected [copies, gems], such as [1, 3]',
);

export const BOX_FORMAT: z.ZodType<Box> = z.strictObject(
  Object.fromEntries(GEM_RANKS.map((rank) => [rank, RANK_FORMAT.optional()])),
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `only "1" to "10" and "Z" can carry gems, not ${JSON.stringify(issue.keys[0]?.slice(0, 20))}`
        : undefined,
  },
);

export const SNARKAS_EQUIPMENT: Equipment = { option: 'gems', format: BOX_FORMAT, usual: USUAL_BOX };
