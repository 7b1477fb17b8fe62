import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import type { Services } from '../../discord/interactions/app.js';
import type { SeenMember } from '../../discord/interactions/interaction.js';
import type { Refused } from '../../discord/rest/api.js';
import { dueHoldings } from './awards.js';
import { troubleGiving, troubleTaking, type RoleTrouble, type RoleTroubles } from './role-rules.js';
import { without, type Holding } from './rules.js';
import type { StoredHonours } from './sql.js';

/** Gives and takes the roles that are due. A role that somebody was given by hand, and isn't due, is left to them. */
export class PrizeRoles {
  /** Members who had left their server, as "server user". They are tried again the next day. */
  private readonly absent = new Set<string>();

  /** What kept each server's roles from being given or taken, when that was last tried. */
  private readonly troubles = new Map<string, RoleTroubles>();

  /** By "server user": whether a member had a role, where that may be news. It is forgotten each hour. */
  private readonly worn = new Map<string, Map<string, boolean>>();

  constructor(
    private readonly deps: Services,
    private readonly stored: StoredHonours,
    private readonly isClosed: () => boolean,
  ) {}

  /** Only interactions tell the bot of a role that went when its holder left, or that was given or taken by hand. True if there is work. */
  seen(guildId: string, { person: { userId }, roleIds }: SeenMember): boolean {
    const held = this.stored.heldBy(guildId, userId);
    const lost = held.filter(({ roleId }) => !roleIds.includes(roleId));
    for (const holding of lost) this.stored.setUnsure(guildId, holding);
    const isBack = this.absent.delete(`${guildId} ${userId}`);
    const differs = this.noteByHand(guildId, userId, roleIds, held);
    return isBack || differs || lost.length > 0;
  }

  troublesOf(guildId: string): RoleTroubles {
    return this.troubles.get(guildId) ?? new Map();
  }

  forgetSightings(isNewDay: boolean): void {
    this.worn.clear();
    if (isNewDay) this.absent.clear();
  }

  /** Resolves to how long Discord asks it to wait before it goes on, if it does. What fails waits for the next hour. */
  async award(guildId: string): Promise<number | null> {
    const { store, roles, access, clock, log } = this.deps;
    const givenUp = this.stored.giveUpOverdue(guildId, clock.now());
    if (givenUp > 0) {
      log.warn({ guildId, roles: givenUp }, 'Gave up taking back roles after a week');
      await store.erasures.wipe();
    }
    if (!access.hasBot(guildId)) return null;
    const due = dueHoldings(store, guildId, clock.now());
    const held = this.stored.holdings(guildId);
    const unsure = this.stored.unsure(guildId);
    const toTake = without([...held, ...unsure], due);
    const toGive = without(due, held).filter(({ userId }) => !this.absent.has(`${guildId} ${userId}`));
    const changes: (readonly [Holding, gives: boolean])[] = [];
    for (const change of [
      ...toTake.map((it) => [it, false] as const),
      ...toGive.map((it) => [it, true] as const),
    ]) {
      const [holding, gives] = change;
      const isDoneByHand = this.worn.get(`${guildId} ${holding.userId}`)?.get(holding.roleId) === gives;
      if (isDoneByHand) await this.record(guildId, holding, gives);
      else changes.push(change);
    }
    if (changes.length === 0) this.troubles.delete(guildId);
    const survey = changes.length > 0 && !this.isClosed() && (await roles.survey(guildId));
    if (!survey) return null;

    const troubles = new Map<string, RoleTrouble | Refused>();
    for (const [holding, gives] of changes) {
      const { userId, roleId } = holding;
      if (this.isClosed()) return null;
      const foreseen = gives ? troubleGiving(survey, roleId) : troubleTaking(survey, roleId);
      if (foreseen) troubles.set(roleId, foreseen);
      if (troubles.has(roleId)) continue;
      // The answer may never come.
      if (gives) this.stored.setUnsure(guildId, holding);
      const outcome = await roles.set(guildId, holding, gives);
      if (typeof outcome === 'number') return outcome;
      if (outcome === 'failed') return null;
      if (outcome === 'absent') this.absent.add(`${guildId} ${userId}`);
      if (typeof outcome === 'string') await this.record(guildId, holding, gives && outcome === 'done');
      else {
        if (!this.troublesOf(guildId).has(roleId))
          log.warn(
            { guildId, roleId, code: outcome.code, reason: outcome.reason },
            'Discord refused to change a prize role',
          );
        troubles.set(
          roleId,
          outcome.code === Code.TwoFactorAuthenticationIsRequired ? 'two-factor' : outcome,
        );
        if (gives && without([holding], unsure).length > 0) this.stored.setHeld(guildId, holding, false);
      }
    }
    this.troubles.set(guildId, troubles);
    return null;
  }

  /** Notes the prize roles that the records don't give them, and those that the bot can't take. True if that is news. */
  private noteByHand(
    guildId: string,
    userId: string,
    roleIds: readonly string[],
    held: readonly Holding[],
  ): boolean {
    const key = `${guildId} ${userId}`;
    const before = this.worn.get(key);
    const prizes =
      roleIds.length > 0 ? this.stored.settingsOf(guildId).roles.map(({ roleId }) => roleId) : [];
    const unrecorded = prizes.filter((id) => roleIds.includes(id) && !held.some((it) => it.roleId === id));
    const worn = new Map(
      [...unrecorded, ...this.troublesOf(guildId).keys()].map((id) => [id, roleIds.includes(id)]),
    );
    if (worn.size === 0) this.worn.delete(key);
    else this.worn.set(key, worn);
    return [...worn].some(
      ([id, has]) =>
        before?.get(id) !== has && (has || this.stored.isUnsure(guildId, { userId, roleId: id })),
    );
  }

  private async record(guildId: string, holding: Holding, held: boolean): Promise<void> {
    const { store } = this.deps;
    this.stored.setHeld(guildId, holding, held);
    this.worn.get(`${guildId} ${holding.userId}`)?.delete(holding.roleId);
    // It may have been the last row with an erased person's id.
    if (!held && store.members.nameOf(guildId, holding.userId) === null) await store.erasures.wipe();
  }
}
