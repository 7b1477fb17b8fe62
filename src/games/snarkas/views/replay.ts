import type { APISelectMenuOption } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { PublicRecord } from '../../../tables/record.js';
import type { LogEntry } from '../../../tables/rules.js';
import { forcedTurns, standInTurns } from '../../../tables/verdict.js';
import {
  divider,
  dotted,
  menu,
  MENU_SIZE,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import type { PastGame, Reader } from '../../../views/game-views.js';
import { NAME_WIDTH, otherGames, outcomeLine, playedOn, stepButtons, stepId } from '../../../views/replay.js';
import { plainSeatName, seatName } from '../../../views/words.js';
import { replaySteps } from '../rules/replay.js';
import { gemsSoFar } from '../rules/results.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { SnarkasOptions, SnarkasState } from '../rules/types.js';
import { cardReader, cardRow, type CardReader } from './cards.js';
import { ACCENT_COLOUR, flopLines, roundScore, sideName, sideScore } from './parts.js';
import { forcedNote, playLine } from './play-words.js';

type Game = PublicRecord<SnarkasOptions>;

export function caption(game: Game, t: Language): { title: string; score: string } {
  const scores = (game.ending?.standings ?? []).map(({ score }) => score).sort((a, b) => b - a);
  return { title: t('snarkas.name'), score: scores.join('–') };
}

/** One step of an ended game, with every hand open. */
export function snarkasReplay(
  game: PastGame<SnarkasOptions>,
  log: readonly LogEntry[],
  wanted: number,
  to: Reader,
): Message {
  const reader = cardReader(to, game.options);
  const { t } = reader;
  const steps = replaySteps(game.options, game.seats.length, log);
  const last = steps.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const state = at(steps, step);
  const play = state.plays.at(-1);
  const name = (seat: number): string => seatName(t, game.seats, seat, NAME_WIDTH);
  // The cards come first, so that they line up whatever the names.
  const hands = state.hands.map(
    (hand, seat) =>
      `${cardRow(hand, reader) || '–'} \u2002${seat === state.turn ? `◀ **${name(seat)}**` : name(seat)}`,
  );
  const sides = state.sides.map(
    (side) =>
      `-# ${dotted(sideScore(t, sideName(t, game.seats, side), side, gemsSoFar(side, reader.box)), t('snarkas.took', { count: side.collected.length }))}`,
  );
  const byStandIn = standInTurns(game.seats, log).has(state.turnNumber - 1);
  return panel(
    ACCENT_COLOUR,
    text(
      game.occasion
        ? t('snarkas.replay.heading.occasion', {
            play: state.plays.length,
            plays: PLAYS_PER_ROUND,
            deal: game.occasion.heading,
          })
        : t('snarkas.replay.heading', {
            round: roundOf(state),
            play: state.plays.length,
            plays: PLAYS_PER_ROUND,
            goal: game.options.goal,
            day: playedOn(game),
          }),
    ),
    // Above the cards, so that the buttons stay under the thumb however the rest grows and shrinks.
    stepButtons(game.id, step, last),
    text(
      play
        ? dotted(
            playLine(name(play.seat), play, reader, byStandIn),
            forcedTurns(log).has(state.turnNumber - 1) && forcedNote(name(play.seat), t),
          )
        : t('snarkas.dealt', { name: name(state.dealer) }),
    ),
    ...(isScored(state)
      ? [text(...scoreLines(game, state, reader))]
      : [
          text(flopLines(state.flop, reader)),
          text(`-# ${t('snarkas.replay.hands')}`, ...hands),
          text(...sides),
        ]),
    step === last && text(outcomeLine(game, t)),
    divider(),
    row(menu(stepId(game.id, 'jump', step), t('snarkas.replay.jump'), landmarks(game, steps, t))),
    row(...game.buttons, ...otherGames(t).components),
  );
}

function isScored(state: SnarkasState): boolean {
  return state.plays.length === PLAYS_PER_ROUND;
}

function roundOf(state: SnarkasState): number {
  return state.rounds.length + (isScored(state) ? 0 : 1);
}

function scoreLines(game: Game, state: SnarkasState, reader: CardReader): (string | false)[] {
  const { t } = reader;
  const { scores, leftovers } = at(state.rounds, state.rounds.length - 1);
  return [
    leftovers.seat !== null &&
      leftovers.cards.length > 0 &&
      t('snarkas.replay.leftovers', {
        name: seatName(t, game.seats, leftovers.seat, NAME_WIDTH),
        cards: cardRow(leftovers.cards, reader),
      }),
    `### ${t('snarkas.replay.after', { round: state.rounds.length })}`,
    ...scores.map((score, side) => roundScore(sideName(t, game.seats, at(state.sides, side)), score, t)),
  ];
}

/** Each round's deal and score and each SNARKAS; in a long game, as many as fit, in that order of importance. */
function landmarks(game: Game, steps: readonly SnarkasState[], t: Language): APISelectMenuOption[] {
  const marks = steps.flatMap((state, step) => {
    const play = state.plays.at(-1);
    const round = roundOf(state);
    if (!play) return { step, order: 0, label: t('snarkas.replay.mark-deal', { round }) };
    if (isScored(state)) return { step, order: 1, label: t('snarkas.replay.mark-score', { round }) };
    if (!play.snarkas) return [];
    return {
      step,
      order: 2,
      label: t('snarkas.replay.mark-snarkas', { round, name: plainSeatName(t, game.seats, play.seat) }),
    };
  });
  return marks
    .sort((a, b) => a.order - b.order)
    .slice(0, MENU_SIZE)
    .sort((a, b) => a.step - b.step)
    .map(({ step, label }) => ({ label, value: String(step) }));
}
