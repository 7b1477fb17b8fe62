import { DECKS, FLIPS, PACES, VARIANTS } from '../../games/snap/options.js';
import { GOALS } from '../../games/snarkas/types.js';
import type { GuildSettings, SettingsChange } from '../../standings/settings.js';
import { VARIANT_NAMES } from '../snap/words.js';
import { counted } from '../words.js';

export const SECTIONS = ['snarkas', 'snap', 'channels', 'board'] as const;
export type Section = (typeof SECTIONS)[number];

/** A setting that is chosen from a menu. */
export interface Field {
  readonly name: string;
  readonly section: Section;
  /** The setting as it stands, in words. */
  label(settings: GuildSettings): string;
  options(settings: GuildSettings): { label: string; value: string; default: boolean }[];
  /** Null for a value that the menu doesn't offer. */
  change(value: string | undefined): SettingsChange | null;
}

function field<Value>(spec: {
  name: string;
  section: Section;
  values: readonly Value[];
  get(settings: GuildSettings): Value;
  set(value: Value): SettingsChange;
  label(value: Value): string;
}): Field {
  return {
    name: spec.name,
    section: spec.section,
    label: (settings) => spec.label(spec.get(settings)),
    options: (settings) =>
      spec.values.map((value) => ({
        label: spec.label(value),
        value: String(value),
        default: value === spec.get(settings),
      })),
    change(chosen) {
      const value = spec.values.find((it) => String(it) === chosen);
      return value === undefined ? null : spec.set(value);
    },
  };
}

export const FIELDS: readonly Field[] = [
  field<number>({
    name: 'goal',
    section: 'snarkas',
    values: GOALS,
    get: ({ snarkas }) => snarkas.goal,
    set: (goal) => ({ snarkas: { goal } }),
    label: (goal) => `First to ${goal} gems`,
  }),
  field({
    name: 'turn_seconds',
    section: 'snarkas',
    values: [15, 20, 30, 45, 60, 90, 120, 180, 300, 600],
    get: ({ snarkas }) => snarkas.turn_seconds,
    set: (seconds) => ({ snarkas: { turn_seconds: seconds } }),
    label: (seconds) => (seconds < 120 ? `${seconds} seconds a turn` : `${seconds / 60} minutes a turn`),
  }),
  field({
    name: 'must_capture',
    section: 'snarkas',
    values: [false, true],
    get: ({ snarkas }) => snarkas.must_capture,
    set: (must) => ({ snarkas: { must_capture: must } }),
    label: (must) => (must ? 'House rule: must capture' : 'Capturing is optional'),
  }),
  field({
    name: 'variant',
    section: 'snap',
    values: VARIANTS,
    get: ({ snap }) => snap.variant,
    set: (variant) => ({ snap: { variant } }),
    label: (variant) => VARIANT_NAMES[variant],
  }),
  field({
    name: 'deck',
    section: 'snap',
    values: DECKS,
    get: ({ snap }) => snap.deck,
    set: (deck) => ({ snap: { deck } }),
    label: (deck) => (deck === 'full' ? 'Full deck' : 'Short deck (8 to Ace)'),
  }),
  field({
    name: 'pace',
    section: 'snap',
    values: PACES,
    get: ({ snap }) => snap.pace,
    set: (pace) => ({ snap: { pace } }),
    label: (pace) => ({ fast: 'Fast pace', normal: 'Normal pace', slow: 'Slow pace' })[pace],
  }),
  field({
    name: 'flip',
    section: 'snap',
    values: FLIPS,
    get: ({ snap }) => snap.flip,
    set: (flip) => ({ snap: { flip } }),
    label: (flip) => (flip === 'auto' ? 'Cards flip by themselves' : 'Players press Flip'),
  }),
  field({
    name: 'minutes',
    section: 'snap',
    values: [1, 2, 3, 5, 10, 15, 20, 30, 60, 0],
    get: ({ snap }) => snap.minutes,
    set: (minutes) => ({ snap: { minutes } }),
    label: (minutes) => (minutes === 0 ? 'No time limit' : `Ends after ${counted(minutes, 'minute')}`),
  }),
  field({
    name: 'thread',
    section: 'channels',
    values: [false, true],
    get: ({ alwaysThread }) => alwaysThread,
    set: (alwaysThread) => ({ alwaysThread }),
    label: (always) => (always ? 'Always play in a thread' : 'A thread only when asked for'),
  }),
  field({
    name: 'practice',
    section: 'board',
    values: [false, true],
    get: ({ practiceCounts }) => practiceCounts,
    set: (practiceCounts) => ({ practiceCounts }),
    label: (counts) => (counts ? 'Practice gems count' : "Practice gems don't count"),
  }),
];
