// How a position is put to the network. Any change here calls for new weights: npm run train:opponents.
import { GEM_RANKS, RANKS } from '../rules/cards.js';
import { sideOf } from '../rules/round.js';
import { clearers, richestTake } from './moves.js';
import type { Inputs } from './network.js';
import type { Outlook, Prospect } from './outlook.js';
import {
  ASTER,
  cardsIn,
  countOfValue,
  FIRST_ZAP,
  firstCard,
  gemsIn,
  gemsOfKind,
  haulOfKind,
  isAllNumbers,
  isZapKind,
  JOLT,
  KINDS,
  kindsIn,
  kindsOfValue,
  lowestKind,
  otherCards,
  rankOfKind,
  robotsIn,
  TOP_VALUE,
  totalValue,
  valueOfKind,
  ZAPS,
  zapsIn,
  type Hand,
  type Kind,
  type Kinds,
} from './packed.js';
import { dealsLeft, waitOf, type Position } from './position.js';

const GEM_PLACES = GEM_RANKS.map((rank) => RANKS.indexOf(rank));
const ZAP_PLACE = rankOfKind(FIRST_ZAP);
/** Gems count for this much as an input, which keeps a rich box's within the range of the others. */
const GEM_INPUT = 1 / 4;
const SQUAD_INPUTS = 10;
const OWN_INPUTS = 13;
const THREAT_INPUTS = 7;

// Shared by the functions below, to save allocating.
/** By kind. */
const takes = new Int32Array(KINDS);
/** By rank. */
const held = new Int32Array(RANKS.length);
const heldGems = new Int32Array(RANKS.length);
const unseenGems = new Int32Array(RANKS.length);

export function describe(inputs: Inputs, position: Position, hand: Hand, outlook: Outlook): void {
  const { box } = position;
  held.fill(0);
  heldGems.fill(0);
  unseenGems.fill(0);
  let handSize = 0;
  for (let rest = hand; rest !== 0; rest = otherCards(rest), handSize++) {
    const rank = rankOfKind(firstCard(rest));
    held[rank] = (held[rank] ?? 0) + 1;
    heldGems[rank] = (heldGems[rank] ?? 0) + gemsOfKind(firstCard(rest), box);
  }
  for (let kind = 0; kind < KINDS; kind++) {
    const rank = rankOfKind(kind);
    takes[kind] = position.hidden[kind] === 0 ? 0 : richestTake(position, kind);
    unseenGems[rank] = (unseenGems[rank] ?? 0) + (outlook.unseen[kind] ?? 0) * gemsOfKind(kind, box);
  }
  const wait = waitOf(position, outlook.seat);
  const clearing = clearers(position);

  inputs.reset();
  inputs.oneOf(wait, 4);
  inputs.oneOf(handSize, 7);
  describeRound(inputs, position, outlook);
  describeFlop(inputs, position);
  for (const count of held) inputs.number(count);
  inputs.flag((held[ZAP_PLACE] ?? 0) > 1);
  describeGems(inputs, heldGems, GEM_INPUT);
  describeGems(inputs, unseenGems, GEM_INPUT / 2);
  describeSquad(inputs, position, outlook, ASTER);
  describeSquad(inputs, position, outlook, JOLT);

  // The same facts mean something else on one's own turn, so they get inputs of their own.
  inputs.skip(wait === 0 ? 0 : OWN_INPUTS);
  describeChances(inputs, position, kindsIn(hand), clearing, outlook);
  inputs.skip(wait === 0 ? OWN_INPUTS : 0);
  for (const [index, other] of outlook.others.entries()) {
    const comesFirst = wait > 0 && waitOf(position, outlook.seat + index + 1) < wait;
    inputs.skip(comesFirst ? 0 : THREAT_INPUTS);
    describeThreat(inputs, position, other, clearing);
    inputs.skip(comesFirst ? THREAT_INPUTS : 0);
    inputs.number(other.care - 0.5);
  }
}

/** Rank by rank, and then in all. */
function describeGems(inputs: Inputs, byRank: Int32Array, scale: number): void {
  let total = 0;
  for (const rank of GEM_PLACES) {
    inputs.number((byRank[rank] ?? 0) * scale);
    total += byRank[rank] ?? 0;
  }
  inputs.number((total * scale) / 3);
}

function describeRound(inputs: Inputs, position: Position, { seat }: Outlook): void {
  const { piles, playsLeft, rules } = position;
  const side = sideOf(seat, rules.seats);
  const isLastDeal = dealsLeft(position) === 0;
  inputs.oneOf(dealsLeft(position), 4);
  // How many plays the round has after this seat's last: 0 for the dealer.
  inputs.oneOf((playsLeft - 1 - waitOf(position, seat) + rules.seats) % rules.seats, 4);
  inputs.flag(rules.mustCapture);
  inputs.number(isLastDeal ? (position.lastCollector === side ? 3 : -3) / (playsLeft + 2) : 0);
  let rivalCards = 0;
  for (const [other, pile] of piles.entries())
    if (other !== side) rivalCards = Math.max(rivalCards, cardsIn(pile));
  const cardLead = cardsIn(piles[side] ?? 0) - rivalCards;
  inputs.number(Math.tanh(cardLead / (2 * Math.sqrt(playsLeft + cardsIn(position.haul)))));
}

function describeFlop(inputs: Inputs, { box, numbers, withGems, haul }: Position): void {
  inputs.oneOf(cardsIn(haul), 8);
  inputs.oneOf(isAllNumbers(haul) ? Math.min(totalValue(numbers), 12) : 13, 14);
  for (let value = 1; value <= TOP_VALUE; value++) inputs.number(countOfValue(numbers, value));
  for (let value = 1; value <= TOP_VALUE; value++)
    inputs.number(countOfValue(withGems, value) * (box.gemsByValue[value] ?? 0) * GEM_INPUT);
  inputs.number((gemsIn(haul) * GEM_INPUT) / 2);
  inputs.number(robotsIn(haul, ASTER) + robotsIn(haul, JOLT));
  inputs.number(zapsIn(haul));
}

function describeSquad(
  inputs: Inputs,
  position: Position,
  { seat, unseen, others }: Outlook,
  robot: Kind,
): void {
  const side = sideOf(seat, position.rules.seats);
  const own = robotsIn(position.piles[side] ?? 0, robot);
  const onFlop = robotsIn(position.haul, robot);
  const inHand = held[rankOfKind(robot)] ?? 0;
  const theirs = 4 - own - onFlop - (position.hidden[robot] ?? 0);
  const owners = position.piles.reduce((count, pile) => count + Number(robotsIn(pile, robot) > 0), 0);
  inputs.flag(onFlop > 0 && inHand > 0);
  inputs.flag(onFlop > 0 && position.hidden[robot] === 0);
  if (owners > 1 || own === 4 || theirs === 4) return inputs.skip(SQUAD_INPUTS);
  inputs.number(own / 2);
  inputs.number(theirs / 2);
  inputs.number(own > 0 ? onFlop : 0);
  inputs.number(own > 0 ? inHand : 0);
  inputs.number(theirs > 0 ? onFlop : 0);
  inputs.number(theirs > 0 ? inHand : 0);
  inputs.number(owners === 0 ? onFlop : 0);
  inputs.number(owners === 0 ? inHand : 0);
  inputs.number(unseen[robot] === 0 ? own + inHand - theirs : 0);
  inputs.number(onFlop > 0 ? 1 - (others[0]?.lacks[robot] ?? 1) : 0);
}

function chanceOfHolding({ lacks }: Prospect, kinds: Kinds): number {
  let none = 1;
  for (let rest = kinds; rest !== 0; rest &= rest - 1) none *= lacks[lowestKind(rest)] ?? 1;
  return 1 - none;
}

/** What would clear a Flop of `total` (-1 if no sum can) once `kind` is laid on it, ignoring split sums. */
function clearersAfterLaying(total: number, kind: Kind): Kinds {
  if (valueOfKind(kind) === 0) return total === 0 && !isZapKind(kind) ? 1 << kind : 0;
  if (total < 0) return 0;
  const added = total + valueOfKind(kind) <= TOP_VALUE ? kindsOfValue(total + valueOfKind(kind)) : 0;
  return total === valueOfKind(kind) ? added | kindsOfValue(total) : added;
}

/** What the seat's own hand can do, now and after the plays to come. */
function describeChances(
  inputs: Inputs,
  position: Position,
  hand: Kinds,
  clearing: Kinds,
  { others }: Outlook,
): void {
  const left = others[0];
  const right = others.at(-1);
  if (!left || !right) return;
  const total = isAllNumbers(position.haul) ? totalValue(position.numbers) : -1;
  let mostGems = 0;
  let mostCards = 0;
  let collectors = 0;
  let sureCollectors = 0;
  let safestLay = 1;
  let safestLead = 1;
  let bestTrap = 0;
  let pairs = 0;
  let pairedRank = -1;
  let exposure = 0;
  for (let rest = hand & ~ZAPS; rest !== 0; rest &= rest - 1) {
    const kind = lowestKind(rest);
    const take = takes[kind] ?? 0;
    const matched = chanceOfHolding(left, clearersAfterLaying(0, kind));
    if (take !== 0) {
      mostGems = Math.max(mostGems, gemsIn(take + haulOfKind(kind, position.box)));
      mostCards = Math.max(mostCards, cardsIn(take));
      collectors++;
      sureCollectors += 1 - matched;
    }
    safestLay = Math.min(safestLay, chanceOfHolding(left, clearersAfterLaying(total, kind)));
    safestLead = Math.min(safestLead, matched);
    exposure += matched;
    const rank = rankOfKind(kind);
    if ((held[rank] ?? 0) < 2 || rank === pairedRank) continue;
    pairedRank = rank;
    pairs++;
    bestTrap = Math.max(bestTrap, 1 - matched);
  }

  let lays = 0.01;
  let clearableLays = 0;
  let matchableLays = 0;
  for (let kind = 0; kind < FIRST_ZAP; kind++) {
    const chance = 1 - (right.lacks[kind] ?? 1);
    lays += chance;
    if (clearersAfterLaying(total, kind) & hand) clearableLays += chance;
    if (clearersAfterLaying(0, kind) & hand) matchableLays += chance;
  }

  inputs.flag((clearing & hand) !== 0);
  inputs.number(mostGems / 2);
  inputs.number(mostCards / 2);
  inputs.number(collectors / 2);
  inputs.number(sureCollectors);
  inputs.number(hand === 0 ? 0 : safestLay * 2);
  inputs.number(hand === 0 ? 0 : safestLead * 2);
  inputs.number(exposure / 2);
  inputs.number(pairs);
  inputs.number(bestTrap);
  inputs.number((2 * clearableLays) / lays);
  inputs.number((2 * matchableLays) / lays);
  inputs.number(held[ZAP_PLACE] ? gemsIn(position.haul) / 2 + cardsIn(position.haul) / 8 : 0);
}

/** What another seat can probably do with the Flop as it is. */
function describeThreat(inputs: Inputs, { box, haul }: Position, other: Prospect, clearing: Kinds): void {
  let noCapture = 1;
  let gems = 0;
  let cards = 0;
  let gemsHeld = 0;
  for (let kind = 0; kind < FIRST_ZAP; kind++) {
    const take = takes[kind] ?? 0;
    const chance = 1 - (other.lacks[kind] ?? 1);
    gemsHeld += chance * gemsOfKind(kind, box);
    if (take === 0) continue;
    noCapture *= 1 - chance;
    gems += chance * gemsIn(take + haulOfKind(kind, box));
    cards += chance * cardsIn(take);
  }
  const zap = chanceOfHolding(other, ZAPS);
  inputs.number(2 * chanceOfHolding(other, clearing));
  inputs.number(1 - noCapture);
  inputs.number(gems / 2);
  inputs.number(cards / 3);
  inputs.number(zap);
  inputs.number(zap * (gemsIn(haul) / 2 + cardsIn(haul) / 8));
  inputs.number(gemsHeld / 2);
}
