import type { Way } from '../../../views/game-views.js';
import { SNARKAS_OPTIONS } from '../options.js';
import { ONE_ROUND } from '../rules/scoring.js';
import type { SnarkasOptions } from '../rules/types.js';

const A_TURN_A_DAY = 24;
/** A round is 48 plays of some 6 s each. */
const MINUTES_A_ROUND = 5;
/** What the leading side gains in a round, about. */
const GEMS_A_ROUND = 30;

export const WAYS: readonly Way<SnarkasOptions>[] = [
  {
    id: 'quick',
    options: () => ({ goal: ONE_ROUND, turn_hours: undefined }),
    name: (t) => t('snarkas.way.quick'),
    about: (_, t) => t('snarkas.way.quick.about', { minutes: MINUTES_A_ROUND }),
  },
  {
    id: 'full',
    options: ({ goal }) => ({
      goal: goal === ONE_ROUND ? SNARKAS_OPTIONS.goal.default : goal,
      turn_hours: undefined,
    }),
    name: (t) => t('snarkas.way.full'),
    about: ({ goal }, t) =>
      t('snarkas.way.full.about', { goal, minutes: Math.ceil(goal / GEMS_A_ROUND) * MINUTES_A_ROUND }),
  },
  {
    id: 'slow',
    // One round takes days, so only a club that has chosen to plays more.
    options: ({ turn_hours }) => (turn_hours ? {} : { goal: ONE_ROUND, turn_hours: A_TURN_A_DAY }),
    name: (t) => t('snarkas.way.slow'),
    about: ({ goal, turn_hours: hours = A_TURN_A_DAY }, t) => t('snarkas.way.slow.about', { goal, hours }),
  },
];
