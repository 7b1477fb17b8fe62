// How a try ended, played out to the end of the round.
import type { APIButtonComponent } from 'discord-api-types/v10';
import type { SideScore } from '../../../games/snarkas/rules/types.js';
import { cardReader, cardRow } from '../../../games/snarkas/views/cards.js';
import { scoreItems } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  panel,
  paragraph,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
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

/** A line, in words. */
interface Story {
  readonly flop: Optional<string>;
  readonly plays: readonly Optional<string>[];
  readonly runOn: string;
  readonly score: string;
  readonly items: readonly Optional<string>[];
}

export function resultMessage(result: Result, reader: Reader): Message {
  const { t } = reader;
  const { chosen, attempt, line } = result;
  const { puzzle } = chosen;
  const { step } = attempt;
  const story = storyOf(puzzle, step, line, reader);
  if (line === bestLine(puzzle, step)) {
    const isTaught = lessonOf(chosen) === LESSONS.at(-1);
    const foot = paragraph(standing(result, true, t), isTaught && t('puzzle.lessons-done'));
    // In a row of its own, where no second tap on the menu can land.
    const practice = isTaught ? [[button(t('help.practice'), customId('practice', 'snarkas'), 'go')]] : [];
    return told(ACCENT.gold, `## ${t('puzzle.solved')}`, story, foot, ...practice, [
      nextButton(onwardId(chosen, attempt), t),
    ]);
  }

  const best = scoresAfter(puzzle, step, bestLine(puzzle, step));
  const scores = scoresAfter(puzzle, step, line);
  const losses = lossesOf(best, scores);
  const why = (Object.keys(losses) as (keyof typeof losses)[]).reduce((a, b) =>
    losses[b] > losses[a] ? b : a,
  );
  const again = { ...attempt, picked: null, tries: attempt.tries + 1 };
  const heading = paragraph(
    `### ${t('puzzle.missed', { gems: solversLead(best) - solversLead(scores) })}`,
    t(`puzzle.why.${why}`),
  );
  return told(ACCENT.quiet, heading, story, standing(result, false, t), [
    button(t('puzzle.again'), attemptId('puzzle-again', again), 'go'),
    button(t('puzzle.answer'), attemptId('puzzle-answer', again)),
    button(t('page.next'), onwardId(chosen, attempt), 'primary'),
  ]);
}

export function answerMessage(chosen: Chosen, attempt: Attempt, reader: Reader): Message {
  const { t } = reader;
  const { puzzle } = chosen;
  const story = storyOf(puzzle, attempt.step, bestLine(puzzle, attempt.step), reader);
  return told(ACCENT.quiet, `### ${t('puzzle.answer')}`, story, null, [
    button(t('puzzle.again'), attemptId('puzzle-again', attempt)),
    nextButton(onwardId(chosen, attempt), t),
  ]);
}

/** On a small screen, what the score was for goes first, then the Flop, and at last the plays run on. */
function told(
  accent: number,
  heading: string,
  { flop, plays, runOn, score, items }: Story,
  foot: Optional<string>,
  ...rows: APIButtonComponent[][]
): Message {
  return shrinking(3, (cut) =>
    squeezing(
      panel(
        accent,
        text(heading),
        cut < 3 ? text(cut < 2 && flop, ...plays) : text(runOn),
        text(score, ...(cut < 1 ? items : [])),
        foot && text(foot),
        ...rows.map((buttons) => row(...buttons)),
      ),
    ),
  );
}

export function profileLine(progress: Progress, t: Language): string {
  return t('puzzle.profile', { level: levelOf(progress), best: progress.bestRun });
}

function scoresAfter(puzzle: Puzzle, step: number, line: Line): SideScore[] {
  return winnings(puzzle.start, playOut(stateAt(puzzle, step), line));
}

/** Of the later plays, only a SNARKAS is in large print. */
function storyOf(puzzle: Puzzle, step: number, line: Line, to: Reader): Story {
  const state = stateAt(puzzle, step);
  const reader = cardReader(to, state.options);
  const { t } = reader;
  const end = playOut(state, line);
  const plays = end.plays.slice(state.plays.length);
  const { seat, cards } = at(end.rounds, 0).leftovers;
  const scores = winnings(puzzle.start, end);
  const who = (side: number | null): string => (side === SOLVER ? 'you' : 'computer');
  const sentences = playLines(plays, reader);
  const leftovers =
    cards.length > 0 && t('puzzle.leftovers', { who: who(seat), cards: cardRow(cards, reader) });
  return {
    flop: state.flop.length > 0 && `-# ${t('puzzle.flop-was', { cards: cardRow(state.flop, reader) })}`,
    plays: [
      ...sentences.map((it, index) => (index < 2 || at(plays, index).snarkas ? it : `-# ${it}`)),
      leftovers && `-# ${leftovers}`,
    ],
    runOn: `-# ${dotted(...sentences, leftovers)}`,
    score: scoreLine(scores, t),
    items: scores.map(
      (score, side) =>
        score.gems > 0 &&
        `-# ${t('puzzle.items', { who: who(side), items: dotted(...scoreItems(score, t)) })}`,
    ),
  };
}

/** What the try did to the member's level and run, or why it did nothing. */
function standing({ chosen, before, after }: Result, isSolved: boolean, t: Language): Optional<string> {
  if ('missed' in chosen) return `-# ${t(isSolved ? 'puzzle.own.solved' : 'puzzle.own.missed')}`;
  const run = after && t('puzzle.run', { run: after.run, best: after.bestRun });
  // A newcomer has no level yet, and needn't hear of a run that they haven't got.
  if (lessonOf(chosen)) return isSolved && run;
  if (!after) return `-# ${t('puzzle.practice')}`;
  const level = levelOf(after);
  const filled = after.points - (level - 1) * POINTS.perLevel;
  const bar = '▰'.repeat(filled) + '▱'.repeat(POINTS.perLevel - filled);
  return paragraph(
    level > levelOf(before) && `### ${t('puzzle.level-up', { level })}`,
    dotted(t('puzzle.level', { level, bar }), run),
  );
}

/** Whoever goes through the lessons again gets each in turn, tried or not. */
function onwardId(chosen: Chosen, { track }: Attempt): string {
  const lesson = lessonOf(chosen);
  if (track !== 'lessons' || !lesson) return trackId(track);
  const next = LESSONS.indexOf(lesson) + 1;
  return next < LESSONS.length ? trackId(track, next) : trackId('all');
}
