import { PermissionFlagsBits } from 'discord.js';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { openWorld } from '../../support/open-world.js';
import type { World } from '../../support/world.js';
import { play, sitDown } from './players.js';

/** A server with a manager. Times are in UTC, written `06-10T12:00`, of 2026. */
export class Ritual {
  readonly mo: Member;

  static async open(time = '06-10T12:00'): Promise<Ritual> {
    return new Ritual(await openWorld({ dailyDeal: DAILY_DEAL, now: Date.parse(`2026-${time}Z`) }));
  }

  private constructor(readonly world: World) {
    this.mo = world.discord.addMember(world.guild, 'Mo', {
      permissions: PermissionFlagsBits.ManageGuild | PermissionFlagsBits.ModerateMembers,
    });
  }

  get cards(): Message[] {
    return this.world.sees(null).filter((it) => textOf(it).includes('Daily deal ·'));
  }

  get pings(): Message[] {
    return this.world.sees(null).filter((it) => it.pinged.length > 0);
  }

  /** The bot restarts shortly before, and runs until shortly after. */
  async goTo(time: string): Promise<void> {
    await this.world.skip(Date.parse(`2026-${time}Z`) - this.world.clock.now() - 10 * SECOND);
    await this.world.advance(15 * SECOND);
  }

  async read(member: Member, line: string): Promise<string> {
    return textOf((await this.world.run(member, line)).message);
  }

  async setZone(zone: string): Promise<string> {
    await this.world.advance(SECOND);
    return this.read(this.mo, `/settings time_zone:${zone}`);
  }

  async set(customId: string, value?: string): Promise<Message> {
    const { world, mo } = this;
    const { message } = await world.run(mo, '/settings');
    await world.settled(world.discord.forge(mo, message, customId, { values: value ? [value] : undefined }));
    await world.advance(MINUTE / 10);
    return message;
  }

  /** Returns their result. */
  async finish(member: Member): Promise<Message> {
    const players = await sitDown(this.world, [member]);
    await play(this.world, players);
    await this.world.advance(5 * SECOND);
    return players[0]!.screen;
  }
}
