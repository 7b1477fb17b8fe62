import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { SECOND, systemClock, type Cancel, type Clock } from '../clock.js';
import { CARDS, type Card } from '../games/snarkas/cards.js';
import { packageFile } from '../package-files.js';
import type { Job, Outcome } from './jobs.js';
import type { PictureSpec } from './picture-spec.js';

export interface CardFace {
  readonly card: Card;
  readonly png: Uint8Array;
}

/** Draws PNGs off the main thread. Nothing rejects: null means "go without". */
export interface Painter {
  picture(spec: PictureSpec): Promise<Uint8Array | null>;
  cardFaces(): Promise<CardFace[] | null>;
  close(): Promise<void>;
}

/** A message waits for its picture, so a long queue would be worse than no picture. */
export const QUEUE_LIMIT = 8;
export const PATIENCE = 10 * SECOND;
/** After the worker fails, none is started for this long. */
export const REST_AFTER_FAILURE = 60 * SECOND;

/** Paths hold native memory that the collector doesn't see; a small heap makes it run before that piles up. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 2, maxOldGenerationSizeMb: 24 };

export function createPainter(
  log: Logger,
  clock: Clock = systemClock,
  workerFile = packageFile('dist/src/art/worker.js'),
): Painter {
  return new WorkerPainter(log, clock, workerFile);
}

class WorkerPainter implements Painter {
  private worker: Worker | null = null;
  /** The worker answers in order, so the first in line gets the next outcome. */
  private readonly waiting: ((png: Uint8Array | null) => void)[] = [];
  private cancelWatch: Cancel | null = null;
  private restUntil = -Infinity;

  constructor(
    private readonly log: Logger,
    private readonly clock: Clock,
    private readonly workerFile: string,
  ) {}

  async picture(spec: PictureSpec): Promise<Uint8Array | null> {
    return this.waiting.length < QUEUE_LIMIT ? this.draw(spec) : null;
  }

  async cardFaces(): Promise<CardFace[] | null> {
    const faces: CardFace[] = [];
    for (const card of CARDS) {
      const png = await this.draw({ kind: 'face', card });
      if (!png) return null;
      faces.push({ card, png });
    }
    return faces;
  }

  async close(): Promise<void> {
    this.restUntil = Infinity;
    await this.dismissWorker();
  }

  private async draw(job: Job): Promise<Uint8Array | null> {
    if (this.clock.now() < this.restUntil) return null;
    try {
      (this.worker ??= this.startWorker()).postMessage(job);
    } catch (error) {
      this.fail(error);
      return null;
    }
    return new Promise((resolve) => {
      if (this.waiting.push(resolve) === 1) this.watch();
    });
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerFile, { execArgv: [], resourceLimits: SMALL_HEAP });
    const ifCurrent =
      <T>(handle: (value: T) => void) =>
      (value: T) => {
        if (worker === this.worker) handle(value);
      };
    worker
      .on('message', ifCurrent(this.receive))
      .on('error', ifCurrent(this.fail))
      .on('exit', ifCurrent(this.exited))
      .unref();
    return worker;
  }

  private readonly receive = (outcome: Outcome): void => {
    if ('error' in outcome) this.log.warn({ err: outcome.error }, 'A picture could not be drawn');
    this.waiting.shift()?.('png' in outcome ? outcome.png : null);
    this.watch();
  };

  private readonly exited = (code: number): void => {
    this.fail(new Error(`The drawing thread exited with code ${code}`));
  };

  private readonly fail = (error: unknown): void => {
    this.log.warn({ err: error }, 'Drawing has failed; games go on without pictures for a minute');
    this.restUntil = this.clock.now() + REST_AFTER_FAILURE;
    void this.dismissWorker();
  };

  /** Restarts the time that the worker has for its next answer. */
  private watch(): void {
    this.cancelWatch?.();
    this.cancelWatch =
      this.waiting.length > 0
        ? this.clock.after(PATIENCE, () => this.fail(new Error('The drawing thread does not answer')))
        : null;
  }

  private async dismissWorker(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    for (const resolve of this.waiting.splice(0)) resolve(null);
    this.watch();
    await worker?.terminate();
  }
}
