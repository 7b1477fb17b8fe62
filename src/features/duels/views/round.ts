// One side of a duel, as its player sees it.
import type { Writing } from '../../../discord/interactions/lines.js';
import { PERSON_SEAT, type SeededRound } from '../../../games/snarkas/seeded-round/round.js';
import {
  personsView,
  roundHand,
  roundSummary,
  type HandShown,
} from '../../../games/snarkas/seeded-round/views.js';
import { ACCENT_COLOUR } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  panel,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { tightening } from '../../../views/fit/forms.js';
import type { Reader } from '../../../views/game-views.js';
import { relativeTime, signed } from '../../../views/words.js';
import { reviewButton } from '../../coach/index.js';
import { otherThan, sideOf, winnerOf, type Duel } from '../duel.js';
import { afterButtons, heading, nameOf, outcomeLine, scoresLine } from './card.js';

/** What tells a duel from a person's others, and what they are playing for. */
export function aimLine(duel: Duel, userId: string, t: Language): string {
  const other = otherThan(duel, userId);
  return dotted(
    t('duel.with', { name: nameOf(duel, other, t) }),
    other.result && t('duel.to-beat', { score: signed(t, other.result.score) }),
  );
}

export function duelHand(duel: Duel, round: SeededRound, shown: HandShown, reader: Reader): Message {
  const aim = aimLine(duel, round.hostId, reader.t);
  return roundHand(round, { aim, playPress: 'duel-play', pagePress: 'duel-page' }, shown, reader);
}

export function roundResult(
  duel: Duel,
  round: SeededRound,
  score: Optional<string>,
  news: readonly string[],
  { reader, hasBot }: Pick<Writing, 'reader' | 'hasBot'>,
): Message {
  const { t } = reader;
  const { id, hostId } = round;
  const game = personsView(round);
  const { score: own = 0, voided = false } = sideOf(duel, hostId)?.result ?? {};
  const awaited = { name: nameOf(duel, otherThan(duel, hostId), t), when: relativeTime(duel.span.deadline) };
  const gems = at(game.sides, PERSON_SEAT).total;
  const page = (isBrief: boolean): Message =>
    panel(
      winnerOf(duel)?.userId === hostId ? ACCENT.gold : ACCENT_COLOUR,
      ...roundSummary(heading(duel, t), game, reader, isBrief),
      divider(),
      duel.ending
        ? text(outcomeLine(duel, t), scoresLine(duel, t), score && `-# ${score}`)
        : text(`# ${signed(t, own)}`, t(hasBot ? 'duel.awaited' : 'duel.awaited.no-bot', awaited)),
      !voided && gems > 0 && text(`-# ${t('duel.gems', { gems })}`),
      news.length > 0 && text(...news),
      // A second tap on the last play must not open a duel, so these come first.
      row(reviewButton(id, t), button(t('ending.replay'), customId('replay', id))),
      duel.ending && row(...afterButtons(duel, t)),
    );
  return tightening(page);
}
