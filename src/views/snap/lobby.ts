import type { SnapOptions, Variant } from '../../games/snap/options.js';
import { counted } from '../words.js';
import { VARIANT_NAMES } from './words.js';

const BLURBS: Readonly<Record<Variant, string>> = {
  classic: 'When two cards show the same rank, be the first to press **SNAP!** and win both piles.',
  single:
    'When a card has the same rank as the one under it, be the first to press **SNAP!** and win the pile.',
  irish:
    'Get rid of your cards: press **SNAP!** when a card matches the count or the card under it, because the slowest takes the pile.',
  slapjack: 'When a Jack turns up, be the first to press **SNAP!** and win the pile.',
};

export function snapTitle({ variant }: SnapOptions): string {
  return VARIANT_NAMES[variant];
}

/** One sentence for somebody who hasn't read the rules. */
export function snapBlurb({ variant }: SnapOptions): string {
  return BLURBS[variant];
}

export function snapOptionsLine({ deck, pace, flip, minutes }: SnapOptions): string {
  return [
    deck === 'short' ? 'Short deck' : 'Full deck',
    flip === 'manual' ? 'you flip your own cards' : `${pace} pace`,
    minutes === 0 ? 'no time limit' : counted(minutes, 'minute'),
  ].join(' · ');
}
