import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, isSolo } from '../../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  menu,
  panel,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { shrinking, smallPrint } from '../../../views/fit/forms.js';
import type { HandState, Reader } from '../../../views/game-views.js';
import { myHandButton, PICKING, playMenuId, slowTag } from '../../../views/turns.js';
import { relativeTime, seatName } from '../../../views/words.js';
import { boxOf } from '../rules/box.js';
import { isCard } from '../rules/cards.js';
import { ONE_ROUND } from '../rules/scoring.js';
import type { RoundResult } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardName, cardReader, type CardReader } from './cards.js';
import { hintLines } from './hint.js';
import { endOf, newsFor, newsLines, type News, type NewsForm } from './news.js';
import {
  bigCards,
  cardsLeft,
  flopLines,
  leftoversLine,
  namingFor,
  scoreItems,
  SHORT_NAME,
  TINY_NAME,
  type Naming,
} from './parts.js';
import { plainMenu, playMenu, menuValueOf } from './play-menu.js';
import { isOnlyRound, lastRoundLine, stakesLine, totalLines, type RaceForm } from './race.js';
import { unseenLines } from './unseen.js';

const CUSTOM_ID_LENGTH = 100;

/** A private round has presses and an aim of its own. */
export interface RoundFrame {
  readonly aim: string;
  readonly playPress: string;
  readonly pagePress: string;
}

/** A hand at a table, or in a private round. */
export interface SnarkasHandView extends SnarkasTableView {
  readonly round?: RoundFrame & { readonly warning?: string | undefined };
}

interface Form {
  readonly news: NewsForm | null;
  readonly race: RaceForm | null;
  readonly nameWidth?: number;
  /** Without what is nice to have. */
  readonly spare?: true;
  /** With a round's score in one line. */
  readonly brief?: true;
  /** With smaller cards. */
  readonly tight?: true;
  /** With only the latest plays. */
  readonly latest?: true;
}

/** A phone gets the first that fits. */
const FORMS: readonly Form[] = [
  { news: 'bold', race: 'lines' },
  { news: 'mixed', race: 'lines' },
  { news: 'mixed', race: 'small', nameWidth: SHORT_NAME, spare: true },
  { news: 'mixed', race: 'small', nameWidth: SHORT_NAME, spare: true, brief: true },
  { news: 'small', race: 'small', nameWidth: SHORT_NAME, spare: true, brief: true },
  { news: 'small', race: 'line', nameWidth: SHORT_NAME, spare: true, brief: true, tight: true },
  { news: 'counted', race: 'line', nameWidth: TINY_NAME, spare: true, brief: true, tight: true },
  { news: 'counted', race: null, nameWidth: TINY_NAME, spare: true, brief: true, tight: true },
  { news: 'marks', race: null, nameWidth: TINY_NAME, spare: true, brief: true, tight: true },
  { news: 'counted', race: null, nameWidth: TINY_NAME, spare: true, brief: true, tight: true, latest: true },
  { news: 'marks', race: null, nameWidth: TINY_NAME, spare: true, brief: true, tight: true, latest: true },
];

/** Whoever asks for a hint has read the rest, which gives way to it. */
const HINT_FORMS: readonly Form[] = [
  { news: null, race: 'lines' },
  { news: null, race: 'line', nameWidth: SHORT_NAME, spare: true },
  { news: null, race: 'line', nameWidth: SHORT_NAME, spare: true, tight: true },
  { news: null, race: null, spare: true, tight: true },
];

export function snarkasHand(view: SnarkasHandView, seat: number, state: HandState, to: Reader): Message {
  const { table, game, round, hint } = view;
  const reader = cardReader(to, game.options);
  const { t } = reader;
  const player = at(table.seats, seat);
  const away = isPerson(player) && player.presence !== 'here';
  const choosing = game.turn === seat && !away && !state.waiting;
  const news = newsFor([seat], view);
  const [menuRow, playRow, buttons] = choosing
    ? choices(view, state.page, reader)
    : [game.hand.length > 0 && row(idleMenu(view, t))];
  const advice = choosing && hint && hintLines(game, hint, t);
  const forms = advice ? HINT_FORMS : FORMS;
  return shrinking(forms.length - 1, (cut) => {
    const form = at(forms, cut);
    const naming = namingFor(seat, table, game, t, form.nameWidth);
    const story = storyLines(view, form.latest ? endOf(news) : news, naming, form, reader);
    const { goal } = game.options;
    const aim = !form.spare && (goal !== ONE_ROUND || isOnlyRound(game)) && t('snarkas.hand.goal', { goal });
    return panel(
      choosing ? ACCENT.turn : ACCENT.quiet,
      text(
        `### ${away ? t('snarkas.hand.away') : headline(view, seat, t)}`,
        smallPrint(dotted(round?.aim ?? aim, slowTag(table, t))),
        round?.warning,
        form.spare ? smallPrint(lastRoundLine(game, t)) : lastRoundLine(game, t),
        ...(form.race
          ? [...totalLines(game, naming, form.race, t), stakesLine(game, naming, t, form.tight)]
          : []),
      ),
      !form.spare && divider(),
      story.length > 0 && text(...story),
      (away || view.lastChance) &&
        text((form.spare ? '-# ' : '') + t(away ? 'turns.seat-taken' : 'turns.last-chance')),
      // Starting against the computer skips the lobby, where this is said first.
      choosing &&
        !hint &&
        !form.tight &&
        game.turnNumber < table.seats.length &&
        text(smallPrint(t('snarkas.nutshell'))),
      text(flopLines(game.flop, reader, form.tight)),
      text(
        smallPrint(dotted(t('snarkas.hand'), cardsLeft(game, t))),
        game.hand.length > 0 ? bigCards(game.hand, reader, form.tight) : t('snarkas.hand.empty'),
      ),
      view.unseen && !advice && text(...unseenLines(game, form.tight ?? false, reader)),
      menuRow,
      advice && text(form.spare ? smallPrint(advice) : advice),
      playRow,
      buttons,
      away && row(myHandButton(table.id, t)),
    );
  });
}

/** The seat's last play and all since, with the score of a round that has ended meanwhile. */
function storyLines(
  { game }: SnarkasTableView,
  news: readonly News[],
  naming: Naming,
  { news: form, spare, brief }: Form,
  reader: CardReader,
): Optional<string>[] {
  if (!form) return [];
  const { t } = reader;
  const round = game.rounds.length;
  const told = (index: number): string[] =>
    newsLines(
      news.filter((it) => it.round === index),
      game,
      naming,
      form,
      reader,
    );
  const result = game.rounds.at(-1);
  if (!result || game.plays.some(({ seat }) => seat === game.seat)) return told(round);
  return [
    ...told(round - 1),
    !spare && smallPrint(leftoversLine(result, naming, t)),
    ...(brief ? [briefScore(result, round, naming, t)] : fullScore(result, round, naming, t)),
    ...told(round),
  ];
}

/** The new table and hand push the round's own message off the screen. */
function fullScore(result: RoundResult, round: number, naming: Naming, t: Language): string[] {
  const sides = naming.sides.map(({ side, name }) => {
    const score = at(result.scores, side);
    return dotted(`**${t('snarkas.score.gain', { name, ...score })}**`, ...scoreItems(score, t));
  });
  return [t('snarkas.hand.last-round', { round }), ...sides].map(smallPrint);
}

function briefScore({ scores }: RoundResult, round: number, { sides }: Naming, t: Language): string {
  const gains = sides.map(({ side, name }) => t('snarkas.score.gain', { name, ...at(scores, side) }));
  return smallPrint(dotted(`**${t('snarkas.hand.last-round', { round })}**`, ...gains));
}

/** The menu, and the buttons under it. */
function choices(
  { table, game, hint, round, pick, unseen }: SnarkasHandView,
  wanted: number,
  reader: CardReader,
): Optional<ReturnType<typeof row>>[] {
  const { t } = reader;
  // In the daily deal and in a duel people are compared, and counting is part of the skill.
  const solo = isSolo(table) && !round;
  const menuId = round
    ? customId(round.playPress, table.id, game.turnNumber)
    : playMenuId(table.id, game.turnNumber);
  const turnTo = (page: number): string =>
    customId(round?.pagePress ?? 'hand-page', table.id, game.turnNumber, page);
  const picked = isCard(pick) ? pick : null;
  const ids = { menu: () => menuId, turnTo };
  const { menuRow, pageButtons } =
    game.options.menu === 'plain'
      ? plainMenu(
          game,
          picked,
          wanted,
          picked ? ids : { turnTo, menu: () => customId(menuId, PICKING) },
          reader,
        )
      : playMenu(game, wanted, ids, reader);
  const playHint = hint && customId(menuId, menuValueOf(hint));
  return [
    menuRow,
    // Above the others, so that a second tap on Hint plays nothing, however the row wraps.
    playHint && playHint.length <= CUSTOM_ID_LENGTH && row(button(t('snarkas.hint.play'), playHint, 'go')),
    (pageButtons.length > 0 || solo) &&
      row(
        ...pageButtons,
        solo &&
          button(t('snarkas.hint'), customId('hint', table.id, game.turnNumber), 'plain', !!(hint ?? picked)),
        solo &&
          button(
            t('snarkas.unseen.button'),
            customId('unseen', table.id, unseen ? 'hide' : 'show'),
            unseen ? 'primary' : 'plain',
            !!hint,
          ),
      ),
  ];
}

/** Nobody can open it, so it needn't list the plays; Discord wants one option all the same. */
function idleMenu({ table, game }: SnarkasTableView, t: Language): ReturnType<typeof menu> {
  const card = at(game.hand, 0);
  const placeholder = t(game.turn === game.seat ? 'snarkas.hand.one-moment' : 'snarkas.hand.wait');
  return menu(
    playMenuId(table.id, game.turnNumber),
    placeholder,
    [{ label: cardName(card, boxOf(game.options), t), value: card }],
    true,
  );
}

function headline({ table, game, deadline }: SnarkasTableView, seat: number, t: Language): string {
  if (game.turn !== seat) return t('turns.to-play', { name: seatName(t, table.seats, game.turn) });
  return dotted(t('turns.yours'), deadline !== null && t('turns.ends', { when: relativeTime(deadline) }));
}
