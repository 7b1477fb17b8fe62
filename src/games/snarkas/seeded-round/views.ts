import { at } from '../../../lib/lists.js';
import { withoutCards } from '../../../tables/record.js';
import { dotted, text, type Message } from '../../../views/components.js';
import type { Reader } from '../../../views/game-views.js';
import { snarkas } from '../rules/game.js';
import type { SnarkasState, SnarkasView } from '../rules/types.js';
import { cardReader } from '../views/cards.js';
import { snarkasHand, type RoundFrame } from '../views/hand.js';
import { scoreItems, sideTotal } from '../views/parts.js';
import { playLine } from '../views/play-words.js';
import { PERSON_SEAT, type SeededRound } from './round.js';

/** Which page of plays to show. `stale`: the person has just chosen from an older copy of the hand, so nothing was played. */
export interface HandShown {
  readonly page?: number;
  readonly stale?: boolean;
}

export function personsView({ state }: SeededRound): SnarkasView {
  return snarkas.view(state as SnarkasState, PERSON_SEAT);
}

export function roundHand(
  round: SeededRound,
  frame: RoundFrame,
  { page = 0, stale = false }: HandShown,
  reader: Reader,
): Message {
  const view = {
    table: withoutCards(round),
    game: personsView(round),
    round: { warning: stale ? reader.t('snarkas.hand.stale') : undefined, ...frame },
    deadline: null,
    standIns: new Set<number>(),
    lastChance: false,
  };
  return snarkasHand(view, PERSON_SEAT, { page, waiting: false }, reader);
}

/** The top of a finished round's page. A brief one lacks the last plays, and what the computer's gems were for. */
export function roundSummary(
  heading: string,
  game: SnarkasView,
  reader: Reader,
  isBrief: boolean,
): ReturnType<typeof text>[] {
  return [
    text(`### ${heading}`, ...(isBrief ? [] : lastPlayLines(game, reader))),
    itemisedScore(game, reader, isBrief),
  ];
}

/** The person's last play and the reply, in small print. */
function lastPlayLines({ plays, options }: SnarkasView, to: Reader): string[] {
  const reader = cardReader(to, options);
  return plays
    .slice(plays.findLastIndex(({ seat }) => seat === PERSON_SEAT))
    .map(
      (play) => `-# ${playLine(play.seat === PERSON_SEAT ? null : reader.t('name.computer'), play, reader)}`,
    );
}

/** Each side's gems in a finished round, with what they were for. */
function itemisedScore({ rounds }: SnarkasView, { t }: Reader, isBrief: boolean): ReturnType<typeof text> {
  const names = [t('name.you'), t('name.computer')];
  return text(
    ...at(rounds, 0).scores.flatMap((score, side) => [
      sideTotal(at(names, side), score.gems, t),
      (!isBrief || side === PERSON_SEAT) && `-# ${dotted(...scoreItems(score, t))}`,
    ]),
  );
}
