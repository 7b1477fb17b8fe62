import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { boxOf, isUsual } from '../../games/snarkas/rules/box.js';
import { formatPlay, playsWith } from '../../games/snarkas/rules/plays.js';
import type { Play, SnarkasState } from '../../games/snarkas/rules/types.js';
import { menuValueOf } from '../../games/snarkas/views/play-menu.js';
import { at } from '../../lib/lists.js';
import { note } from '../../views/components.js';
import { bestLine, choiceIn, firstPlay, lineAfter, SOLVER, stateAt } from './analysis/puzzle.js';
import { LESSONS, THEMES } from './analysis/themes.js';
import { attemptIn, trackIn, type Attempt, type Track } from './attempt.js';
import { chosenByKey, chosenShipped, dueMissedWin, nextAtLevel, nextLesson, type Chosen } from './choose.js';
import { COMES_BACK_AFTER } from './finder.js';
import { MISSED_WINS, saveProgress, SOLVERS } from './lists.js';
import {
  afterFirstTry,
  firstTryAt,
  movedTo,
  NO_PROGRESS,
  START,
  type Place,
  type Progress,
} from './progress.js';
import { nextButton, trackId } from './views/buttons.js';
import { positionMessage, type Remark } from './views/position.js';
import { answerMessage, resultMessage } from './views/result.js';

/** A member at a puzzle. */
class Sitting {
  /** Where their first try stands; null unless this is one. */
  readonly firstTry: Place | null;
  private readonly progress: Progress;

  constructor(
    private readonly press: Interaction,
    private readonly app: App,
    readonly chosen: Chosen,
  ) {
    this.progress = progressOf(press, app);
    const place = 'shipped' in chosen ? firstTryAt(this.progress, chosen.shipped.index) : null;
    // An import may have brought any place.
    this.firstTry = place && (isPlaceIn(chosen, place) ? place : START);
  }

  show(attempt: Attempt, remark?: Remark): void {
    const { press, app, chosen } = this;
    const shown = {
      chosen,
      attempt,
      remark,
      counts: this.firstTry !== null,
      clubHasOwnBox: !isUsual(boxOf(app.store.settings.get(press.club.id).snarkas ?? {})),
      hasMissedWin: 'shipped' in chosen && dueMissedWin(press, app) !== null,
    };
    press.update(positionMessage(shown, app.reader));
  }

  /** A card with several plays is only picked. */
  choose(attempt: Attempt, value: string | undefined): void {
    const state = stateAt(this.chosen.puzzle, attempt.step);
    const card = attempt.picked ?? at(state.hands, SOLVER).find((it) => it === value);
    const plays = card ? playsWith(card, choiceIn(state)) : [];
    const play = attempt.picked ? plays.find((it) => menuValueOf(it) === value) : plays[0];
    if (!play) this.show({ ...attempt, tries: attempt.tries + 1 }, 'illegal');
    else if (attempt.picked || plays.length === 1) this.play(attempt, state, play);
    else this.goOn({ ...attempt, picked: play.card });
  }

  private play(attempt: Attempt, state: SnarkasState, play: Play): void {
    const { press, app, chosen, progress } = this;
    const { puzzle } = chosen;
    const { step } = attempt;
    const isRight = formatPlay(play) === formatPlay(firstPlay(state, bestLine(puzzle, step)));
    if (isRight && step + 1 < puzzle.steps.length)
      return this.goOn({ ...attempt, step: step + 1, picked: null });

    const counted = this.record((index) => afterFirstTry(progress, index, isRight));
    if ('missed' in chosen) {
      const change = isRight ? { puzzle: '' } : { dueAt: app.clock.now() + COMES_BACK_AFTER };
      MISSED_WINS.put(app.store, { ...chosen.missed, ...change });
    }
    const line = lineAfter(puzzle, step, play);
    press.update(resultMessage({ chosen, attempt, line, before: progress, after: counted }, app.reader));
  }

  private goOn(attempt: Attempt): void {
    this.record((index) => movedTo(this.progress, index, attempt));
    this.show(attempt);
  }

  /** Stores what a first try comes to. Null for any other. */
  private record(change: (index: number) => Progress): Progress | null {
    const { press, app, chosen } = this;
    if (!this.firstTry || !('shipped' in chosen)) return null;
    const progress = change(chosen.shipped.index);
    saveProgress(app.store, { guildId: press.club.id, userId: press.user.userId }, progress, app.clock.now());
    return progress;
  }
}

function progressOf({ club, user }: Interaction, { store }: App): Progress {
  return SOLVERS.get(store, { guildId: club.id, userId: user.userId }) ?? NO_PROGRESS;
}

function isPlaceIn({ puzzle }: Chosen, { step, picked }: Place): boolean {
  return step < puzzle.steps.length && (!picked || at(stateAt(puzzle, step).hands, SOLVER).includes(picked));
}

function nextOn(track: Track, press: Interaction, app: App, asked?: string): Chosen {
  const progress = progressOf(press, app);
  const lesson = nextLesson(progress);
  if (track === 'lessons') return chosenShipped(asked ? indexIn(asked) % LESSONS.length : (lesson ?? 0));
  const own = (track === 'own' || (track === 'all' && lesson === undefined)) && dueMissedWin(press, app);
  if (own) return own;
  const theme = THEMES.find((it) => it === track);
  return chosenShipped((theme ? undefined : lesson) ?? nextAtLevel(progress, theme, app.random));
}

export const puzzleCommand: Handler = (interaction, app, [named, lesson]) => {
  const track = trackIn(named);
  const sitting = new Sitting(interaction, app, nextOn(track, interaction, app, lesson));
  const { chosen, firstTry } = sitting;
  const isRepeat = !firstTry && 'shipped' in chosen && track !== 'lessons';
  sitting.show(
    { track, key: chosen.key, tries: 0, ...(firstTry ?? START) },
    isRepeat ? 'all-tried' : undefined,
  );
};

/** A handler for presses that hold an attempt. One that differs from a first try under way leads back to that. */
function ofAttempt(act: (sitting: Sitting, attempt: Attempt, press: Interaction, app: App) => void): Handler {
  return (press, app, args) => {
    const { t } = app.reader;
    const attempt = attemptIn(args);
    const chosen = chosenByKey(press, app, attempt.key);
    if (!chosen || !isPlaceIn(chosen, attempt))
      return press.update(note(t('puzzle.gone'), nextButton(trackId(attempt.track), t)));
    const sitting = new Sitting(press, app, chosen);
    const { firstTry } = sitting;
    if (firstTry && (firstTry.step !== attempt.step || firstTry.picked !== attempt.picked))
      return sitting.show({ ...attempt, ...firstTry }, 'older-copy');
    act(sitting, attempt, press, app);
  };
}

export const PUZZLE_PRESSES: Presses = {
  puzzle: puzzleCommand,
  'puzzle-play': oneTap(ofAttempt((sitting, attempt, { values }) => sitting.choose(attempt, values[0]))),
  'puzzle-again': ofAttempt((sitting, attempt) => sitting.show(attempt)),
  'puzzle-answer': ofAttempt((sitting, attempt, press, { reader }) =>
    sitting.firstTry ? sitting.show(attempt) : press.update(answerMessage(sitting.chosen, attempt, reader)),
  ),
};
