import type { Logger } from 'pino';
import { HOUR, MINUTE, SECOND, type Cancel, type Clock } from '../../lib/clock.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Work } from '../../lib/work.js';
import type { Face } from '../../views/game-views.js';
import { syncCardEmoji } from './card-emoji.js';
import type { Gateway } from '../gateway/gateway.js';

const RETRY_AFTER = { uploading: HOUR, looking: 10 * MINUTE };
/** Enough to list the faces that are there, but not to upload them. */
const SHORT_WAIT = 2 * SECOND;

interface Deps {
  readonly gateway: Gateway;
  readonly painter: Supervisor;
  readonly faces: readonly Face[];
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
  readonly upload: boolean;
}

/** Keeps trying for the card emoji until it has them all. */
export class CardFaces {
  readonly emoji = new Map<string, { id: string; name: string }>();
  private firstTry: Promise<void> | null = null;
  private cancelRetry: Cancel | null = null;
  private closed = false;
  private readonly log: Logger;

  constructor(private readonly deps: Deps) {
    this.log = deps.log.child({});
  }

  /** Settles when the first try has ended, well or badly. */
  load(): Promise<void> {
    return (this.firstTry ??= this.sync());
  }

  /** Like `load`, but it doesn't wait long. */
  loadBriefly(): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.deps.clock.after(SHORT_WAIT, resolve);
      void this.load().then(resolve).finally(cancel);
    });
  }

  close(): void {
    this.closed = true;
    this.cancelRetry?.();
    // An upload that stopping cuts short is no fault: the next start finishes it.
    this.log.level = 'silent';
  }

  private async sync(): Promise<void> {
    const { gateway, painter, faces, clock, work, upload } = this.deps;
    const { rest, applicationId } = gateway;
    await syncCardEmoji({ rest, applicationId, painter, faces, upload, into: this.emoji, log: this.log });
    if (this.emoji.size === faces.length || this.closed) return;
    const wait = upload ? RETRY_AFTER.uploading : RETRY_AFTER.looking;
    this.cancelRetry = clock.after(wait, () => void work.track(this.sync()));
  }
}
