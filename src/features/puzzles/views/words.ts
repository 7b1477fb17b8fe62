// What a puzzle's position and its result both say.
import type { MadePlay, SideScore } from '../../../games/snarkas/rules/types.js';
import type { CardReader } from '../../../games/snarkas/views/cards.js';
import { playLine } from '../../../games/snarkas/views/play-words.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { COMPUTER, SOLVER } from '../analysis/puzzle.js';
import { LESSONS, type Lesson } from '../analysis/themes.js';
import type { Chosen } from '../choose.js';

export function lessonOf(chosen: Chosen): Lesson | undefined {
  return 'shipped' in chosen ? LESSONS[chosen.shipped.index] : undefined;
}

export function playLines(plays: readonly MadePlay[], reader: CardReader): string[] {
  return plays.map((play) => playLine(play.seat === SOLVER ? null : reader.t('name.computer'), play, reader));
}

export function scoreLine(scores: readonly SideScore[], t: Language): string {
  return t('puzzle.score', { own: at(scores, SOLVER).gems, theirs: at(scores, COMPUTER).gems });
}
