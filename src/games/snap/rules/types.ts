import type { Card, Rank } from './cards.js';
import type { SnapOptions } from './options.js';

export type Call = 'snap' | 'pool';

/** A press on SNAP! or SNAP POOL!. All times in a game are milliseconds on Discord's clock. */
export interface Press {
  readonly seat: number;
  readonly call: Call;
  readonly at: number;
  /** In a race it counts as this much earlier. */
  readonly headStart?: number;
}

interface TimedCall extends Press {
  /** The reaction time. */
  readonly ms: number;
}

export interface Figures {
  racesWon: number;
  /** The quickest right call, whether or not it won. */
  bestMs: number | null;
  falseCalls: number;
}

export interface Player extends Figures {
  /** Face down; the first card is flipped next. */
  down: readonly Card[];
  /** Classic's own face-up pile. In every face-up pile the last card is on top. */
  up: readonly Card[];
  status: 'in' | 'out' | 'left';
  /** Locked out up to and including the flip of this number. */
  lockedThrough: number;
  /** Locked out until a match is won or covered. */
  sitsOutMatch: boolean;
  /** While they have no card: higher than that of whoever ran out before them. From version 3 on, as is the next. */
  ranOut?: number;
  /** Once they are out: how many are placed below them. */
  outlasted?: number;
  /** How often they have paused the game. */
  pauses?: number;
}

export interface Match {
  /** The calls that are right. */
  readonly calls: readonly Call[];
  /** The card that made it, and the number of that flip. */
  readonly card: Card;
  readonly flip: number;
}

export type EndCause =
  /** The variant's own goal: last player in, all the cards, or none. */
  | 'won'
  | 'time'
  /** Everybody else left. */
  | 'walkover'
  /** Only computers were still in, so the cards were counted. */
  | 'counted'
  /** No two players held cards of one rank, so no shuffle could bring a match. */
  | 'deadlock';

export interface Result {
  readonly cause: EndCause;
  readonly winners: readonly number[];
}

type PauseCause = 'asked' | 'reading' | 'idle' | 'restart';

export interface Pause {
  readonly cause: PauseCause;
  /** Who spent one of their pauses on it. */
  readonly seat?: number;
}

export interface SnapState {
  options: SnapOptions;
  /** The version of the rules that it was dealt under, and is played by to its end. Missing in version 1. */
  rulesVersion?: number;
  players: Player[];
  /** The shared face-up pile of every variant but classic. */
  pile: readonly Card[];
  /** Penalty cards, face down under that pile. */
  buried: readonly Card[];
  pool: readonly Card[];
  /** Whose turn comes next, whether or not they have a card. */
  turn: number;
  flips: number;
  lastFlipper: number | null;
  flipsWithoutMatch: number;
  match: Match | null;
  /** The seats that went out or left, first to go first. */
  gone: readonly number[];
  /** A flip is logged once it is known when it was shown. */
  unlogged: { readonly seat: number; readonly card: Card; readonly dealtAt: number } | null;
  /** The game before the last flip, for as long as that flip can be taken back. */
  before: SnapState | null;
  playedMs: number;
  /** When `playedMs` was brought up to date; null while the game's clock stands still. */
  playedUntil: number | null;
  paused: PauseCause | null;
  pausedBy?: number;
  result: Result | null;
}

export interface RaceEntry {
  readonly type: 'race';
  /** The card that made the match. */
  readonly card: Card;
  /** What the reaction times are measured from. */
  readonly shownAt: number;
  /** The right calls, earliest first, head starts counted. */
  readonly calls: readonly TimedCall[];
  /** Null for a tie, and for an Irish race that nobody pressed for. */
  readonly winner: number | null;
  /** How many cards moved, and who got them: nobody if they went to the pool. */
  readonly cards: number;
  readonly takers: readonly number[];
}

export interface FalseCall extends Press {
  readonly type: 'false-call';
  /** The number of the flip that it was made on. */
  readonly flip: number;
  /** The call that was right, if the wrong button was pressed on a match. */
  readonly instead?: Call;
}

export interface FalseCallEntry extends FalseCall {
  /** How many cards it cost. */
  readonly cards: number;
}

/** A press for a match that could not win it. Older logs have only the seat. */
export interface LateEntry {
  readonly type: 'late';
  readonly seat: number;
  readonly at?: number;
  /** It was in time, but the player was locked out. */
  readonly locked?: true;
}

/** The actions that are logged just as they are. */
type LoggedAction =
  /** The last flip is undone, with whoever went out just before it. */
  | { readonly type: 'take-back' }
  /** The open match is closed without a race, because presses couldn't reach the bot. */
  | { readonly type: 'no-race' }
  | { readonly type: 'leave'; readonly seat: number; readonly at: number }
  | ({ readonly type: 'pause'; readonly at: number } & Pause)
  | { readonly type: 'resume'; readonly at: number };

export type SnapEntry =
  /** `deck` is dealt from the front, one card at a time, starting left of the dealer. */
  | {
      readonly type: 'deal';
      readonly dealer: number;
      readonly deck: readonly Card[];
      readonly rulesVersion?: number;
    }
  | {
      readonly type: 'flip';
      readonly seat: number;
      readonly card: Card;
      readonly shownAt: number;
      readonly dealtAt: number;
      /** The game was interrupted, or ended, before Discord's confirmation was stored; `shownAt` repeats `dealtAt`. */
      readonly unconfirmed?: true;
    }
  | RaceEntry
  | FalseCallEntry
  /** A new match was shown; somebody pressed for it and could not win. They tell who took part, and move no card. */
  | { readonly type: 'match' }
  | LateEntry
  /** The outcome of one shuffle, in the order in which the rules asked for them. */
  | { readonly type: 'shuffle'; readonly cards: readonly Card[] }
  | LoggedAction
  | { readonly type: 'unstick' }
  | { readonly type: 'out'; readonly seat: number }
  | ({ readonly type: 'end'; readonly at: number } & Result);

export type SnapAction =
  /** Takes the next turn: mostly a flip, but it may end the game instead. */
  | { readonly type: 'flip'; readonly at: number }
  /** Null when Discord's confirmation will never be known. */
  | { readonly type: 'shown'; readonly at: number | null }
  /** Presses of one millisecond count in the order given. */
  | { readonly type: 'race'; readonly shownAt: number; readonly calls: readonly Press[]; readonly at: number }
  | FalseCall
  | LoggedAction
  /** Ends the game by counting the cards. */
  | { readonly type: 'count'; readonly at: number };

export type SnapRefusal =
  | 'game-over'
  | 'paused'
  | 'not-paused'
  | 'no-pause-left'
  | 'not-in'
  | 'race-open'
  | 'no-match'
  | 'nothing-to-take-back';

interface PlayerView extends Readonly<Figures> {
  /** Face down and own face up. */
  readonly cards: number;
  readonly top: Card | null;
  readonly status: Player['status'];
  readonly lockedOut: boolean;
  /** What is left of a lockout: so many flips after this one, and perhaps a match. */
  readonly lockedFlips: number;
  readonly sitsOutMatch: boolean;
  readonly pausesLeft: number;
}

/** Snap has no private cards, so every seat sees the same. */
export interface SnapView {
  readonly options: SnapOptions;
  readonly players: readonly PlayerView[];
  readonly pile: { readonly top: Card | null; readonly under: Card | null; readonly size: number };
  readonly pool: { readonly top: Card | null; readonly size: number };
  /** The rank that Irish Snap counted with the top card. */
  readonly count: Rank | null;
  /** The calls that are right just now. */
  readonly rightCalls: readonly Call[];
  /** The calls that the cards show a match for, but that would win nothing. */
  readonly closedCalls: readonly Call[];
  readonly flips: number;
  readonly lastFlipper: number | null;
  readonly nextFlipper: number;
  /** Null without a time limit. */
  readonly msLeft: number | null;
  readonly paused: PauseCause | null;
  readonly pausedBy: number | null;
  readonly result: Result | null;
}
