import type { Logger } from 'pino';

/** Logs, once each, what this Discord does where its documentation is silent. */
export class Observations {
  private readonly seen = new Set<string>();

  constructor(private readonly log: Logger) {}

  /** A finding isn't new because its `detail` is. */
  once(finding: string, detail = ''): void {
    if (this.seen.size < this.seen.add(finding).size) this.log.info(`Observed: ${finding}${detail}`);
  }
}
