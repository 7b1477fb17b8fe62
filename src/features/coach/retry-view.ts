import { ACCENT, customId, divider, panel, row, text, type Message } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import { formatPlay } from '../../games/snarkas/rules/plays.js';
import type { Play } from '../../games/snarkas/rules/types.js';
import { cardReader } from '../../games/snarkas/views/cards.js';
import { bigCards, cardsLeft, flopLines } from '../../games/snarkas/views/parts.js';
import { playMenu } from '../../games/snarkas/views/play-menu.js';
import { playName } from '../../games/snarkas/views/reasons.js';
import { gradeOf, type Grade, type Judgement } from './analysis/grades.js';
import type { Turn } from './analysis/lessons.js';
import type { Appraisal } from './coach.js';
import { correction, placeOf, praise, wholeGems, withLineToFit } from './words.js';

export interface Retry {
  readonly gameId: string;
  readonly turn: Turn;
  readonly page: number;
  /** How many choices were made here. It changes the menu's id, so that Discord forgets the last one. */
  readonly tries: number;
  readonly choice?: Appraisal & { readonly play: Play };
}

/** A position of an ended game, as its player saw it, with every play on offer. */
export function retryMessage(retry: Retry, to: Reader): Message {
  const reader = cardReader(to, retry.turn.view.options);
  const { t } = reader;
  const { gameId, turn, tries, choice } = retry;
  const { view, step } = turn;
  const ids = {
    menu: (page: number) => customId('retry-play', gameId, step, page, tries),
    turnTo: (page: number) => customId('retry-page', gameId, step, page),
  };
  const { menuRow, pageButtons } = playMenu(view, retry.page, ids, reader);
  const isBest = choice && gradeWord(choice.judgement) === 'best';
  return withLineToFit((mostPlays) =>
    panel(
      isBest ? ACCENT.gold : ACCENT.turn,
      text(
        `### ${t('coach.retry.heading', { place: placeOf(view, t) })}`,
        !choice && `-# ${t('coach.retry.free')}`,
      ),
      text(flopLines(view.flop, reader)),
      text(`-# ${t('coach.retry.hand', { left: cardsLeft(view, t) })}`, bigCards(view.hand, reader)),
      menuRow,
      pageButtons.length > 0 && row(...pageButtons),
      // Under the menu, so that it stays where it was.
      choice && divider(),
      choice && text(...appraisalLines(turn, choice, reader, mostPlays)),
    ),
  );
}

function gradeWord(judgement: Judgement | null): Grade | 'decisive' | 'subtle' {
  if (!judgement) return 'best';
  return judgement.decisive ? 'decisive' : judgement.subtle ? 'subtle' : gradeOf(judgement);
}

function appraisalLines(
  { view, play: original }: Turn,
  { play, judgement, reason }: NonNullable<Retry['choice']>,
  { t }: Reader,
  mostPlays: number,
): (string | false)[] {
  const grade = gradeWord(judgement);
  const isSame = formatPlay(play) === formatPlay(original);
  const values = { play: playName(view, play, t), gems: wholeGems(reason?.cost ?? 0) };
  // A play that did about as well can't be called better.
  const isLevel = grade === 'good' && reason?.facts.length === 0 && Math.round(reason.cost) === 0;
  const why =
    reason && grade !== 'best'
      ? correction(view, reason, t, mostPlays)
      : praise(view, play, reason, t, mostPlays);
  return [
    t(`coach.retry.${grade}`, values),
    isSame && `-# ${t('coach.retry.same')}`,
    ...(isLevel ? [] : why),
  ];
}
