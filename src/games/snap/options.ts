import type { Option, OptionSpec } from '../../tables/options.js';
import { DECKS, FLIPS, PACES, VARIANTS, type SnapOptions } from './rules/options.js';

export const SNAP_OPTIONS: OptionSpec<SnapOptions> = {
  variant: wordOption('variant', VARIANTS, 'classic'),
  deck: wordOption('deck', DECKS, 'full'),
  pace: wordOption('pace', PACES, 'normal'),
  flip: wordOption('flip', FLIPS, 'auto'),
  minutes: {
    default: 5,
    range: { min: 0, max: 60 },
    choices: [1, 2, 3, 5, 10, 15, 20, 30, 60, 0],
    description: (t) => t('snap.option.minutes'),
    label: (minutes, t) => t('snap.option.minutes.label', { minutes }),
  },
};

function wordOption<Value extends string>(
  name: Exclude<keyof SnapOptions, 'minutes'>,
  choices: readonly Value[],
  usual: Value,
): Option<Value> {
  return {
    default: usual,
    choices,
    description: (t) => t(`snap.option.${name}`),
    choice: (value, t) => t(`snap.option.${name}.choice`, { value }),
    label: (value, t) => t(`snap.option.${name}.label`, { value }),
  };
}
