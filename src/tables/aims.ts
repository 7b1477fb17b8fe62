// What a game gives people to aim at: the things that it measures in a log, and what each is good for.
import type { Key, Language } from '../language/language.js';
import type { PublicRecord } from './record.js';
import type { LogEntry } from './rules.js';

export interface Aims<Id extends string = string, Options = object> {
  /** Their ids are stored, and unique among all games. */
  readonly measures: Readonly<Record<Id, Measure>>;
  /** By seat, for an ended game: what its person did themselves. A broken log counts as far as it can be read. */
  read(game: PublicRecord<Options>, log: readonly LogEntry[]): Readings<Id>[];
}

export type Readings<Id extends string = string> = Partial<Record<Id, number>>;

export interface Measure {
  /** What counts of a person's games: the highest reading, the lowest, or their sum. */
  readonly keeps: 'most' | 'least' | 'total';
  readonly achievements: readonly Achievement[];
  /** Makes the best of it one of a club's records. */
  readonly record?: {
    /** It counts in practice too, whatever the club has chosen. */
    readonly inPractice?: true;
    name(t: Language): string;
    figure(t: Language, value: number): string;
  };
}

export interface Achievement {
  /** The catalogue has its name as `achievement.ID`, and what it takes as `achievement.ID.how`. */
  readonly id: Described<Key>;
  readonly goal: number;
  /** For its medal: an SVG path within 30 of the origin. */
  readonly emblem: string;
}

type Described<K> = K extends `achievement.${infer Id}.how` ? Id : never;
