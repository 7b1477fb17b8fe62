// How a try ended, played out to the end of the round.
import type { SideScore } from '../../../games/snarkas/rules/types.js';
import { cardReader, cardRow } from '../../../games/snarkas/views/cards.js';
import { scoreItems } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  dotted,
  panel,
  paragraph,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import type { Reader } from '../../../views/game-views.js';
import {
  bestLine,
  lossesOf,
  playOut,
  SOLVER,
  solversLead,
  stateAt,
  winnings,
  type Line,
  type Puzzle,
} from '../analysis/puzzle.js';
import { LESSONS } from '../analysis/themes.js';
import { attemptId, type Attempt } from '../attempt.js';
import type { Chosen } from '../choose.js';
import { levelOf, POINTS, type Progress } from '../progress.js';
import { nextButton, trackId } from './buttons.js';
import { lessonOf, playLines, scoreLine } from './words.js';

export interface Result {
  readonly chosen: Chosen;
  readonly attempt: Attempt;
  /** Of the play that ended it. */
  readonly line: Line;
  readonly before: Progress;
  /** Null unless it was a first try. */
  readonly after: Progress | null;
}

export function resultMessage(result: Result, reader: Reader): Message {
  const { t } = reader;
  const { chosen, attempt, line } = result;
  const { puzzle } = chosen;
  const { step } = attempt;
  const story = storyOf(puzzle, step, line, reader);
  if (line === bestLine(puzzle, step))
    return panel(
      ACCENT.gold,
      text(`## ${t('puzzle.solved')}`),
      ...story,
      text(standing(result, true, t)),
      row(nextButton(onwardId(chosen, attempt), t)),
    );

  const best = scoresAfter(puzzle, step, bestLine(puzzle, step));
  const scores = scoresAfter(puzzle, step, line);
  const losses = lossesOf(best, scores);
  const why = (Object.keys(losses) as (keyof typeof losses)[]).reduce((a, b) =>
    losses[b] > losses[a] ? b : a,
  );
  const again = { ...attempt, picked: null, tries: attempt.tries + 1 };
  return panel(
    ACCENT.quiet,
    text(
      `### ${t('puzzle.missed', { gems: solversLead(best) - solversLead(scores) })}`,
      t(`puzzle.why.${why}`),
    ),
    ...story,
    text(standing(result, false, t)),
    row(
      button(t('puzzle.again'), attemptId('puzzle-again', again), 'go'),
      button(t('puzzle.answer'), attemptId('puzzle-answer', again)),
      button(t('page.next'), onwardId(chosen, attempt), 'primary'),
    ),
  );
}

export function answerMessage(chosen: Chosen, attempt: Attempt, reader: Reader): Message {
  const { t } = reader;
  const { puzzle } = chosen;
  return panel(
    ACCENT.quiet,
    text(`### ${t('puzzle.answer')}`),
    ...storyOf(puzzle, attempt.step, bestLine(puzzle, attempt.step), reader),
    row(
      button(t('puzzle.again'), attemptId('puzzle-again', attempt)),
      nextButton(onwardId(chosen, attempt), t),
    ),
  );
}

export function profileLine(progress: Progress, t: Language): string {
  return t('puzzle.profile', { level: levelOf(progress), best: progress.bestRun });
}

function scoresAfter(puzzle: Puzzle, step: number, line: Line): SideScore[] {
  return winnings(puzzle.start, playOut(stateAt(puzzle, step), line));
}

/** The Flop, the plays, and the score. Of the later plays, only a SNARKAS is in large print. */
function storyOf(puzzle: Puzzle, step: number, line: Line, to: Reader): ReturnType<typeof text>[] {
  const state = stateAt(puzzle, step);
  const reader = cardReader(to, state.options);
  const { t } = reader;
  const end = playOut(state, line);
  const plays = end.plays.slice(state.plays.length);
  const { seat, cards } = at(end.rounds, 0).leftovers;
  const scores = winnings(puzzle.start, end);
  const who = (side: number | null): string => (side === SOLVER ? 'you' : 'computer');
  return [
    text(
      state.flop.length > 0 && `-# ${t('puzzle.flop-was', { cards: cardRow(state.flop, reader) })}`,
      ...playLines(plays, reader).map((it, index) =>
        index < 2 || at(plays, index).snarkas ? it : `-# ${it}`,
      ),
      cards.length > 0 && `-# ${t('puzzle.leftovers', { who: who(seat), cards: cardRow(cards, reader) })}`,
    ),
    text(
      scoreLine(scores, t),
      ...scores.map(
        (score, side) =>
          score.gems > 0 &&
          `-# ${t('puzzle.items', { who: who(side), items: dotted(...scoreItems(score, t)) })}`,
      ),
    ),
  ];
}

/** What the try did to the member's level and run, or why it did nothing. */
function standing({ chosen, before, after }: Result, isSolved: boolean, t: Language): Optional<string> {
  if ('missed' in chosen) return `-# ${t(isSolved ? 'puzzle.own.solved' : 'puzzle.own.missed')}`;
  const isTaught = isSolved && lessonOf(chosen) === LESSONS.at(-1) && t('puzzle.lessons-done');
  if (!after) return paragraph(isTaught, `-# ${t('puzzle.practice')}`);
  const level = levelOf(after);
  const filled = after.points - (level - 1) * POINTS.perLevel;
  const bar = '▰'.repeat(filled) + '▱'.repeat(POINTS.perLevel - filled);
  return paragraph(
    isTaught,
    level > levelOf(before) && `### ${t('puzzle.level-up', { level })}`,
    dotted(
      !lessonOf(chosen) && t('puzzle.level', { level, bar }),
      t('puzzle.run', { run: after.run, best: after.bestRun }),
    ),
  );
}

/** Whoever goes through the lessons again gets each in turn, tried or not. */
function onwardId(chosen: Chosen, { track }: Attempt): string {
  const lesson = lessonOf(chosen);
  if (track !== 'lessons' || !lesson) return trackId(track);
  const next = LESSONS.indexOf(lesson) + 1;
  return next < LESSONS.length ? trackId(track, next) : trackId('all');
}
