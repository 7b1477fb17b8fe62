import type { Services } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { nonceOf } from '../../discord/rest/channels.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { backoff, HOUR, MINUTE, SECOND, type Cancel } from '../../lib/clock.js';
import { isAnonymous } from '../../tables/anonymous.js';
import type { Message } from '../../views/components.js';
import { scoreLine } from '../rivals/index.js';
import { DUEL_TIME, end, finishers, type Duel, type Duellist } from './duel.js';
import { DUELS } from './list.js';
import { StoredDuels } from './sql.js';
import { duelCard, invitationPing, resultPing } from './views/card.js';

type Deps = Pick<Services, 'store' | 'clock' | 'channels' | 'readers' | 'log' | 'fairDeadline' | 'whenDue'>;

/** A barred person can't play, so a duel that waits for one is off. */
export function unlessBarred(duel: Duel, { store }: Pick<Services, 'store'>): Duel {
  const isStuck = duel.sides.some((it) => !it.result && store.games.isBarred(duel.guildId, it.userId));
  return isStuck ? end(duel, 'called-off') : duel;
}

export function cardOf(duel: Duel, { store, readers }: Pick<Services, 'store' | 'readers'>): Message {
  const reader = readers.ofServer(duel.guildId);
  const shown = new StoredDuels(store).asShown(duel);
  return duelCard(shown, duel.ending && scoreLine(store, duel.guildId, shown.sides, reader.t), reader);
}

/** Looks after one duel until it is closed: its deadline, its card and its two pings. */
export class Keeper {
  readonly loop: BackgroundTask;
  private readonly stored: StoredDuels;
  /** The latest interaction in its channel. Where the bot may not post, that can. */
  private latest: Interaction | undefined;
  /** The interaction whose token reaches the card. */
  private poster: Interaction | undefined;
  private answering: Promise<unknown> | undefined;
  private cancelDeadline: Cancel | undefined;
  private failures = 0;

  constructor(
    private readonly id: string,
    private readonly deps: Deps,
    private readonly done: () => void,
  ) {
    this.stored = new StoredDuels(deps.store);
    this.loop = new BackgroundTask(deps.clock, () => this.run());
  }

  /** Answers the interaction that opened the duel with its card. */
  open(duel: Duel, interaction: Interaction): void {
    const card = cardOf(duel, this.deps);
    this.poster = this.latest = interaction;
    this.answering = interaction.post(card, { wantId: true }).then(({ byRival, messageId }) => {
      if (this.loop.closed) return;
      if (byRival) DUELS.remove(this.deps.store, duel);
      else this.stored.change(duel, (it) => ({ ...it, cardId: messageId, shown: digestOf(card) }));
    });
    this.loop.ask();
  }

  pressed(duel: Duel, press: Interaction): void {
    if (press.channelId === duel.channelId) this.latest = press;
    this.loop.ask();
  }

  close(): void {
    this.loop.close();
    this.cancelDeadline?.();
  }

  private async run(): Promise<number | null> {
    const { answering } = this;
    this.answering = undefined;
    try {
      await answering;
      // A token works only once its interaction is answered.
      await this.latest?.answered;
      if (this.loop.closed || (await this.catchUp())) {
        this.failures = 0;
        return null;
      }
      if (!this.isShutOut()) return backoff(++this.failures, 10 * SECOND, MINUTE);
    } catch (err) {
      if (!this.loop.closed) this.deps.log.error({ err, duel: this.id }, 'Could not bring a duel up to date');
    }
    return backoff(++this.failures, 10 * SECOND, 6 * HOUR);
  }

  /** Unlike a busy channel, one that is gone or refuses the bot is not worth trying each minute. */
  private isShutOut(): boolean {
    const channelId = this.stored.find(this.id)?.channelId;
    return !channelId || this.deps.channels.refused.posts.has(channelId);
  }

  /** False if something is left that Discord didn't take. */
  private async catchUp(): Promise<boolean> {
    const { channels, clock } = this.deps;
    const found = this.stored.find(this.id);
    if (!found || found.closed) return this.retire();
    const duel = this.stored.change(found, (it) => this.withOutages(unlessBarred(it, this.deps)));
    this.watch(duel);
    const isShown = await this.showCard(duel);
    if (this.loop.closed) return true;
    // It may have ended, or lost somebody, while its card was on the way.
    const now = this.stored.find(this.id) ?? duel;
    if (!duel.ending) return (await this.invite(now)) && isShown;

    const isTold = duel.told || (await this.tellResult(now));
    const isOldNews = clock.now() > duel.span.deadline + DUEL_TIME;
    if (this.loop.closed) return true;
    if (isTold) this.stored.change(duel, (it) => ({ ...it, told: true }));
    if (!(isTold && isShown) && !isOldNews) return false;
    if (duel.channelId && duel.invitationId)
      void channels.remove({ guildId: duel.guildId, channelId: duel.channelId }, duel.invitationId);
    this.stored.change(duel, (it) => ({ ...it, shown: null, closed: true }));
    return this.retire();
  }

  /** The deadline is stored, so that screens can tell it, and it outlasts the record of outages. */
  private withOutages(duel: Duel): Duel {
    const deadline = this.deps.fairDeadline(duel.guildId, duel.span);
    const hasMoved = !duel.ending && deadline - duel.span.deadline >= MINUTE;
    return hasMoved ? { ...duel, span: { since: this.deps.clock.now(), deadline } } : duel;
  }

  private watch(duel: Duel): void {
    const ask = (): void => this.loop.ask();
    const expire = (): void => {
      try {
        this.stored.change(duel, (it) => end(it, 'expired'));
        ask();
      } catch (err) {
        this.deps.log.error({ err, duel: this.id }, 'Could not end a duel');
        this.loop.askAfter(MINUTE);
      }
    };
    this.cancelDeadline?.();
    this.cancelDeadline = duel.ending ? undefined : this.deps.whenDue(duel.guildId, duel.span, expire, ask);
  }

  /** A card that is gone, or out of reach, is posted anew while there is something to play. */
  private async showCard(duel: Duel): Promise<boolean> {
    const { channels } = this.deps;
    const { id, guildId, channelId, cardId: old } = duel;
    const render = (): Message => cardOf(this.stored.find(id) ?? duel, this.deps);
    const shown = digestOf(cardOf(duel, this.deps));
    if (!channelId || (old && shown === duel.shown)) return true;
    const outcome = old ? await channels.edit({ guildId, channelId }, old, render, this.poster) : 'gone';
    if (outcome === 'later' || this.loop.closed) return false;
    let cardId = old;
    if (outcome === 'gone' && !duel.ending) {
      const { latest } = this;
      cardId = await channels.post({ guildId, channelId }, render, `duel ${id} after ${old}`, latest);
      if (!cardId || this.loop.closed) return false;
      this.poster = latest?.club.botMayPost ? undefined : latest;
      if (old) void channels.remove({ guildId, channelId }, old);
    }
    this.stored.change(duel, (it) => (it.channelId === channelId ? { ...it, cardId, shown } : it));
    return true;
  }

  private async invite(duel: Duel): Promise<boolean> {
    const [, opponent] = duel.sides;
    if (duel.ending || duel.invitationId || opponent.roundId || !duel.channelId) return true;
    const invitationId = await this.ping(duel, opponent, 'invitation', invitationPing);
    if (invitationId && !this.loop.closed) this.stored.change(duel, (it) => ({ ...it, invitationId }));
    return invitationId !== null;
  }

  private async tellResult(duel: Duel): Promise<boolean> {
    const { store } = this.deps;
    const [first] = finishers(duel);
    if (!first || isAnonymous(first.userId) || store.games.isBarred(duel.guildId, first.userId)) return true;
    const view: View = (shown, reader) =>
      resultPing(shown, first.userId, scoreLine(store, duel.guildId, shown.sides, reader.t), reader);
    return (await this.ping(duel, first, 'result', view)) !== null;
  }

  private async ping(duel: Duel, { userId }: Duellist, name: string, view: View): Promise<string | null> {
    const { channels, readers } = this.deps;
    const { id, guildId, channelId } = duel;
    // Given as it is, so that an erasure drops it, and the next run writes it afresh.
    const message = view(this.stored.asShown(duel), readers.ofMember(guildId, userId));
    return channelId && channels.post({ guildId, channelId }, message, `duel ${id} ${name}`, this.latest);
  }

  private retire(): true {
    this.close();
    this.done();
    return true;
  }
}

type View = typeof invitationPing;

function digestOf(card: Message): string {
  return nonceOf(JSON.stringify(card));
}
