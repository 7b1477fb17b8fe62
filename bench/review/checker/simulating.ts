// Plays a round out on cards, with shuffles of its own. What happens "when played out" depends on the players, so these
// follow the same rules of thumb as the coach's do, written anew.
import { isZap, rankOf, valueOf, without, type Card } from '../../../src/games/snarkas/rules/cards.js';
import { captures } from '../../../src/games/snarkas/rules/captures.js';
import { flopAfter, gemsOf, isSnarkas } from '../../../src/games/snarkas/rules/plays.js';
import { handSize, sideOf } from '../../../src/games/snarkas/rules/round.js';
import type { Play, Side, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at, range, sum } from '../../../src/lib/lists.js';
import { fraction, shuffled, type Random } from '../../../src/lib/random.js';
import { chanceOfAny, copies, gemsAmong, playsOf, ROBOTS, unseenCards } from './counting.js';

/** A play on one Flop, with what is the same whoever makes it. */
interface Option extends Play {
  readonly snarkas: boolean;
  readonly gems: number;
  readonly liking: number;
  readonly leaves: Flop;
}

interface Flop {
  readonly cards: readonly Card[];
  readonly clearedBy: readonly string[];
  readonly options: Map<Card, Option[]>;
}

export interface Round {
  /** The first is the play in question. `gems` includes bonuses. */
  readonly plays: readonly (Play & {
    readonly seat: number;
    readonly snarkas: boolean;
    readonly gems: number;
  })[];
  /** Without the leftovers. */
  readonly sides: readonly Side[];
  readonly leftovers: readonly Card[];
  readonly lastSide: number;
}

export class Simulator {
  private readonly flops = new Map<string, Flop>();
  private readonly unseen: Card[];

  constructor(private readonly state: SnarkasState) {
    this.unseen = unseenCards(state);
  }

  /** Stops after `most` plays. */
  playOut(first: Play, random: Random, most = Infinity): Round {
    const { state } = this;
    const seats = state.hands.length;
    const stock = shuffled(this.unseen, random);
    let hands = state.hands.map((hand, seat) => (seat === state.turn ? hand : stock.splice(0, hand.length)));
    const sides = state.sides.map((side) => ({ ...side, collected: [...side.collected] }));
    const unplayed = new Map<string, number>();
    const count = (card: Card, by: number): unknown =>
      unplayed.set(rankOf(card), (unplayed.get(rankOf(card)) ?? 0) + by);
    for (const card of [...stock, ...hands.flat()]) count(card, 1);
    const plays: Round['plays'][number][] = [];
    let flop = this.flopOf(state.flop);
    let lastSide = state.lastCollector === null ? -1 : sideOf(state.lastCollector, seats);

    for (
      let left = stock.length + hands.flat().length, seat = state.turn;
      left > 0 && plays.length < most;
      left--
    ) {
      if (at(hands, seat).length === 0) hands = range(seats).map(() => stock.splice(0, handSize(seats)));
      const hand = at(hands, seat);
      const side = at(sides, sideOf(seat, seats));
      const held = at(hands, (seat + 1) % seats).length || Math.min(stock.length, handSize(seats));
      const withSquads = ({ card, taken, gems }: Option): number => {
        const completes = (robot: Card): boolean =>
          taken.includes(robot) && copies([...side.collected, card, ...taken], robot) === 4;
        return gems + 4 * ROBOTS.filter(completes).length;
      };
      const liking = (option: Option): number => {
        let outs = 0;
        for (const rank of option.leaves.clearedBy)
          outs += (unplayed.get(rank) ?? 0) - hand.filter((card) => rankOf(card) === rank).length;
        return (
          withSquads(option) +
          option.liking -
          10 * chanceOfAny(outs, left - hand.length, held) +
          fraction(random) / 2
        );
      };
      let [chosen, best] = [null as Option | null, -Infinity];
      if (plays.length > 0)
        for (const card of new Set(hand))
          for (const option of this.optionsOf(flop, card)) {
            const liked = liking(option);
            if (liked > best) [chosen, best] = [option, liked];
          }
      chosen ??= this.optionOf(flop, first);

      const { card, taken, snarkas } = chosen;
      plays.push({ seat, card, taken, snarkas, gems: withSquads(chosen) });
      if (taken.length > 0) {
        side.collected.push(card, ...taken);
        side.snarkasCount += Number(snarkas);
        lastSide = sideOf(seat, seats);
      }
      count(card, -1);
      hands[seat] = without(hand, [card]);
      flop = chosen.leaves;
      seat = (seat + 1) % seats;
    }
    return { plays, sides, leftovers: flop.cards, lastSide };
  }

  private optionsOf(flop: Flop, card: Card): Option[] {
    let options = flop.options.get(card);
    if (!options) {
      const plays = playsOf({ ...this.state, flop: flop.cards }, [card]);
      // Of captures that differ only in twins, the richest comes first, and nobody would make another.
      const shape = ({ taken }: Play): string => taken.map(rankOf).join();
      const distinct = plays.filter(
        (play, index) => plays.findIndex((it) => shape(it) === shape(play)) === index,
      );
      flop.options.set(card, (options = distinct.map((play) => this.optionOf(flop, play))));
    }
    return options;
  }

  private optionOf({ cards }: Flop, play: Play): Option {
    const { card, taken } = play;
    const leaves = this.flopOf(flopAfter(play, cards));
    const zap = isZap(card) ? (taken.length > 0 ? 2.5 : 5) : 0;
    const liking =
      (taken.length > 0 ? (taken.length + 1) / 4 : 0) - 0.3 * gemsAmong(this.state, leaves.cards) - zap;
    const gems = gemsOf(play, { flop: cards, options: this.state.options });
    return { card, taken, snarkas: isSnarkas(play, cards), gems, liking, leaves };
  }

  private flopOf(cards: readonly Card[]): Flop {
    let flop = this.flops.get(cards.join());
    if (!flop) {
      const total = sum(cards.map(valueOf));
      const suspects =
        total === 0
          ? ROBOTS
          : range(10).flatMap((it) => (total % (it + 1) === 0 ? (String(it + 1) as Card) : []));
      const clearedBy = suspects.filter(
        (card) =>
          cards.every((it) => valueOf(it) <= valueOf(card)) &&
          captures(cards, card).some((taken) => taken.length === cards.length),
      );
      this.flops.set(cards.join(), (flop = { cards, clearedBy, options: new Map() }));
    }
    return flop;
  }
}
