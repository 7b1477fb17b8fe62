import type { Person } from '../../../tables/record.js';

export const ENTRANTS = { min: 3, max: 64 } as const;
export const MOST_ROUNDS = 10;
export const MOST_HOURS_AHEAD = 7 * 24;

export interface Entrant extends Person {
  /** Only who `left` may come back. `dropped` is for not showing up; `removed`, barred or erased. */
  readonly status: 'in' | 'left' | 'dropped' | 'removed';
}

/** One value for each player of a match, in the order of their seats. */
export type Both<T> = readonly [T, T];

export interface Result {
  readonly points: Both<number>;
  /** `score`: the game was cut short, and the score at that moment counted. */
  readonly why: 'played' | 'score' | 'forfeit' | 'no-show';
  /** Who took part in its game, or saw it through. Without it, both did if the match has a game. */
  readonly played?: Both<boolean>;
}

export interface Match {
  /** Places in the list of entrants. */
  readonly pair: Both<number>;
  readonly ready: Both<boolean>;
  /** Its thread, or the tournament's channel. Null until one is chosen. */
  readonly channelId: string | null;
  /** The message that calls the pair. */
  readonly messageId: string | null;
  /** How often it began again because its call or its table was lost. */
  readonly recalls: number;
  /** How many of those times it was its game that was lost. */
  readonly replays?: number;
  /** For pressing Ready, and then for the game. Null until the pair is called. */
  readonly deadline: number | null;
  /** Set once both are ready: the id of the second press. */
  readonly gameId: string | null;
  readonly result: Result | null;
}

export interface Round {
  readonly matches: readonly Match[];
  readonly bye: number | null;
}

export interface TournamentEnding {
  /** `no-pairing`: it ended early, since another round would have broken the pairing rules. */
  readonly reason: 'played-out' | 'no-pairing' | 'stopped' | 'expired' | 'lost-channel';
  readonly at: number;
  readonly champion: number | null;
}

/** The time at which a tournament starts by itself. */
interface Appointment {
  readonly at: number;
  /** Of the ping that comes shortly before. It never starts without one. */
  readonly reminder: 'later' | 'due' | 'sent';
}

/** All that is stored about a tournament. Plain JSON. */
export interface Tournament {
  /** The id of the command that opened it. */
  readonly id: string;
  readonly guildId: string;
  readonly channelId: string;
  /** Discord's type of the channel, if the bot may make threads in it. */
  readonly threadsIn: number | null;
  readonly kind: string;
  readonly options: object;
  readonly organiserId: string;
  /** Before the start, what the organiser asked for, if anything. */
  readonly roundCount: number | null;
  /** In the order in which they joined. */
  readonly entrants: readonly Entrant[];
  /** Empty during the sign-up. */
  readonly rounds: readonly Round[];
  /** Only during the sign-up. */
  readonly appointment?: Appointment;
  /** The expired sign-up that this one opens again, until its entrants have been told. */
  readonly reopens?: string;
  /** It expired, and has been opened again since. Its entrants are told only once. */
  readonly reopened?: true;
  /** The sign-up's last ping, which goes once it is outdated. */
  readonly pingId?: string;
  /** When the sign-up's next step is due, or the break after a round is over. */
  readonly deadline: number | null;
  /** The outages until then have been added to its deadlines, and its matches'. */
  readonly fairUntil?: number;
  readonly ending: TournamentEnding | null;
  /** The message that shows it. */
  readonly messageId: string | null;
  /** It has ended, and has nothing left to show. */
  readonly closed: boolean;
  /** Rises with each stored change, so that an import can tell the later copy. */
  readonly revision: number;
}
