import { MINUTE } from '../../src/clock.js';
import type { SnarkasState } from '../../src/games/snarkas/types.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import type { TableRecord } from '../../src/tables/record.js';
import type { World } from './world.js';

/** Plays a game of Snarkas as its people would: through their own hands' menus. */
export class SnarkasGame {
  /** The first person opens the table with these options, the others join, and the first presses Start. */
  static async start(
    world: World,
    people: Member[],
    options = '',
    channel = world.channel,
  ): Promise<SnarkasGame> {
    const [host, ...guests] = people;
    const opened = await world.run(host!, `/snarkas start ${options}`.trim(), channel);
    for (const guest of guests) await world.press(guest, 'Join', opened.message);
    if (guests.length > 0) await world.press(host!, 'Start', opened.message);
    return new SnarkasGame(world, opened.id, people, channel);
  }

  constructor(
    private readonly world: World,
    readonly id: string,
    readonly people: Member[],
    readonly channel: Channel = world.channel,
  ) {}

  get record(): TableRecord {
    return this.world.game(this);
  }

  get state(): SnarkasState {
    return this.record.state as SnarkasState;
  }

  /** The person whose menu is open, if anybody's is. */
  get turn(): { member: Member; hand: Message } | undefined {
    for (const member of this.people) {
      const hand = this.world.handInTurn(member, this.channel);
      if (hand) return { member, hand };
    }
    return undefined;
  }

  /** Waits for a person's turn, and plays their first option unless `pick` names another. Null at the game's end. */
  async play(pick: (values: string[]) => string = (values) => values[0]!): Promise<Interaction | null> {
    await this.world.advance(MINUTE, () => this.turn ?? this.record.ending);
    if (this.record.ending) return null;
    const { turn } = this;
    if (!turn) throw new Error('For a minute nobody was offered a play');
    return this.world.choose(turn.member, turn.hand, pick(optionsOf(turn.hand).map(({ value }) => value)));
  }

  /** Plays until `done` holds, or to the end. */
  async playUntil(done: () => unknown = () => false, pick?: (values: string[]) => string): Promise<void> {
    while (!done() && (await this.play(pick)));
  }
}
