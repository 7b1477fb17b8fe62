// How a position is put to the network. Any change here calls for new weights: npm run train:opponents.
import { sideOf } from '../rules/round.js';
import { clearers, richestTake } from './moves.js';
import type { Inputs } from './network.js';
import type { Outlook, Prospect } from './outlook.js';
import {
  ASTER,
  cardsIn,
  countOfValue,
  firstCard,
  gemsIn,
  hasGemTen,
  hasGemTwo,
  haulOfKind,
  isAllNumbers,
  JOLT,
  kindOf,
  KINDS,
  kindsIn,
  kindsOfValue,
  lowestKind,
  otherCards,
  robotsIn,
  TOP_VALUE,
  totalValue,
  valueOf,
  ZAP,
  zapsIn,
  type Hand,
  type Kind,
  type Kinds,
} from './packed.js';
import { dealsLeft, waitOf, type Position } from './position.js';

const GEM_KINDS = (['1', '2*', '10*', 'Z'] as const).map(kindOf);
const SQUAD_INPUTS = 10;
const OWN_INPUTS = 13;
const THREAT_INPUTS = 7;

/** By kind; shared by the functions below to save allocating. */
const takes = new Int32Array(KINDS);
const held = new Int32Array(KINDS);

export function describe(inputs: Inputs, position: Position, hand: Hand, outlook: Outlook): void {
  held.fill(0);
  let handSize = 0;
  for (let rest = hand; rest !== 0; rest = otherCards(rest), handSize++)
    held[firstCard(rest)] = (held[firstCard(rest)] ?? 0) + 1;
  for (let kind = 0; kind < KINDS; kind++)
    takes[kind] = position.hidden[kind] === 0 ? 0 : richestTake(position, kind);
  const wait = waitOf(position, outlook.seat);
  const clearing = clearers(position);

  inputs.reset();
  inputs.oneOf(wait, 4);
  inputs.oneOf(handSize, 7);
  describeRound(inputs, position, outlook);
  describeFlop(inputs, position);
  for (let kind = 0; kind < KINDS; kind++) inputs.number(held[kind] ?? 0);
  inputs.flag((held[ZAP] ?? 0) > 1);
  for (const kind of GEM_KINDS) inputs.number((outlook.unseen[kind] ?? 0) / 2);
  describeSquad(inputs, position, outlook, ASTER);
  describeSquad(inputs, position, outlook, JOLT);

  // The same facts mean something else on one's own turn, so they get inputs of their own.
  inputs.skip(wait === 0 ? 0 : OWN_INPUTS);
  describeChances(inputs, position, kindsIn(hand), clearing, outlook);
  inputs.skip(wait === 0 ? OWN_INPUTS : 0);
  for (const [index, other] of outlook.others.entries()) {
    const comesFirst = wait > 0 && waitOf(position, outlook.seat + index + 1) < wait;
    inputs.skip(comesFirst ? 0 : THREAT_INPUTS);
    describeThreat(inputs, other, clearing);
    inputs.skip(comesFirst ? THREAT_INPUTS : 0);
    inputs.number(other.care - 0.5);
  }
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

function describeFlop(inputs: Inputs, { numbers, haul }: Position): void {
  inputs.oneOf(cardsIn(haul), 8);
  inputs.oneOf(isAllNumbers(haul) ? Math.min(totalValue(numbers), 12) : 13, 14);
  for (let value = 1; value <= TOP_VALUE; value++) inputs.number(countOfValue(numbers, value));
  inputs.flag(hasGemTwo(haul));
  inputs.flag(hasGemTen(haul));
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
  const inHand = held[robot] ?? 0;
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
  if (valueOf(kind) === 0) return total === 0 && kind !== ZAP ? 1 << kind : 0;
  if (total < 0) return 0;
  const added = total + valueOf(kind) <= TOP_VALUE ? kindsOfValue(total + valueOf(kind)) : 0;
  return total === valueOf(kind) ? added | kindsOfValue(total) : added;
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
  let exposure = 0;
  for (let rest = hand & ~(1 << ZAP); rest !== 0; rest &= rest - 1) {
    const kind = lowestKind(rest);
    const take = takes[kind] ?? 0;
    const matched = chanceOfHolding(left, clearersAfterLaying(0, kind));
    if (take !== 0) {
      mostGems = Math.max(mostGems, gemsIn(take + haulOfKind(kind)));
      mostCards = Math.max(mostCards, cardsIn(take));
      collectors++;
      sureCollectors += 1 - matched;
    }
    safestLay = Math.min(safestLay, chanceOfHolding(left, clearersAfterLaying(total, kind)));
    safestLead = Math.min(safestLead, matched);
    exposure += matched;
    if ((held[kind] ?? 0) < 2) continue;
    pairs++;
    bestTrap = Math.max(bestTrap, 1 - matched);
  }

  let lays = 0.01;
  let clearableLays = 0;
  let matchableLays = 0;
  for (let kind = 0; kind < ZAP; kind++) {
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
  inputs.number(held[ZAP] ? gemsIn(position.haul) / 2 + cardsIn(position.haul) / 8 : 0);
}

/** What another seat can probably do with the Flop as it is. */
function describeThreat(inputs: Inputs, other: Prospect, clearing: Kinds): void {
  let noCapture = 1;
  let gems = 0;
  let cards = 0;
  let gemsHeld = 0;
  for (let kind = 0; kind < ZAP; kind++) {
    const take = takes[kind] ?? 0;
    const chance = 1 - (other.lacks[kind] ?? 1);
    gemsHeld += chance * gemsIn(haulOfKind(kind));
    if (take === 0) continue;
    noCapture *= 1 - chance;
    gems += chance * gemsIn(take + haulOfKind(kind));
    cards += chance * cardsIn(take);
  }
  const zap = 1 - (other.lacks[ZAP] ?? 1);
  inputs.number(2 * chanceOfHolding(other, clearing));
  inputs.number(1 - noCapture);
  inputs.number(gems / 2);
  inputs.number(cards / 3);
  inputs.number(zap);
  inputs.number(zap * (gemsIn(takes[ZAP] ?? 0) / 2 + cardsIn(takes[ZAP] ?? 0) / 8));
  inputs.number(gemsHeld / 2);
}
