/** Why a table did nothing. Each has a sentence in views/refusals.ts. */
export type Refusal =
  | 'game-over'
  | 'not-started'
  | 'already-started'
  | 'not-seated'
  | 'no-table'
  | 'already-seated'
  | 'seated-elsewhere'
  | 'table-full'
  | 'too-few-players'
  | 'host-only'
  | 'host-starts'
  | 'host-stops'
  | 'lobby-changed'
  | 'not-your-turn'
  | 'old-menu'
  | 'illegal-play'
  | 'hint-solo-only'
  | 'not-your-flip'
  | 'out-of-game'
  | 'too-many-for-person'
  | 'too-many-for-server';

/** Null when the table took the request. */
export type Verdict = Refusal | null;
