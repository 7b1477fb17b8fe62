import { RESTJSONErrorCodes } from 'discord.js';
import type { Logger } from 'pino';
import type { StoredFollowUps } from '../../store/follow-ups.js';
import type { Result } from './api.js';
import type { Token } from './tokens.js';

/** What Discord allows an interaction that came through a member's own install alone. */
const MOST_FOLLOW_UPS = 5;
/** What a courtesy leaves of them: enough for a last score and the ending. */
const RESERVE = 2;

const NONE_LEFT = {
  failed: 'refused',
  status: 400,
  code: RESTJSONErrorCodes.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages,
  reason: 'The token has had all its follow-ups',
} as const;

/** Counts the posts of each rationed token, whoever makes them. Each is stored before it leaves, so no crash forgets it. */
export class FollowUps {
  /** The counts that the disk would not take. */
  private readonly unstored = new Map<string, number>();

  constructor(
    private readonly stored: StoredFollowUps,
    private readonly log: Logger,
  ) {}

  /** A `courtesy` is a message that the game can do without. */
  allows(token: Token, courtesy = false): boolean {
    return !token.rationed || this.countOf(token) < MOST_FOLLOW_UPS - (courtesy ? RESERVE : 0);
  }

  /** Makes a post, unless it would be one too many. One that got no answer counts. */
  async spend<T>(token: Token, post: () => Promise<Result<T>>): Promise<Result<T>> {
    if (!token.rationed) return post();
    if (!this.allows(token)) return NONE_LEFT;
    this.note(token, this.countOf(token) + 1);
    const result = await post();
    if (result.failed === 'refused' && result.code === NONE_LEFT.code) this.note(token, MOST_FOLLOW_UPS);
    else if (result.failed && result.failed !== 'unsure') this.note(token, this.countOf(token) - 1);
    return result;
  }

  private countOf({ token }: Token): number {
    return this.unstored.get(token) ?? this.stored.countOf(token);
  }

  private note(token: Token, count: number): void {
    try {
      this.stored.set(token, count);
      this.unstored.delete(token.token);
    } catch (err) {
      this.unstored.set(token.token, count);
      this.log.debug({ err }, 'Could not store a count of follow-ups');
    }
  }
}
