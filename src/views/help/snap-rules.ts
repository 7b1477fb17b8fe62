import { SECOND } from '../../clock.js';
import { TIE_WITHIN } from '../../games/snap/calls.js';
import { GEMS_FOR_WINNING, GEMS_PER_RACE } from '../../games/snap/gems.js';
import { IRISH_RACE } from '../../games/snap/judge.js';
import { VARIANTS, type SnapOptions, type Variant } from '../../games/snap/options.js';
import { MATCHES_BEFORE_PAUSE, PACE } from '../../tables/snap-pace.js';
import { ACCENT, button, customId, menu, row } from '../components.js';
import { VARIANT_NAMES } from '../snap/words.js';
import { counted, gems } from '../words.js';
import { lines, type Book, type Page, type Setting } from './book.js';
import { matchExamples, POOL_EXAMPLE, worked } from './snap-examples.js';

interface VariantWords {
  /** Under its name in the menu. */
  readonly summary: string;
  readonly aim: string;
  readonly whenToPress: string;
  readonly falseCall: string;
  readonly tie: string;
  readonly goingOut: string;
  /** When SNAP POOL! is right, and what it wins. */
  readonly pool?: string;
}

const TIE = `Presses within ${TIE_WITHIN} ms are a tie`;

const WORDS: Readonly<Record<Variant, VariantWords>> = {
  classic: {
    summary: 'Everybody has a pile: spot a pair',
    aim: 'Win cards, and be the last player who has any.',
    whenToPress:
      'Everybody flips onto a pile of their own. When two top cards have the **same rank**, the first to press **SNAP!** wins the matching piles.',
    falseCall: 'sends your face-up pile to the pool',
    tie: `${TIE}, and the matching piles go to the pool.`,
    goingOut:
      'Out of face-down cards, you turn your pile over. With no card at all when your turn comes, you are out.',
    pool: 'When a flipped card matches the **pool** in the middle, **SNAP POOL!** wins the pool and that pile.',
  },
  single: {
    summary: 'One pile: the same rank twice in a row',
    aim: 'Win cards, and be the last player who has any.',
    whenToPress:
      'Everybody flips onto one pile. When the **same rank** comes twice in a row, the first to press **SNAP!** wins the pile.',
    falseCall: 'costs you a card',
    tie: `${TIE}, and the pile goes to the pool.`,
    goingOut: 'With no card when your turn comes, you are out.',
    pool: 'A tie leaves a **pool** in the middle. When the top card matches it, **SNAP POOL!** wins pool and pile.',
  },
  irish: {
    summary: 'Lose your cards: the slowest takes the pile',
    aim: 'Be the first to **get rid of** all your cards.',
    whenToPress:
      'Everybody flips onto one pile while the table counts. When a card matches **the count** or **the card under it**, press **SNAP!** The slowest takes the pile.',
    falseCall: 'hands you the whole pile',
    tie: `Everybody has ${IRISH_RACE / SECOND} seconds to press. Those who don’t, or who tie for last, share the pile, and the count starts again.`,
    goingOut:
      'You win if you have no cards once a pile has been taken, so keep pressing after your last flip.',
  },
  slapjack: {
    summary: 'The simplest: press on every Jack',
    aim: 'Win all the cards.',
    whenToPress:
      'Everybody flips onto one pile. When a **Jack** turns up, the first to press **SNAP!** wins the pile.',
    falseCall: 'pays a card to whoever flipped last',
    tie: 'There are no ties, and a Jack that gets covered is lost.',
    goingOut: 'Out of cards? Win the next Jack to get back in. If somebody else wins it, you are out.',
  },
};

/** Any variant can be read, with the table's other options. */
export function snapBook(setting: Setting, variant: Variant): Book {
  const options = { ...setting.snap, variant };
  const variants = VARIANTS.map((it) => ({
    label: VARIANT_NAMES[it],
    value: it,
    description: WORDS[it].summary,
    default: it === variant,
  }));
  return {
    name: VARIANT_NAMES[variant],
    accent: ACCENT.snap,
    pages: [basics, races, winning].map((page) => page(options, WORDS[variant])),
    controls: [
      row(button('Practice game', customId('practice', 'snap', variant), 'go')),
      row(menu(customId('help-variant', setting.table?.id ?? '', variant), 'Other kinds of Snap', variants)),
    ],
  };
}

function basics(options: SnapOptions, words: VariantWords): Page {
  const count = options.deck === 'short' ? 'Ace, 8, 9 … King' : 'Ace, 2, 3 … King';
  return {
    title: 'How to play',
    paragraphs: [
      words.aim,
      lines(
        words.whenToPress,
        options.variant === 'irish' && `The count runs ${count}, and round again.`,
        ...matchExamples(options).map((example) => worked(example, options)),
      ),
      ...(words.pool ? [lines(words.pool, worked(POOL_EXAMPLE, options))] : []),
      lines(
        options.flip === 'manual'
          ? '- On your turn press **Flip**; if you don’t, the card soon flips by itself.'
          : `- Cards flip by themselves, about every ${PACE[options.pace] / SECOND} seconds.`,
        `- Don’t guess: a wrong press ${words.falseCall}, and locks you out for a while.`,
      ),
    ],
  };
}

function races(_: SnapOptions, words: VariantWords): Page {
  return {
    title: 'Races',
    paragraphs: [
      lines(
        '**Who was first?**',
        'Discord stamps each press with the time, and the stamps decide, not which press reached the bot first. Your own connection to Discord still counts.',
      ),
      words.tie,
      lines(
        '**Too late, or wrong?**',
        'A press just after a match has gone is only too late, and costs nothing.',
        `Any other press without a match ${words.falseCall}. You are also locked out 🔒 for two flips, and until the next match is over.`,
      ),
    ],
  };
}

function winning({ variant, deck, minutes }: SnapOptions, words: VariantWords): Page {
  const irish = variant === 'irish';
  return {
    title: 'Winning',
    paragraphs: [
      lines(
        `${deck === 'short' ? 'The short deck (28 cards, 8 to Ace)' : 'The full deck (52 cards)'} is dealt out. ${words.aim}`,
        words.goingOut,
      ),
      lines(
        '**Time**',
        minutes === 0
          ? 'There is no time limit.'
          : `After **${counted(minutes, 'minute')}** the ${irish ? 'fewest' : 'most'} cards win.`,
        `If nobody presses for ${MATCHES_BEFORE_PAUSE} matches in a row, the game waits for **Resume**.`,
      ),
      lines(
        '**Your gems**',
        `${gems(GEMS_PER_RACE)} for each race in which you are quickest, and ${gems(GEMS_FOR_WINNING)} for winning the game.`,
      ),
    ],
  };
}
