import type { Services } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { nonceOf } from '../../discord/rest/channels.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { backoff, HOUR, MINUTE, SECOND, type Cancel } from '../../lib/clock.js';
import { isAnonymous } from '../../tables/anonymous.js';
import type { Message } from '../../views/components.js';
import { scoreLine } from '../rivals/index.js';
import { Bearers } from './bearers.js';
import { atRisk, DUEL_TIME, end, finishers, type Duel, type Duellist } from './duel.js';
import { DUELS } from './list.js';
import { StoredDuels } from './sql.js';
import { duelCard, invitationPing, resultPing, warningPing } from './views/card.js';

type Deps = Pick<
  Services,
  'store' | 'access' | 'clock' | 'channels' | 'readers' | 'log' | 'fairDeadline' | 'whenDue'
>;

/** A barred person can't play, so a duel that waits for one is off. */
export function unlessBarred(duel: Duel, { store }: Pick<Services, 'store'>): Duel {
  const isStuck = duel.sides.some((it) => !it.result && store.games.isBarred(duel.guildId, it.userId));
  return isStuck ? end(duel, 'called-off') : duel;
}

export function cardOf(duel: Duel, { store, readers }: Pick<Services, 'store' | 'readers'>): Message {
  const reader = readers.ofClub(duel.guildId);
  const shown = new StoredDuels(store).asShown(duel);
  return duelCard(shown, duel.ending && scoreLine(store, duel.guildId, shown.sides, reader.t), reader);
}

/** Looks after one duel until it is closed: its deadline, its card and its pings. */
export class Keeper {
  readonly loop: BackgroundTask;
  private readonly stored: StoredDuels;
  private readonly bearers = new Bearers();
  /** A token works only once its interaction is answered, so each run begins by waiting for these. */
  private readonly arrivals: (() => Promise<void>)[] = [];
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
    const posting = interaction.post(card, { wantId: true });
    this.arrivals.push(async () => {
      const answered = await posting;
      if (this.loop.closed) return;
      this.bearers.note(interaction, answered);
      this.bearers.ofCard = interaction;
      if (answered.byRival) DUELS.remove(this.deps.store, duel);
      else this.stored.change(duel, (it) => ({ ...it, cardId: answered.messageId, shown: digestOf(card) }));
    });
    this.loop.ask();
  }

  /** Whichever card a press holds is the duel's card from then on. */
  pressed(duel: Duel, press: Interaction, isOnCard: boolean): void {
    if (press.channelId === duel.channelId)
      this.arrivals.push(async () => {
        const answered = await press.answered;
        if (this.loop.closed) return;
        this.bearers.note(press, answered);
        if (!answered.taken || !isOnCard || !press.holdsPressed) return;
        this.bearers.ofCard = press;
        this.stored.change(duel, (it) => ({ ...it, cardId: press.messageId, shown: null }));
      });
    this.loop.ask();
  }

  close(): void {
    this.loop.close();
    this.cancelDeadline?.();
  }

  private async run(): Promise<number | null> {
    try {
      for (let arrival; (arrival = this.arrivals.shift());) await arrival();
      if (this.loop.closed || (await this.catchUp())) {
        this.failures = 0;
        return null;
      }
      const duel = this.stored.find(this.id);
      if (duel && this.awaitsPress(duel))
        return duel.ending ? oldNewsAt(duel) - this.deps.clock.now() + SECOND : null;
      if (!this.isShutOut(duel)) return backoff(++this.failures, 10 * SECOND, MINUTE);
    } catch (err) {
      if (!this.loop.closed) this.deps.log.error({ err, duel: this.id }, 'Could not bring a duel up to date');
    }
    return backoff(++this.failures, 10 * SECOND, 6 * HOUR);
  }

  /** Unlike a busy channel, one that is gone or refuses the bot is not worth trying each minute. */
  private isShutOut(duel: Duel | null): boolean {
    return !duel?.channelId || this.deps.channels.refused.posts.has(duel.channelId);
  }

  /** Nothing can be posted until somebody brings a token. */
  private awaitsPress(duel: Duel): boolean {
    return !this.hasBot(duel) && !this.bearers.mayPost(this.deps.clock.now());
  }

  private hasBot({ guildId }: Duel): boolean {
    return this.deps.access.hasBot(guildId);
  }

  /** False if something is left that Discord didn't take. */
  private async catchUp(): Promise<boolean> {
    const { channels } = this.deps;
    const found = this.stored.find(this.id);
    if (!found || found.closed) return this.retire();
    const duel = this.stored.change(found, (it) => this.withOutages(unlessBarred(it, this.deps)));
    this.watch(duel);
    const isShown = await this.showCard(duel);
    if (this.loop.closed) return true;
    // It may have ended, or lost somebody, while its card was on the way.
    const now = this.stored.find(this.id) ?? duel;
    if (!duel.ending) return (await this.invite(now)) && (await this.warn(now)) && isShown;

    const isTold = await this.tellResult(now);
    if (this.loop.closed) return true;
    if (isTold) this.stored.change(duel, (it) => ({ ...it, told: true }));
    if (!(isTold && isShown) && !this.isLetGo(duel)) return false;
    const { guildId, channelId, invitationId } = duel;
    if (channelId && invitationId)
      void channels.remove({ guildId, channelId }, invitationId, this.bearers.ofInvitation);
    this.stored.change(duel, (it) => ({ ...it, shown: null, closed: true }));
    return this.retire();
  }

  /**
   * Without a token, only a result whose token a stop has taken waits for the next. Any other ending is told by its
   * card when that is pressed, so that a server which adds the bot isn't sent them all.
   */
  private isLetGo(duel: Duel): boolean {
    if (this.deps.clock.now() > oldNewsAt(duel)) return true;
    return this.awaitsPress(duel) && (duel.ending !== 'played' || !!this.bearers.latest?.club.whyUnseen);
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

  private async showCard(duel: Duel): Promise<boolean> {
    const { channels } = this.deps;
    const { bearers } = this;
    const { id, guildId, channelId, cardId: old } = duel;
    const render = (): Message => cardOf(this.stored.find(id) ?? duel, this.deps);
    const shown = digestOf(cardOf(duel, this.deps));
    if (!channelId || (old && shown === duel.shown)) return true;
    const place = { guildId, channelId };
    const outcome = old ? await channels.edit(place, old, render, bearers.ofCard) : 'gone';
    if (outcome === 'later' || this.loop.closed) return false;
    let cardId = old;
    if (outcome === 'gone' && this.needsNewCard(duel)) {
      const { poster } = bearers;
      cardId = await channels.post(place, render, `duel ${id} after ${old}`, poster);
      if (!cardId || this.loop.closed) return false;
      bearers.ofCard = poster?.club.botMayPost ? undefined : poster;
      if (old) void channels.remove(place, old);
    }
    this.stored.change(duel, (it) => (it.channelId === channelId ? { ...it, cardId, shown } : it));
    return true;
  }

  /**
   * For one that is gone or out of reach, while there is something to play. Without the bot the old one stays and
   * says that there is, so an ending needs one too, unless a ping tells of it.
   */
  private needsNewCard(duel: Duel): boolean {
    return !duel.ending || (!this.hasBot(duel) && !this.toBeTold(duel));
  }

  private async invite(duel: Duel): Promise<boolean> {
    const [, opponent] = duel.sides;
    if (duel.ending || duel.invitationId || opponent.roundId || !duel.channelId) return true;
    const { poster } = this.bearers;
    const invitationId = await this.ping(duel, opponent, 'invitation', invitationPing);
    if (!invitationId || this.loop.closed) return false;
    this.bearers.ofInvitation = poster?.club.botMayPost ? undefined : poster;
    this.stored.change(duel, (it) => ({ ...it, invitationId }));
    return true;
  }

  /** Without the bot no late ping can come, and they may have no /games to remind them. */
  private async warn(duel: Duel): Promise<boolean> {
    const late = atRisk(duel);
    if (!late || duel.warned || this.hasBot(duel) || this.bearers.latest?.user.userId === late.userId)
      return true;
    const view: View = (shown, reader) => warningPing(shown, late.userId, reader);
    if (!(await this.ping(duel, late, 'warning', view)) || this.loop.closed) return false;
    this.stored.change(duel, (it) => ({ ...it, warned: true }));
    return true;
  }

  private toBeTold(duel: Duel): Duellist | null {
    const [first] = finishers(duel);
    if (!first || duel.told || isAnonymous(first.userId)) return null;
    return this.deps.store.games.isBarred(duel.guildId, first.userId) ? null : first;
  }

  private async tellResult(duel: Duel): Promise<boolean> {
    const first = this.toBeTold(duel);
    if (!first) return true;
    const view: View = (shown, reader) =>
      resultPing(
        shown,
        first.userId,
        scoreLine(this.deps.store, duel.guildId, shown.sides, reader.t),
        reader,
      );
    return (await this.ping(duel, first, 'result', view)) !== null;
  }

  private async ping(duel: Duel, { userId }: Duellist, name: string, view: View): Promise<string | null> {
    const { channels, readers } = this.deps;
    const { id, guildId, channelId } = duel;
    // Given as it is, so that an erasure drops it, and the next run writes it afresh.
    const message = view(this.stored.asShown(duel), readers.ofMember(guildId, userId));
    return (
      channelId && channels.post({ guildId, channelId }, message, `duel ${id} ${name}`, this.bearers.poster)
    );
  }

  private retire(): true {
    this.close();
    this.done();
    return true;
  }
}

type View = typeof invitationPing;

function oldNewsAt({ span }: Duel): number {
  return span.deadline + DUEL_TIME;
}

function digestOf(card: Message): string {
  return nonceOf(JSON.stringify(card));
}
