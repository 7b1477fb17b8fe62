import { TURN_HOURS, TURN_SECONDS, type OptionSpec } from '../../tables/options.js';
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
