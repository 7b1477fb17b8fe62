import type { SessionInfo } from '@discordjs/ws';
import type { Liveness } from './liveness.js';
import type { Link } from './outages.js';

const NO_CAUSE = "its gateway can't be reached";

/** One shard, across its connections. Left alone, discord.js tries a failed handshake twice a second for ever. */
export class Shard {
  session: SessionInfo | null = null;
  /** From its first session on. */
  liveness: Liveness | undefined;
  /** Why the present connection is failing. */
  cause = NO_CAUSE;
  /** Resolves when it is time for the next handshake. */
  wait: Promise<void> | null = null;
  private failures = 0;
  private greeted = false;

  constructor(
    readonly link: Link,
    private readonly waitOut: (cause: string, failures: number) => Promise<void>,
  ) {}

  hello(): void {
    this.greeted = true;
    this.failures = 0;
  }

  closed(): void {
    this.liveness?.dropped();
    this.wait = this.greeted ? null : this.waitOut(this.cause, ++this.failures);
    this.greeted = false;
    this.cause = NO_CAUSE;
  }
}
