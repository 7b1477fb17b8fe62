import type { APISelectMenuOption } from 'discord.js';
import type { Card } from '../../games/snarkas/cards.js';
import { PLAYS_PER_ROUND } from '../../games/snarkas/round.js';
import type { SideScore, SnarkasState } from '../../games/snarkas/types.js';
import { at } from '../../lists.js';
import type { PublicRecord, SnarkasRecord } from '../../tables/record.js';
import { cardRow, type CardEmoji } from '../cards.js';
import { ACCENT, divider, menu, MENU_SIZE, panel, row, text, type Message } from '../components.js';
import { flopLines, sideName, sideScore } from '../snarkas/parts.js';
import { playLine } from '../snarkas/play-words.js';
import { counted, gems, listed, plainSeatName, seatName } from '../words.js';
import { NAME_WIDTH, OTHER_GAMES, outcomeLine, playedOn, stepButtons, stepId } from './parts.js';

type Game = PublicRecord<SnarkasRecord>;

/** One step of an ended game, with every hand open. */
export function snarkasReplay(
  game: Game,
  steps: readonly SnarkasState[],
  wanted: number,
  emoji: CardEmoji,
): Message {
  const last = steps.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const state = at(steps, step);
  const play = state.plays.at(-1);
  const name = (seat: number): string => seatName(game.seats, seat, NAME_WIDTH);
  const cards = (list: readonly Card[]): string => cardRow(list, emoji) || '–';
  // The cards come first, so that they line up whatever the names.
  const hands = state.hands.map(
    (hand, seat) => `${cards(hand)} \u2002${seat === state.turn ? `◀ **${name(seat)}**` : name(seat)}`,
  );
  return panel(
    ACCENT.snarkas,
    text(
      `**Replay · round ${roundOf(state)} · ${play ? `play ${state.plays.length} of ${PLAYS_PER_ROUND}` : 'the deal'}**`,
      `-# Snarkas to ${game.options.goal} · ${playedOn(game)}`,
    ),
    // Above the cards, so that the buttons stay under the thumb however the rest grows and shrinks.
    stepButtons(game.id, step, last),
    text(play ? playLine(name(play.seat), play, emoji) : `${name(state.dealer)} dealt.`),
    isScored(state) ? text(...scoreLines(game, state, emoji)) : text(flopLines(state.flop, emoji)),
    !isScored(state) && text('-# HANDS', ...hands),
    !isScored(state) &&
      text(
        ...state.sides.map(
          (side) =>
            `-# ${sideName(game.seats, side)} · ${sideScore(side)} · took ${counted(side.collected.length, 'card')}`,
        ),
      ),
    step === last && text(outcomeLine(game)),
    divider(),
    row(menu(stepId(game.id, 'jump', step), 'Jump to…', landmarks(game, steps))),
    row(OTHER_GAMES),
  );
}

function isScored(state: SnarkasState): boolean {
  return state.plays.length === PLAYS_PER_ROUND;
}

function roundOf(state: SnarkasState): number {
  return state.rounds.length + (isScored(state) ? 0 : 1);
}

function scoreLines(game: Game, state: SnarkasState, emoji: CardEmoji): (string | false)[] {
  const { scores, leftovers } = at(state.rounds, state.rounds.length - 1);
  return [
    leftovers.seat !== null &&
      leftovers.cards.length > 0 &&
      `${seatName(game.seats, leftovers.seat, NAME_WIDTH)} collected last, and got the rest: ${cardRow(leftovers.cards, emoji)}`,
    `### After round ${state.rounds.length}`,
    ...scores.flatMap((score, side) => [
      `**${sideName(game.seats, at(state.sides, side))}** · **${gems(score.total)}**`,
      score.gems > 0 ? `-# +${score.gems}: ${itemised(score)}` : '-# Nothing this round',
    ]),
  ];
}

function itemised(score: SideScore): string {
  const items = [
    [score.onCards, 'on cards'],
    [score.snarkases, `for ${score.snarkasCount} SNARKAS`],
    [score.mostCards, 'for most cards'],
    [score.asters, 'for the Asters'],
    [score.jolts, 'for the Jolts'],
  ] as const;
  return listed(items.filter(([count]) => count > 0).map(([count, reason]) => `${count} ${reason}`));
}

/** Each round's deal and score and each SNARKAS; in a long game, as many as fit, in that order of importance. */
function landmarks(game: Game, steps: readonly SnarkasState[]): APISelectMenuOption[] {
  const marks = steps.flatMap((state, step) => {
    const play = state.plays.at(-1);
    const round = `Round ${roundOf(state)}`;
    if (!play) return { step, order: 0, label: `${round}: the deal` };
    if (isScored(state)) return { step, order: 1, label: `${round}: the score` };
    if (!play.snarkas) return [];
    return { step, order: 2, label: `${round}: SNARKAS by ${plainSeatName(game.seats, play.seat)}` };
  });
  return marks
    .sort((a, b) => a.order - b.order)
    .slice(0, MENU_SIZE)
    .sort((a, b) => a.step - b.step)
    .map(({ step, label }) => ({ label, value: String(step) }));
}
