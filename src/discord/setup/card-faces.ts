import { Routes, type RESTGetAPIApplicationEmojisResult } from 'discord.js';
import type { Logger } from 'pino';
import { BackgroundTask } from '../../lib/background-task.js';
import { HOUR, MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { within } from '../../lib/sleep.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Work } from '../../lib/work.js';
import type { Face } from '../../views/game-views.js';
import type { Gateway } from '../gateway/gateway.js';

const RETRY_AFTER = { uploading: HOUR, looking: 10 * MINUTE };
/** Enough to list the faces that are there, but not to upload them. */
const SHORT_WAIT = 2 * SECOND;

interface Emoji {
  readonly id: string;
  readonly name: string;
}

interface Deps {
  readonly gateway: Pick<Gateway, 'rest' | 'applicationId'>;
  readonly painter: Pick<Supervisor, 'run'>;
  readonly faces: readonly Face[];
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
  /** False in the processes of a sharded bot that leave uploading to another. */
  readonly upload: boolean;
}

/** Finds the card faces among the application's emoji, and uploads those that are missing, until it has them all. */
export class CardFaces {
  /** The whole deck or nothing, because a row of faces mixed with text is hard to read. */
  readonly emoji = new Map<string, Emoji>();
  private readonly retries: BackgroundTask;
  private firstTry: Promise<void> | null = null;

  constructor(private readonly deps: Deps) {
    this.retries = new BackgroundTask(deps.clock, () => deps.work.track(this.attempt()));
  }

  /** Settles when the first try has ended, well or badly. */
  load(): Promise<void> {
    return (this.firstTry ??= this.attempt().then((wait) => this.retries.askAfter(wait)));
  }

  /** Like `load`, but it doesn't wait long. */
  async loadBriefly(): Promise<void> {
    await within(this.deps.clock, SHORT_WAIT, this.load());
  }

  close(): void {
    this.retries.close();
  }

  /** Resolves to the wait before another try, if one is needed. */
  private async attempt(): Promise<number | null> {
    const { faces, upload, log } = this.deps;
    try {
      const deck = (await this.list()).filter(({ name }) => faces.some((face) => face.name === name));
      const missing = faces.filter(({ name }) => !deck.some((emoji) => emoji.name === name));
      if (missing.length > 0 && !upload) return RETRY_AFTER.looking;
      for (const face of missing) deck.push(await this.upload(face));
      if (missing.length > 0) log.info({ count: missing.length }, 'Uploaded the card faces as emoji');
      for (const emoji of deck) this.emoji.set(emoji.name, emoji);
      return null;
    } catch (err) {
      // A request that stopping cuts short is no fault: the next start finishes the job.
      if (!this.retries.closed)
        log.warn({ err }, 'The card emoji could not be set up; cards are written as text');
      return upload ? RETRY_AFTER.uploading : RETRY_AFTER.looking;
    }
  }

  private async list(): Promise<Emoji[]> {
    const { rest, applicationId } = this.deps.gateway;
    const list = await rest.get(Routes.applicationEmojis(applicationId));
    return (list as RESTGetAPIApplicationEmojisResult).items.map(({ id, name }) => ({ id, name }));
  }

  private async upload({ name, drawing }: Face): Promise<Emoji> {
    const { rest, applicationId } = this.deps.gateway;
    const png = await this.deps.painter.run(drawing);
    if (!png) throw new Error('The faces could not be drawn');
    const image = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
    try {
      const made = await rest.post(Routes.applicationEmojis(applicationId), { body: { name, image } });
      return { id: (made as Emoji).id, name };
    } catch (error) {
      // It may be there all the same: when an answer is lost, discord.js's retry is refused for its name.
      const found = (await this.list()).find((emoji) => emoji.name === name);
      if (!found) throw error;
      return found;
    }
  }
}
