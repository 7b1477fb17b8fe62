import { within } from '../../lib/sleep.js';
import type { Supervisor } from '../../lib/supervisor.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';

/** The next round waits behind its score, so the score doesn't wait long for its picture. */
const PICTURE_WAIT = 1500;

/** Posts a game's lasting messages (each round's score, then its ending), in order and never edited. */
export class Notices extends Lane {
  /** The notice whose picture has had its one chance. */
  private triedPicture = -1;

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
    const index = this.postedCount;
    const notice = this.host.messages.notice(index);
    const isStale = this.host.deps.api.watchErasures(this.host.table.record.guildId);
    const wantsPicture = this.triedPicture !== index && this.host.routes.takesPictures;
    const painting = notice.drawing && wantsPicture ? this.painter.run(notice.drawing) : null;
    const data = painting && (await within(this.host.deps.clock, PICTURE_WAIT, painting));
    if (isStale()) return 'again';
    const how = { private: false, lasting: true, nonce: this.nonce(`notice ${index}`) };
    const message = notice.message(data && { name: 'score.png', data });
    const sent = await this.host.routes.post(message, this.host.token, how);
    if (sent.failed === 'unsure' || sent.failed === 'rejected') this.triedPicture = index;
    if (sent.failed === 'rejected' && (data || this.host.rejected())) return 'again';
    // One that Discord will never take is skipped, so that it doesn't hold up the rest.
    if (sent.failed && sent.failed !== 'rejected') return this.outcomeOf(sent);
    if (!sent.failed) this.host.sawMessage(sent.posted.id);
    this.postedCount++;
    this.host.remember();
    return this.pending ? 'again' : 'done';
  }
}
