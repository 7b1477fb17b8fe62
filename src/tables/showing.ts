export interface ShowRequest {
  /** A good moment to post the table anew, if chat has buried it. */
  readonly naturalBreak?: boolean;
  /** The game runs by itself, so it is watched for being buried, and may be posted anew with this change. */
  readonly keepInView?: boolean;
  /** Send it even if nothing in it changed, to learn whether Discord can be reached. */
  readonly force?: boolean;
}

/** Discord confirmed that it shows a table. Times are on Discord's clock. */
export interface Showing {
  /** The table's revision when the message was rendered. Revisions in between may have been skipped. */
  readonly revision: number;
  /** When the first attempt to show this content left. It cannot have been visible earlier. */
  readonly sentAt: number;
  /** Discord's own timestamp if `exact`; else when the confirmation arrived. */
  readonly shownAt: number;
  readonly exact: boolean;
  /** When a request for this table last went unanswered, or a press could not be answered. */
  readonly failedAt: number;
  /** Where the bot is absent: the hand that is to play has outlived its tokens, so nothing new reaches it. */
  readonly handIsLost: boolean;
}
