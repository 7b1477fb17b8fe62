// What the host has set for the application in Discord's developer portal.
import { RateLimitError, Routes, type APIApplication, type REST } from 'discord.js';
import type { Logger } from 'pino';
import { BackgroundTask } from '../../lib/background-task.js';
import { backoff, HOUR, SECOND, type Clock } from '../../lib/clock.js';
import type { Work } from '../../lib/work.js';
import { installUrlOf } from './installs.js';

export async function applicationOf(rest: REST): Promise<APIApplication> {
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  if (!application.id) throw new Error("the answer is not Discord's");
  return application;
}

/** Switches that leave a connected bot looking dead. */
export function* portalFaults(application: APIApplication): Generator<string> {
  if (application.interactions_endpoint_url)
    yield 'Discord sends every command elsewhere. Clear General Information, Interactions Endpoint URL.';
  if (application.bot_require_code_grant)
    yield "The invite link can't work. Turn off Bot, Requires OAuth2 Code Grant.";
}

interface Deps {
  readonly rest: REST;
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
}

/** Asks for the application at each start, until Discord answers. No event tells of a later change. */
export class Portal {
  /** Undefined until Discord has answered. */
  application: APIApplication | undefined;
  readonly answered: Promise<APIApplication>;
  private onAnswer: (application: APIApplication) => void = () => undefined;
  private readonly retries: BackgroundTask;
  private failures = 0;

  constructor(private readonly deps: Deps) {
    this.answered = new Promise((resolve) => (this.onAnswer = resolve));
    this.retries = new BackgroundTask(deps.clock, () => deps.work.track(this.attempt()));
  }

  get installUrl(): string | null {
    return this.application ? installUrlOf(this.application) : null;
  }

  /** Settles when the first try has ended, well or badly. */
  async ask(): Promise<void> {
    this.retries.askAfter(await this.attempt());
  }

  close(): void {
    this.retries.close();
  }

  /** Resolves to the wait before another try, if one is needed. */
  private async attempt(): Promise<number | null> {
    try {
      this.application = await applicationOf(this.deps.rest);
      this.onAnswer(this.application);
      return null;
    } catch (err) {
      this.deps.log.debug({ err }, 'Discord did not say what the application allows');
      const limit = err instanceof RateLimitError ? err.retryAfter : 0;
      return Math.max(limit, backoff(++this.failures, 10 * SECOND, HOUR));
    }
  }
}
