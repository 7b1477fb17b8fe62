import { Calendar } from '../../../src/features/daily/calendar.js';
import type { DailyDeal } from '../../../src/features/daily/choose-deal.js';
import { DailyDeals } from '../../../src/features/daily/sql.js';
import { calendarOf } from '../../../src/features/daily/zone-changes.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import type { TableRecord } from '../../../src/tables/record.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import type { World } from '../../support/world.js';

/** In a club that has chosen no zone. */
export const dayOf = (time: number): string => new Calendar().dayOf(time);
export const endOf = (day: string): number => new Calendar().endOf(day);

export interface Player {
  readonly member: Member;
  readonly screen: Message;
  /** Which of a menu's options they choose, as far as it has that many. */
  readonly habit: number;
}

/** Another deal each time, so that a test can tell if the bot asks for one too many. */
export function newDeals(): () => DailyDeal {
  let count = 0;
  return () => ({ ...DAILY_DEAL, seed: String(++count).padStart(DAILY_DEAL.seed.length, '0') });
}

export async function sitDown(world: World, members: Member[], habits = 1): Promise<Player[]> {
  const asked = members.map((member) => world.discord.run(member, world.channel, '/daily'));
  await world.settle();
  const players = members.map((member, index) => ({
    member,
    screen: asked[index]!.message,
    habit: index % habits,
  }));
  for (const { member, screen } of players) world.discord.press(member, screen, 'Play');
  await world.settle();
  return players;
}

/** All make their plays at the same moments. */
export async function play(world: World, players: readonly Player[], plays = 24): Promise<void> {
  for (let made = 0; made < plays; made++) {
    for (const { member, screen, habit } of players) {
      const options = optionsOf(screen);
      if (options.length > 0) world.discord.choose(member, screen, (options[habit] ?? options[0]!).value);
    }
    await world.settle();
  }
}

export function attemptOf(
  world: World,
  { id }: Member,
  time = world.clock.now(),
): TableRecord<object, SnarkasState> {
  return new DailyDeals(world.store).attempt(
    world.guild.id,
    calendarOf(world.store, world.guild.id).dayOf(time),
    id,
  ) as never;
}
