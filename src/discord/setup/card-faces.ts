import { Routes, type RESTGetAPIApplicationEmojisResult } from 'discord.js';
import type { Logger } from 'pino';
import { BackgroundTask } from '../../lib/background-task.js';
import { backoff, HOUR, MINUTE, SECOND, type Clock } from '../../lib/clock.js';
import { within } from '../../lib/sleep.js';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Work } from '../../lib/work.js';
import type { Emoji, Face, UploadedFace } from '../../views/game-views.js';
import type { Gateway } from '../gateway/gateway.js';

const RETRY_AFTER = { uploading: HOUR, looking: 10 * MINUTE };
/** Enough to list the faces that are there, but not to upload them. */
const SHORT_WAIT = 2 * SECOND;

interface Deps {
  readonly gateway: Pick<Gateway, 'rest' | 'applicationId'>;
  readonly painter: Pick<Supervisor, 'run'>;
  /** The faces that are wanted from the start. */
  readonly usual: readonly Face[];
  readonly clock: Clock;
  readonly work: Work;
  readonly log: Logger;
  /** In a sharded bot one process uploads the usual faces. Any other face is uploaded by whichever needs it. */
  readonly leads: boolean;
}

/** Finds the card faces among the application's emoji, and uploads those that are missing, until it has all that are wanted. */
export class CardFaces implements Emoji {
  private readonly uploaded = new Map<string, UploadedFace>();
  private readonly wanted: Map<string, Face>;
  private readonly wholeDecks = new WeakSet<readonly Face[]>();
  private readonly task: BackgroundTask;
  private firstTry: Promise<void> | null = null;
  private failures = 0;

  constructor(private readonly deps: Deps) {
    this.wanted = new Map(deps.usual.map((face) => [face.name, face]));
    this.task = new BackgroundTask(deps.clock, () => deps.work.track(this.attempt()));
  }

  /** The whole deck or nothing, because a row of faces mixed with text is hard to read. */
  get(deck: readonly Face[]): ReadonlyMap<string, UploadedFace> | undefined {
    if (this.wholeDecks.has(deck)) return this.uploaded;
    const missing = this.missingOf(deck);
    for (const face of missing.filter(({ name }) => !this.wanted.has(name))) {
      this.wanted.set(face.name, face);
      // While the usual faces are missing, the try that is due for them sees to these too.
      void this.load().then(() => this.hasUsual && this.task.ask());
    }
    if (missing.length > 0) return undefined;
    this.wholeDecks.add(deck);
    return this.uploaded;
  }

  /** Settles when the first try has ended, well or badly. */
  load(): Promise<void> {
    return (this.firstTry ??= this.attempt().then((wait) => this.task.askAfter(wait)));
  }

  /** Like `load`, but it doesn't wait long. */
  async loadBriefly(): Promise<void> {
    await within(this.deps.clock, SHORT_WAIT, this.load());
  }

  close(): void {
    this.task.close();
  }

  private get hasUsual(): boolean {
    return this.missingOf(this.deps.usual).length === 0;
  }

  private missingOf(faces: Iterable<Face>): Face[] {
    return [...faces].filter(({ name }) => !this.uploaded.has(name));
  }

  /** Resolves to the wait before another try, if one is needed. */
  private async attempt(): Promise<number | null> {
    const { usual, leads, log } = this.deps;
    if (this.missingOf(this.wanted.values()).length === 0) return null;
    try {
      for (const emoji of await this.list()) this.uploaded.set(emoji.name, emoji);
      const due = this.missingOf(this.wanted.values()).filter((face) => leads || !usual.includes(face));
      for (const face of due) {
        if (this.task.closed) return null;
        this.uploaded.set(face.name, await this.upload(face));
      }
      if (due.length > 0) log.info({ count: due.length }, 'Uploaded the card faces as emoji');
      this.failures = 0;
      return this.hasUsual ? null : RETRY_AFTER.looking;
    } catch (err) {
      // A request that stopping cuts short is no fault: the next start finishes the job.
      if (!this.task.closed)
        log.warn({ err }, 'The card emoji could not be set up; cards are written as text');
      // Once the usual faces are there, uploading is known to work, and the fault is likely to pass.
      if (this.hasUsual) return backoff(++this.failures, MINUTE, HOUR);
      return leads ? RETRY_AFTER.uploading : RETRY_AFTER.looking;
    }
  }

  private async list(): Promise<UploadedFace[]> {
    const { rest, applicationId } = this.deps.gateway;
    const list = await rest.get(Routes.applicationEmojis(applicationId));
    return (list as RESTGetAPIApplicationEmojisResult).items.map(({ id, name }) => ({ id, name }));
  }

  private async upload({ name, drawing }: Face): Promise<UploadedFace> {
    const { rest, applicationId } = this.deps.gateway;
    const png = await this.deps.painter.run(drawing);
    if (!png) throw new Error('The faces could not be drawn');
    const image = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
    try {
      const made = await rest.post(Routes.applicationEmojis(applicationId), { body: { name, image } });
      return { id: (made as UploadedFace).id, name };
    } catch (error) {
      // A name is refused if it is taken: by another process, or by an earlier try whose answer was lost.
      const found = (await this.list()).find((emoji) => emoji.name === name);
      if (!found) throw error;
      return found;
    }
  }
}
