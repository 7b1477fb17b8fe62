import type { Services } from '../../discord/interactions/app.js';
import type { SeenMember } from '../../discord/interactions/interaction.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../lib/clock.js';
import type { Running } from '../feature.js';
import { dueHoldings } from './awards.js';
import { editionOf, newsOf } from './news.js';
import { troubleGiving, troubleTaking } from './role-rules.js';
import { TOPICS, without, type HonourSettings } from './rules.js';
import { StoredHonours } from './sql.js';

/** Every server is seen to a minute past each hour, which is also just after days and weeks turn. */
const PAST_THE_HOUR = MINUTE;
/** Changes that come close together are seen to at once. */
const GATHER_FOR = 2 * SECOND;
/** Between two servers, so that midnight is no burst of requests. */
const SPACING = 100;

/** Posts announcements, and gives and takes roles. It works from what is stored, so any step may be repeated. */
export class Honours implements Running {
  private readonly stored: StoredHonours;
  private readonly task: BackgroundTask;
  private readonly woken: ((guildId: string) => boolean)[] = [];
  /** When each server is next to be seen to. */
  private readonly due = new Map<string, number>();
  /** Members who had left their server, as "server user". They are tried again the next day. */
  private readonly absent = new Set<string>();
  private readonly unheard = new Set<string>();
  private sweptAt = 0;
  private nextSweep = 0;

  constructor(private readonly deps: Services) {
    this.stored = new StoredHonours(deps.store);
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

  /** Discord takes the roles of whoever leaves a server, and only their presses tell the bot of it. */
  seen(id: string, { person: { userId }, roleIds }: SeenMember): void {
    const lost = this.stored.heldBy(id, userId).filter(({ roleId }) => !roleIds.includes(roleId));
    for (const holding of lost) this.stored.setUnsure(id, holding);
    if (this.absent.delete(`${id} ${userId}`) || lost.length > 0) this.changed(id);
  }

  settingsOf(guildId: string): HonourSettings {
    return this.stored.settingsOf(guildId);
  }

  /** Announcements begin with what ends after they were turned on. Throws SaveFailed. */
  choose(guildId: string, honours: HonourSettings): void {
    const { store } = this.deps;
    const before = this.settingsOf(guildId);
    store.sql.write(() => {
      if (honours.channelId && !before.channelId)
        for (const topic of TOPICS)
          this.stored.markAnnounced(guildId, topic, editionOf(topic, guildId, this.deps));
      store.settings.change(guildId, { honours });
    });
    if (honours.channelId !== before.channelId) this.unheard.delete(guildId);
  }

  /** Whether the server's last announcement could not be posted. */
  isUnheard(guildId: string): boolean {
    return this.unheard.has(guildId);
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
      await this.announce(guildId);
      const wait = await this.award(guildId);
      if (wait !== null) this.due.set(guildId, clock.now() + wait);
    }
    const next = [...this.due.values()].reduce((a, b) => Math.min(a, b), this.nextSweep);
    return Math.max(SPACING, next - clock.now());
  }

  private sweep(now: number): void {
    for (const guildId of this.stored.guilds())
      if (this.woken.some((owns) => owns(guildId))) this.due.set(guildId, now);
    if (Math.floor(now / DAY) > Math.floor(this.sweptAt / DAY)) this.absent.clear();
    this.sweptAt = now;
    this.nextSweep = (Math.floor((now - PAST_THE_HOUR) / HOUR) + 1) * HOUR + PAST_THE_HOUR;
  }

  private async announce(guildId: string): Promise<void> {
    const { channels, log } = this.deps;
    for (const topic of TOPICS) {
      const { channelId } = this.settingsOf(guildId);
      const edition = editionOf(topic, guildId, this.deps);
      if (!channelId || this.task.closed || this.stored.isAnnounced(guildId, topic, edition)) continue;
      const isOutdated = this.deps.store.erasures.watch();
      for (const [index, message] of newsOf(topic, guildId, this.deps).entries()) {
        if (await channels.post(channelId, message, `${topic} ${edition} ${index}`))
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

  /** Resolves to how long Discord asks it to wait before it goes on, if it does. What fails waits for the next hour. */
  private async award(guildId: string): Promise<number | null> {
    const { store, roles, clock, log } = this.deps;
    const givenUp = this.stored.giveUpOverdue(guildId, clock.now());
    if (givenUp > 0) {
      log.warn({ guildId, roles: givenUp }, 'Gave up taking back roles after a week');
      await store.erasures.wipe();
    }
    const due = dueHoldings(store, guildId, clock.now());
    const held = this.stored.holdings(guildId);
    const toTake = without([...held, ...this.stored.unsure(guildId)], due);
    const toGive = without(due, held).filter(({ userId }) => !this.absent.has(`${guildId} ${userId}`));
    const survey = toTake.length + toGive.length > 0 && !this.task.closed && (await roles.survey(guildId));
    if (!survey) return null;
    const changes = [
      ...toTake.filter(({ roleId }) => !troubleTaking(survey, roleId)).map((it) => [it, false] as const),
      ...toGive.filter(({ roleId }) => !troubleGiving(survey, roleId)).map((it) => [it, true] as const),
    ];
    for (const [holding, gives] of changes) {
      if (this.task.closed) return null;
      // The answer may never come.
      if (gives) this.stored.setUnsure(guildId, holding);
      const outcome = await roles.set(guildId, holding, gives);
      if (typeof outcome === 'number') return outcome;
      if (outcome === 'failed') return null;
      if (outcome === 'absent') this.absent.add(`${guildId} ${holding.userId}`);
      this.stored.setHeld(guildId, holding, gives && outcome === 'done');
      // It may have been the last row with an erased person's id.
      if (!gives && store.members.nameOf(guildId, holding.userId) === null) await store.erasures.wipe();
    }
    return null;
  }
}
