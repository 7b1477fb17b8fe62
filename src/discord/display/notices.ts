import { within } from '../../lib/sleep.js';
import type { Supervisor } from '../../lib/supervisor.js';
import { illustrated, type Message } from '../../views/components.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';

/** The next round waits behind its score, so the score doesn't wait long for its picture. */
const PICTURE_WAIT = 1500;

/** Posts a game's lasting messages (each round's score, then its ending and any ping for that), in order and never edited. */
export class Notices extends Lane {
  /** The next notice. Its picture is drawn once for all attempts, unless somebody is erased meanwhile. */
  private next: { readonly render: () => Message; readonly isStale: () => boolean } | null = null;

  constructor(
    host: LaneHost,
    private readonly painter: Supervisor,
    public postedCount: number,
  ) {
    super(host);
  }

  get pending(): boolean {
    return this.postedCount < this.host.messages.noticeCount;
  }

  protected async step(): Promise<Outcome> {
    if (!this.pending) return 'done';
    if (this.host.routes.lost) return 'stuck';
    while (!this.next || this.next.isStale()) {
      const isStale = this.host.deps.api.watchErasures(this.host.table.record.guildId);
      this.next = { render: await this.illustrate(), isStale };
    }
    if (this.host.messages.isForNobody(this.postedCount)) return this.goOn();
    const how = { private: false, lasting: true, nonce: this.nonce(`notice ${this.postedCount}`) };
    const sent = await this.host.routes.post(this.next.render(), this.host.spares.best(), how);
    if (sent.failed === 'rejected' && this.host.rejected()) return 'again';
    // One that Discord will never take is skipped, so that it doesn't hold up the rest.
    if (sent.failed && sent.failed !== 'rejected') return this.outcomeOf(sent);
    if (!sent.failed) this.host.sawMessage(sent.posted.id);
    return this.goOn();
  }

  private goOn(): Outcome {
    this.postedCount++;
    this.next = null;
    this.host.remember();
    return this.pending ? 'again' : 'done';
  }

  private illustrate(): Promise<() => Message> {
    const { host, painter, postedCount } = this;
    return illustrated(() => host.messages.notice(postedCount), 'score.png', {
      run: async (drawing) =>
        host.routes.takesPictures ? within(host.deps.clock, PICTURE_WAIT, painter.run(drawing)) : null,
    });
  }
}
