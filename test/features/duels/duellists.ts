import type { Duel } from '../../../src/features/duels/duel.js';
import { DUELS } from '../../../src/features/duels/list.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import type { World } from '../../support/world.js';
import { play, type Player } from '../daily/players.js';

/** A duel, as its two people meet it on Discord. */
export class Match {
  constructor(
    private readonly world: World,
    readonly opened: Interaction,
  ) {}

  static async open(
    world: World,
    challenger: Member,
    opponent: Member,
    channel = world.channel,
  ): Promise<Match> {
    return new Match(world, await world.run(challenger, `/snarkas duel opponent:${opponent.id}`, channel));
  }

  get card(): Message {
    return this.opened.message;
  }

  get record(): Duel {
    return DUELS.get(this.world.store, { id: this.opened.id })!;
  }

  /** Presses Play, and makes so many plays. See `Player.habit`. */
  async play(member: Member, { plays = 24, habit = 0, on = this.card } = {}): Promise<Player> {
    const player = { member, habit, screen: await pressForScreen(this.world, member, 'Play', on) };
    await play(this.world, [player], plays);
    return player;
  }
}

export async function pressForScreen(
  world: World,
  member: Member,
  label: string,
  on: Message,
): Promise<Message> {
  return world.screenAfter(member, await world.press(member, label, on));
}

/** The texts of all that ever pinged a member. The world must `record`. */
export function pingsOf(world: World, member: Member): string[] {
  const pings = world.discord.everSentTo(member).filter(({ pinged }) => pinged.includes(member.id));
  return [...new Map(pings.map((it) => [it.id, textOf(it)])).values()];
}

/** What `export --user` gives them of their rounds' cards, and of seeds. */
export function secretsIn(text: string): string[] {
  return text.match(/"(stock|hands|seed)":/g) ?? [];
}
