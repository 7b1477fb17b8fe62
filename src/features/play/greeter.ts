import type { Arrival } from '../../discord/gateway/arrival.js';
import type { Services } from '../../discord/interactions/app.js';
import type { ClubChannel } from '../../discord/rest/channel-routes.js';
import { backoff, HOUR, MINUTE } from '../../lib/clock.js';
import { Sleeps } from '../../lib/sleep.js';
import { illustrated, type Notice } from '../../views/components.js';
import type { Running } from '../feature.js';
import { welcome } from './views/welcome.js';
import { beginWelcoming, isKnown, isNewJoin, WELCOMES } from './welcomes.js';
import { cameBeforeBot, noteWithoutBot } from './without-bot.js';

/** If Discord refuses that many although their permissions allow it, it would refuse the rest too. */
const CHANNELS_TRIED = 3;

/** Posts the one welcome of each club that adds the bot. */
export class Greeter implements Running {
  private readonly underWay = new Set<string>();
  private readonly sleeps: Sleeps;

  constructor(private readonly deps: Services) {
    this.sleeps = new Sleeps(deps.clock);
  }

  wake(): void {
    const { store, clock, log } = this.deps;
    try {
      beginWelcoming(store, clock.now());
    } catch (err) {
      log.warn({ err }, 'Could not store from when servers are welcomed');
    }
  }

  seen(guildId: string): void {
    const { access, store, clock, log } = this.deps;
    if (access.hasBot(guildId)) return;
    // By then the handler has stored what it will.
    queueMicrotask(() => {
      try {
        noteWithoutBot(store, guildId, clock.now());
      } catch (err) {
        log.warn({ err, guildId }, 'Could not store that a server plays without the bot');
      }
    });
  }

  arrived(arrival: Arrival): void {
    const { guildId, joinedAt } = arrival;
    const { store, log } = this.deps;
    if (this.underWay.has(guildId) || !isNewJoin(store, guildId, joinedAt)) return;
    this.underWay.add(guildId);
    void this.greet(arrival)
      .catch((err: unknown) => log.error({ err, guildId }, 'Could not welcome a server'))
      .finally(() => this.underWay.delete(guildId));
  }

  close(): void {
    this.sleeps.close();
  }

  private async greet(arrival: Arrival): Promise<void> {
    const { guildId, joinedAt } = arrival;
    const { store, log } = this.deps;
    const isBack = isKnown(store, guildId) && !cameBeforeBot(store, guildId);
    const isDone = isBack || (await this.postSomewhere(arrival));
    if (this.sleeps.closed) return;
    if (isDone) WELCOMES.put(store, { guildId, joinedAt });
    else log.info({ guildId }, 'A server has no channel that takes the welcome');
  }

  private async postSomewhere(arrival: Arrival): Promise<boolean> {
    const { guildId, locale } = arrival;
    const writing = { ...this.deps, hasBot: true, reader: this.deps.readers.ofClub(guildId, locale) };
    for (const { id, mayAttach } of arrival.openChannels().slice(0, CHANNELS_TRIED)) {
      if (await this.isThere(id, arrival)) return true;
      if (
        await postWelcome(
          this.deps,
          { guildId, channelId: id },
          welcome(guildId, writing, mayAttach),
          'first',
        )
      )
        return true;
      if (await this.isThere(id, arrival)) return true;
    }
    return false;
  }

  /** A stop, a lost answer, a lost database or a second process can leave a welcome that nothing here knows of. */
  private async isThere(channelId: string, { guildId, botId, joinedAt }: Arrival): Promise<boolean> {
    for (let failures = 1; ; failures++) {
      const answer = await this.deps.channels.hasPostedSince({ guildId, channelId }, botId, joinedAt);
      if (answer !== null && !this.sleeps.closed) return answer;
      await this.sleeps.sleep(backoff(failures, MINUTE, HOUR));
    }
  }
}

/** Whether Discord took it. It takes only one for each `occasion`. */
export async function postWelcome(
  { channels, painter }: Pick<Services, 'channels' | 'painter'>,
  place: ClubChannel,
  notice: Notice,
  occasion: string,
): Promise<boolean> {
  const message = await illustrated(() => notice, 'welcome.png', painter);
  return (await channels.post(place, message, `welcome ${occasion}`)) !== null;
}
