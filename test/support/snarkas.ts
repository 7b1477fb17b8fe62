import assert from 'node:assert/strict';
import { fullDeck, USUAL_BOX } from '../../src/games/snarkas/rules/box.js';
import { without, type Card } from '../../src/games/snarkas/rules/cards.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { beginRound, emptyTable, type RoundEntry } from '../../src/games/snarkas/rules/round.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import type { SnarkasRecord } from '../../src/games/snarkas/table/snarkas-table.js';
import { cardName } from '../../src/games/snarkas/views/cards.js';
import { MINUTE } from '../../src/lib/clock.js';
import { seededRandom, shuffled } from '../../src/lib/random.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { isPerson, playerId, seatOf, type TableRecord } from '../../src/tables/record.js';
import { settle } from '../../src/tables/settling.js';
import { seatName } from '../../src/views/words.js';
import { t } from './english.js';
import type { World } from './world.js';

const first = (plays: string[]): string => plays[0]!;

/** Plays a game of Snarkas as its people would: through their own hands' menus. */
export class SnarkasGame {
  static async start(
    world: World,
    people: Member[],
    options = '',
    channel = world.channel,
  ): Promise<SnarkasGame> {
    const opened = await world.startGame(people, `/snarkas start ${options}`.trim(), channel);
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

  get plays(): { seat: number; play: string; by: string; forced?: true }[] {
    return this.world.store.games.log(this.id).filter((entry) => entry.type === 'play') as never;
  }

  /** The person whose menu is open, if anybody's is. */
  get turn(): { member: Member; hand: Message } | undefined {
    for (const member of this.people) {
      const hand = this.world.handInTurn(member, this.channel);
      if (hand) return { member, hand };
    }
    return undefined;
  }

  /** The member's newest hand, in turn or not. */
  handOf(member: Member): Message | undefined {
    return this.world
      .sees(member, this.channel)
      .findLast((message) => message.onlyFor && textOf(message).includes('YOUR HAND'));
  }

  /** Throws unless the table and every hand show the stored game. It reads cards as text, not as faces. */
  expectShown(): void {
    const { state, record } = this;
    const check = (message: Message | undefined, heading: string, cards: readonly Card[]): void => {
      const line = message && textOf(message).split(heading)[1]?.split('\n')[1];
      const shown = line?.startsWith('#') ? line.split(/[ \u2002]+/).slice(1) : line && [];
      assert.deepEqual(
        shown,
        cards.map((card) => cardName(card, USUAL_BOX, t)),
        heading,
      );
    };
    const table = this.world.table(this.channel);
    check(table, 'THE FLOP', state.flop);
    assert.ok(textOf(table).includes(`**${seatName(t, record.seats, state.turn)}** to play`), textOf(table));
    for (const member of this.people) {
      check(this.handOf(member), 'THE FLOP', state.flop);
      check(this.handOf(member), 'YOUR HAND', state.hands[seatOf(record, member.id)!]!);
    }
  }

  /** Replaces the first deal, across a restart. Seat 0 begins, and the ZAPs that are left come last. */
  async rig(flop: Card[], ...hands: Card[][]): Promise<void> {
    const dealt = (hands[0] ?? []).flatMap((_, index) => hands.map((hand) => hand[index]!));
    const rest = shuffled(without(fullDeck(USUAL_BOX), [...flop, ...dealt]), seededRandom(1));
    const stock = [...dealt, ...rest.filter((it) => it !== 'Z'), ...rest.filter((it) => it === 'Z')];
    const { seats } = this.record;
    const round: RoundEntry = { type: 'round', dealer: seats.length - 1, flop, stock };
    const state = beginRound(emptyTable(this.state.options, seats.length), round);
    const { sql } = this.world.store;
    sql.run('UPDATE games SET state = ? WHERE id = ?', JSON.stringify(state), this.id);
    sql.run('UPDATE log SET entry = ? WHERE game_id = ? AND seq = 0', JSON.stringify(round), this.id);
    await this.world.restart();
  }

  /** Like `playUntil`, but quick: all but the last play are made by the rules alone, and then the bot restarts. */
  async skip(done: (state: SnarkasState) => unknown = () => false, pick = first): Promise<void> {
    const { store, clock } = this.world;
    const random = seededRandom(this.state.turnNumber);
    store.sql.write(() => {
      for (let record = this.record as SnarkasRecord; ;) {
        const seat = record.state!.turn;
        const play = pick(legalPlays(snarkas.view(record.state!, seat)).map(formatPlay));
        const player = record.seats[seat]!;
        const by = isPerson(player) && player.presence !== 'here' ? 'computer:normal' : playerId(player);
        const action = { seat, play, by, at: clock.now() };
        const step = snarkas.apply(record.state!, action, random);
        if ('refused' in step) throw new Error(`${play}: ${step.refused}`);
        if (step.state.winners || done(step.state)) return;
        const change = { record: { ...record, state: step.state }, entries: step.entries };
        const settled = settle(record, change, snarkas, store.games, clock.now());
        store.games.save((record = settled.record), settled.entries, settled.credits);
      }
    });
    await this.world.restart();
    await this.playUntil(() => done(this.state), pick);
  }

  /** Waits for a person's turn, and plays their first option unless `pick` names another. Null at the game's end. */
  async play(pick = first): Promise<Interaction | null> {
    await this.world.advance(MINUTE, () => this.turn ?? this.record.ending);
    if (this.record.ending) return null;
    const { turn } = this;
    if (!turn) throw new Error('For a minute nobody was offered a play');
    return this.world.choose(turn.member, turn.hand, pick(optionsOf(turn.hand).map(({ value }) => value)));
  }

  /** Plays until `done` holds, or to the end. */
  async playUntil(done: () => unknown = () => false, pick = first): Promise<void> {
    while (!done() && (await this.play(pick)));
  }
}
