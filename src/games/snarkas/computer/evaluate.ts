import { sideOf } from '../rules/round.js';
import { describe } from './features.js';
import { Inputs, type Network } from './network.js';
import type { Outlook } from './outlook.js';
import type { Hand } from './packed.js';
import { bankedGems, finalScores, leadOf, type Position } from './position.js';

/** The network's output counts in this many gems. */
export const OUTPUT_GEMS = 10;

const inputs = new Inputs();

/** The lead of a seat's side in the gems that are already certain this round. */
export function bankedLead(position: Position, seat: number): number {
  const gems = position.playsLeft === 0 ? finalScores(position) : position.piles.map(bankedGems);
  return leadOf(gems, sideOf(seat, position.rules.seats));
}

/** By how many gems the outlook's seat can expect its side to win the round. */
export function expectedLead(network: Network, position: Position, hand: Hand, outlook: Outlook): number {
  const banked = bankedLead(position, outlook.seat);
  if (position.playsLeft === 0) return banked;
  describe(inputs, position, hand, outlook);
  return banked + OUTPUT_GEMS * network.run(inputs);
}
