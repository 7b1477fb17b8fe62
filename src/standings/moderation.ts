import type { Tally } from './profile.js';

/** What a moderator can do to a member, or with `void` to a game. All but `erase` can be undone. */
export const MEASURES = ['hide', 'bar', 'void', 'erase'] as const;
export type Measure = (typeof MEASURES)[number];

/** One line of a server's moderation list. */
export interface ModeratorAct {
  readonly guildId: string;
  /** Of the press, so it tells the time too. */
  readonly id: string;
  readonly moderatorId: string;
  readonly measure: Measure;
  /** A user's, or for `void` a game's. */
  readonly targetId: string;
  /** Whether this act lifts the measure. */
  readonly undone: boolean;
}

/** What a member got from the games with their most frequent opponent, practice aside. */
export interface Rivalry extends Tally {
  readonly userId: string;
  readonly ratingPoints: number;
}
