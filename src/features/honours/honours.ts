import type { Services } from '../../discord/interactions/app.js';
import type { SeenMember } from '../../discord/interactions/interaction.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../lib/clock.js';
import type { Running } from '../feature.js';
import { editionOf, newsOf } from './news.js';
import { PrizeRoles } from './prize-roles.js';
import { TOPICS, type HonourSettings } from './rules.js';
import { StoredHonours } from './sql.js';

/** Every server is seen to a minute past each hour, which is also just after days and weeks turn. */
const PAST_THE_HOUR = MINUTE;
/** Changes that come close together are seen to at once. */
const GATHER_FOR = 2 * SECOND;
/** Between two servers, so that midnight is no burst of requests. */
const SPACING = 100;

/** Sees to each server's announcements and roles in turn. It works from what is stored, so any step may be repeated. */
export class Honours implements Running {
  readonly roles: PrizeRoles;
  private readonly stored: StoredHonours;
  private readonly task: BackgroundTask;
  private readonly woken: ((guildId: string) => boolean)[] = [];
  /** When each server is next to be seen to. */
  private readonly due = new Map<string, number>();
  private readonly unheard = new Set<string>();
  /** By server: what waits for the next try. */
  private readonly afterTry = new Map<string, () => void>();
  private sweptAt = 0;
  private nextSweep = 0;

  constructor(private readonly deps: Services) {
    this.stored = new StoredHonours(deps.store);
    this.roles = new PrizeRoles(deps, this.stored, () => this.task.closed);
    this.task = new BackgroundTask(deps.clock, () =>
      this.work().catch((err: unknown) => {
        if (!this.task.closed) deps.log.error({ err }, 'Could not see to a server’s honours');
        return MINUTE;
      }),
    );
  }

  wake(ownsGuild: (guildId: string) => boolean): void {
    this.woken.push(ownsGuild);
    this.nextSweep = 0;
    this.task.ask();
  }

  changed(guildId: string): void {
    if (this.due.has(guildId)) return;
    if (!this.deps.store.settings.get(guildId).honours && this.stored.unsure(guildId).length === 0) return;
    this.due.set(guildId, this.deps.clock.now() + GATHER_FOR);
    this.task.ask();
  }

  seen(guildId: string, member: SeenMember): void {
    if (this.roles.seen(guildId, member)) this.changed(guildId);
  }

  settingsOf(guildId: string): HonourSettings {
    return this.stored.settingsOf(guildId);
  }

  /** Announcements begin with what ends after they were turned on. Throws SaveFailed. */
  choose(guildId: string, honours: HonourSettings): void {
    const { store } = this.deps;
    const before = this.settingsOf(guildId);
    store.sql.write(() => {
      if (honours.channelId && !before.channelId) this.passOverNews(guildId);
      store.settings.change(guildId, { honours });
    });
    if (honours.channelId !== before.channelId) this.unheard.delete(guildId);
  }

  /** Whether the server's last announcement could not be posted. */
  isUnheard(guildId: string): boolean {
    return this.unheard.has(guildId);
  }

  /** Sees to a server at once, and calls back when it has. */
  tryNow(guildId: string, then: () => void): void {
    this.afterTry.set(guildId, then);
    this.due.set(guildId, this.deps.clock.now());
    this.task.ask();
  }

  rolesDeleted(guildId: string, isDeleted: (roleId: string) => boolean): void {
    const settings = this.settingsOf(guildId);
    const roles = settings.roles.filter(({ roleId }) => !isDeleted(roleId));
    if (roles.length < settings.roles.length) this.choose(guildId, { ...settings, roles });
  }

  channelsDeleted(guildId: string, isDeleted: (channelId: string) => boolean): void {
    const settings = this.settingsOf(guildId);
    if (settings.channelId && isDeleted(settings.channelId))
      this.choose(guildId, { ...settings, channelId: null });
  }

  close(): void {
    this.task.close();
  }

  private async work(): Promise<number> {
    const { clock } = this.deps;
    if (clock.now() >= this.nextSweep) this.sweep(clock.now());
    const [guildId] = [...this.due].find(([, time]) => time <= clock.now()) ?? [];
    if (guildId) {
      this.due.delete(guildId);
      const then = this.afterTry.get(guildId);
      this.afterTry.delete(guildId);
      if (this.deps.access.hasBot(guildId)) await this.announce(guildId);
      else if (this.isAwake(guildId) && this.settingsOf(guildId).channelId) this.passOverNews(guildId);
      const wait = await this.roles.award(guildId);
      if (!this.task.closed) then?.();
      if (wait !== null) this.due.set(guildId, clock.now() + wait);
    }
    const next = [...this.due.values()].reduce((a, b) => Math.min(a, b), this.nextSweep);
    return Math.max(SPACING, next - clock.now());
  }

  private sweep(now: number): void {
    for (const guildId of this.stored.guilds()) if (this.isAwake(guildId)) this.due.set(guildId, now);
    this.roles.forgetSightings(Math.floor(now / DAY) > Math.floor(this.sweptAt / DAY));
    this.sweptAt = now;
    this.nextSweep = (Math.floor((now - PAST_THE_HOUR) / HOUR) + 1) * HOUR + PAST_THE_HOUR;
  }

  /** Until its shard has connected, no server is known to have the bot. */
  private isAwake(guildId: string): boolean {
    return this.woken.some((owns) => owns(guildId));
  }

  /** What has ended so far will not be announced. */
  private passOverNews(guildId: string): void {
    for (const topic of TOPICS)
      this.stored.markAnnounced(guildId, topic, editionOf(topic, guildId, this.deps));
  }

  private async announce(guildId: string): Promise<void> {
    const { channels, log } = this.deps;
    for (const topic of TOPICS) {
      const { channelId } = this.settingsOf(guildId);
      const edition = editionOf(topic, guildId, this.deps);
      if (!channelId || this.task.closed || this.stored.isAnnounced(guildId, topic, edition)) continue;
      const isOutdated = this.deps.store.erasures.watch();
      for (const [index, message] of newsOf(topic, guildId, this.deps).entries()) {
        if (await channels.post({ guildId, channelId }, message, `${topic} ${edition} ${index}`))
          this.unheard.delete(guildId);
        else if (isOutdated()) return this.changed(guildId);
        else {
          if (!this.unheard.has(guildId)) log.warn({ guildId, channelId }, 'Could not post an announcement');
          return void this.unheard.add(guildId);
        }
      }
      this.stored.markAnnounced(guildId, topic, edition);
    }
  }
}
