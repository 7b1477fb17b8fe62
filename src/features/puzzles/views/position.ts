// A puzzle that waits for a play.
import { gemsOn } from '../../../games/snarkas/rules/box.js';
import { DECK_SIZE, isStarred, sortCards, type Card } from '../../../games/snarkas/rules/cards.js';
import { BONUS } from '../../../games/snarkas/rules/scoring.js';
import type { SnarkasState } from '../../../games/snarkas/rules/types.js';
import {
  cardName,
  cardReader,
  cardRow,
  emojiOf,
  type CardReader,
} from '../../../games/snarkas/views/cards.js';
import { ACCENT_COLOUR } from '../../../games/snarkas/views/parts.js';
import { plainMenu } from '../../../games/snarkas/views/play-menu.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  button,
  dotted,
  panel,
  paragraph,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { shrinking, smallPrint } from '../../../views/fit/forms.js';
import type { Reader } from '../../../views/game-views.js';
import { relativeTime } from '../../../views/words.js';
import {
  bestLine,
  choiceIn,
  COMPUTER,
  playOut,
  SOLVER,
  solversLead,
  stateAt,
  winnings,
  type Puzzle,
} from '../analysis/puzzle.js';
import { LESSONS } from '../analysis/themes.js';
import { attemptId, type Attempt } from '../attempt.js';
import type { Chosen } from '../choose.js';
import { trackId } from './buttons.js';
import { lessonOf, playLines, scoreLine } from './words.js';

/** Why a member sees this, where they expected something else. */
export type Remark = 'older-copy' | 'illegal' | 'all-tried';

export interface Shown {
  readonly chosen: Chosen;
  readonly attempt: Attempt;
  readonly remark?: Remark;
  /** Whether this is a first try. */
  readonly counts: boolean;
  readonly clubHasOwnBox: boolean;
  readonly hasMissedWin: boolean;
}

/** What gives way on a small screen, in this order. */
const CUTS = { smallStory: 1, smallCards: 2, smallLesson: 3, noExtras: 4 } as const;

export function positionMessage(shown: Shown, to: Reader): Message {
  const { chosen, attempt, remark } = shown;
  const { puzzle } = chosen;
  const state = stateAt(puzzle, attempt.step);
  const reader = cardReader(to, state.options);
  const { t } = reader;
  const isLesson = lessonOf(chosen) !== undefined;
  const story = attempt.step === 0 ? introduction(chosen, t) : soFar(puzzle, state, reader);
  const goal = goalLine(puzzle, t);
  const id = (): string => attemptId('puzzle-play', attempt);
  const { menuRow } = plainMenu(choiceIn(state), attempt.picked, 0, { menu: id, turnTo: id }, reader);

  return shrinking(CUTS.noExtras, (cut) => {
    const hasExtras = cut < CUTS.noExtras;
    const facts = paragraph(
      ...stakes(state, isLesson, reader),
      terms(shown, t),
      hasExtras && 'shipped' in chosen && !isLesson && !shown.counts && t('puzzle.practice'),
    );
    const other = hasExtras && otherButton(shown, t);
    return panel(
      ACCENT_COLOUR,
      text(
        `### ${heading(chosen, t)}`,
        cut < (isLesson ? CUTS.smallLesson : CUTS.smallStory) ? story : smallPrint(story),
        goal,
      ),
      text(...cardLines(state, cut >= CUTS.smallCards, reader)),
      facts && text(smallPrint(facts)),
      remark && text(t(`puzzle.remark.${remark}`)),
      menuRow,
      other && row(other),
    );
  });
}

function cardLines({ hands, flop }: SnarkasState, areSmall: boolean, reader: CardReader): string[] {
  const { t } = reader;
  const places = [
    [t('puzzle.their-hand'), at(hands, COMPUTER)],
    [t('snarkas.flop'), flop],
    [t('snarkas.hand'), at(hands, SOLVER)],
  ] as const;
  return places.map(([label, cards]) =>
    cards.length === 0
      ? `-# ${label}\n${t('puzzle.no-cards')}`
      : `-# ${label}\n${areSmall ? '' : '## '}${cardRow(cards, reader)}`,
  );
}

function heading(chosen: Chosen, t: Language): string {
  if ('missed' in chosen) return t('puzzle.heading.own');
  const { index, theme, level } = chosen.shipped;
  return lessonOf(chosen)
    ? t('puzzle.heading.lesson', { number: index + 1, count: LESSONS.length })
    : t('puzzle.heading', { theme: t(`puzzle.theme.${theme}`), level });
}

function introduction(chosen: Chosen, t: Language): string {
  if ('missed' in chosen) return t('puzzle.own', { when: relativeTime(chosen.playedAt) });
  const lesson = lessonOf(chosen);
  return lesson ? t(`puzzle.lesson.${lesson}`, BONUS) : t(`puzzle.tip.${chosen.shipped.theme}`);
}

function soFar({ start }: Puzzle, state: SnarkasState, reader: CardReader): string {
  const [own, reply] = playLines(state.plays.slice(-2), reader);
  const scores = winnings(start, state);
  return paragraph(`✅ ${own}`, reply, scores.some(({ gems }) => gems > 0) && scoreLine(scores, reader.t));
}

function goalLine(puzzle: Puzzle, t: Language): string {
  const lead = solversLead(winnings(puzzle.start, playOut(puzzle.start, bestLine(puzzle, 0))));
  return lead === 0
    ? t('puzzle.goal.level')
    : t(lead > 0 ? 'puzzle.goal.win' : 'puzzle.goal.hold', { gems: Math.abs(lead) });
}

/** All that the answer may depend on, besides the cards in view. A lesson has only what it is about. */
function stakes(state: SnarkasState, isLesson: boolean, reader: CardReader): Optional<string>[] {
  const { t, box } = reader;
  const inPlay = sortCards([...new Set([...state.flop, ...state.hands.flat()])]);
  const tally = (counts: (card: Card) => boolean): { own: number; theirs: number } => {
    const [own = 0, theirs = 0] = state.sides.map(({ collected }) => collected.filter(counts).length);
    return { own, theirs };
  };
  const cards = tally(() => true);
  const squads = (['A', 'J'] as const).map((robot) => {
    const robots = tally((card) => card === robot);
    const isOpen = inPlay.includes(robot) && Math.min(robots.own, robots.theirs) === 0;
    return isOpen && t('puzzle.stake.squad', { robot, gems: BONUS.squad, ...robots });
  });
  // A face shows its gems, and so does a starred card's name.
  const worths = inPlay.map((card) => {
    const gems = gemsOn([card], box);
    return (
      gems > 0 &&
      !isStarred(card) &&
      !emojiOf(card, reader) &&
      t('puzzle.stake.card', { card: cardName(card, box, t), gems })
    );
  });
  if (isLesson) return [dotted(...worths), ...squads];
  const last = state.lastCollector === null ? 'nobody' : state.lastCollector === SOLVER ? 'you' : 'computer';
  return [
    dotted(t('puzzle.stake.snarkas', { gems: BONUS.snarkas }), ...worths),
    Math.max(cards.own, cards.theirs) <= DECK_SIZE / 2 &&
      t('puzzle.stake.cards', { gems: BONUS.mostCards, ...cards }),
    ...squads,
    t('puzzle.stake.leftovers', { last }),
  ];
}

function terms({ chosen, clubHasOwnBox }: Shown, t: Language): Optional<string> {
  if ('missed' in chosen) return chosen.puzzle.start.options.must_capture && t('puzzle.must-capture');
  return clubHasOwnBox && t('puzzle.usual-box');
}

function otherButton({ chosen, hasMissedWin }: Shown, t: Language): Optional<ReturnType<typeof button>> {
  if ('missed' in chosen) return button(t('puzzle.others'), trackId('level'));
  return hasMissedWin && button(t('puzzle.from-your-games'), trackId('own'));
}
