import { MessageFlags, RequestMethod, Routes, type APIMessage } from 'discord.js';
import type { Logger } from 'pino';
import type { Clock } from '../../lib/clock.js';
import { TOKEN_LIFE, type StoredDeferral, type StoredDeferrals } from '../../store/deferrals.js';
import { note } from '../../views/components.js';
import type { Api } from '../rest/api.js';
import { payloadOf } from '../rest/payload.js';

interface Deps {
  readonly stored: StoredDeferrals;
  readonly api: Api;
  /** The local one. */
  readonly clock: Clock;
  readonly log: Logger;
}

/** Remembers who is looking at "thinking…", so that after a crash the next start can tell them to try again. */
export class Deferrals {
  private readonly leftOver: readonly StoredDeferral[];

  constructor(private readonly deps: Deps) {
    this.leftOver = deps.stored.all();
  }

  began(token: string, apology: string): void {
    this.store(() => this.deps.stored.add({ token, at: this.deps.clock.now(), apology }));
  }

  ended(token: string): void {
    this.store(() => this.deps.stored.remove(token));
  }

  /** For those that the last run left. Never rejects. */
  async apologise(applicationId: string): Promise<void> {
    const { api, clock } = this.deps;
    for (const { token, at, apology } of this.leftOver) {
      const path = Routes.webhookMessage(applicationId, token);
      const shown =
        clock.now() - at < TOKEN_LIFE && (await api.byToken<APIMessage>({ method: RequestMethod.Get, path }));
      // The answer may have got there just before the crash.
      if (shown && !shown.failed && (shown.body.flags ?? 0) & MessageFlags.Loading)
        await api.byToken({ method: RequestMethod.Patch, path, ...payloadOf(note(apology)) });
      this.ended(token);
    }
  }

  /** No answer depends on it. */
  private store(write: () => void): void {
    try {
      write();
    } catch (err) {
      this.deps.log.debug({ err }, 'Could not store who awaits an answer');
    }
  }
}
