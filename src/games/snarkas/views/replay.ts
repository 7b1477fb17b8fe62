import type { APISelectMenuOption } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { PublicRecord } from '../../../tables/record.js';
import type { LogEntry } from '../../../tables/rules.js';
import { forcedTurns, standInTurns } from '../../../tables/verdict.js';
import {
  divider,
  menu,
  MENU_SIZE,
  panel,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { shrinking, smallPrint } from '../../../views/fit/forms.js';
import type { PastGame, Reader } from '../../../views/game-views.js';
import { NAME_WIDTH, otherGames, outcomeLine, playedOn, stepButtons, stepId } from '../../../views/replay.js';
import { plainSeatName, seatName } from '../../../views/words.js';
import { snarkas } from '../rules/game.js';
import { isScored } from '../rules/race.js';
import { replaySteps } from '../rules/replay.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { SnarkasOptions, SnarkasState } from '../rules/types.js';
import { cardReader, cardRow, emojiOf, type CardReader } from './cards.js';
import { latestNews, newsLines, type NewsForm } from './news.js';
import {
  ACCENT_COLOUR,
  flopLines,
  leftoversLine,
  namingFor,
  roundScores,
  TINY_NAME,
  type Naming,
} from './parts.js';
import { lastRoundLine, stakesLine, totalLines, type RaceForm } from './race.js';

type Game = PublicRecord<SnarkasOptions>;

export function caption(game: Game, t: Language): { title: string; score: string } {
  const scores = (game.ending?.standings ?? []).map(({ score }) => score).sort((a, b) => b - a);
  return { title: t('snarkas.name'), score: scores.join('–') };
}

interface Form {
  readonly news: NewsForm;
  /** Null leaves out the totals, and who dealt. */
  readonly race: RaceForm | null;
  readonly nameWidth: number;
  /** Without labels, and with the hands in small print. */
  readonly spare?: true;
  /** With a smaller Flop, and scores that aren't itemised. */
  readonly tight?: true;
}

/** A phone gets the first that fits. */
const FORMS: readonly Form[] = [
  { news: 'bold', race: 'lines', nameWidth: NAME_WIDTH },
  { news: 'mixed', race: 'small', nameWidth: NAME_WIDTH },
  { news: 'small', race: 'small', nameWidth: NAME_WIDTH, spare: true },
  { news: 'small', race: 'line', nameWidth: TINY_NAME, spare: true, tight: true },
  { news: 'counted', race: 'line', nameWidth: TINY_NAME, spare: true, tight: true },
  { news: 'counted', race: null, nameWidth: TINY_NAME, spare: true, tight: true },
];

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
  const news = latestNews({ game: state, standIns: standInTurns(game.seats, log), forced: forcedTurns(log) });
  const jumps = row(menu(stepId(game.id, 'jump', step), t('snarkas.replay.jump'), landmarks(game, steps, t)));
  return shrinking(FORMS.length - 1, (cut) => {
    const form = at(FORMS, cut);
    const naming = namingFor(null, game, state, t, form.nameWidth);
    return panel(
      ACCENT_COLOUR,
      text(heading(game, state, t)),
      // Above the cards, so that the buttons stay under the thumb however the rest grows and shrinks.
      stepButtons(game.id, step, last),
      news.length > 0
        ? text(...newsLines(news, state, naming, form.news, reader))
        : form.race && text(t('snarkas.dealt', { name: seatName(t, game.seats, state.dealer, NAME_WIDTH) })),
      ...(isScored(state)
        ? [text(...scoreLines(state, naming, form, reader))]
        : position(state, naming, form, reader)),
      step === last && text(form.tight ? smallPrint(outcomeLine(game, t)) : outcomeLine(game, t)),
      !form.spare && divider(),
      jumps,
      row(...game.buttons, ...otherGames(t).components),
    );
  });
}

function heading(game: PastGame<SnarkasOptions>, state: SnarkasState, t: Language): string {
  const place = { play: state.plays.length, plays: PLAYS_PER_ROUND };
  if (game.occasion) return t('snarkas.replay.heading.occasion', { deal: game.occasion.heading, ...place });
  return t('snarkas.replay.heading', {
    round: roundOf(state),
    goal: game.options.goal,
    day: playedOn(game),
    ...place,
  });
}

function roundOf(state: SnarkasState): number {
  return state.rounds.length + (isScored(state) ? 0 : 1);
}

function position(
  state: SnarkasState,
  naming: Naming,
  form: Form,
  reader: CardReader,
): Optional<ReturnType<typeof text>>[] {
  const { t } = reader;
  const view = snarkas.view(state, null);
  const allDrawn = state.hands.flat().every((card) => emojiOf(card, reader));
  const hands = state.hands.map((hand, seat) => {
    const [cards, name] = [cardRow(hand, reader) || '–', naming.seat(seat)];
    // Faces come first, so that they line up whatever the names. Words would run into those.
    if (allDrawn) return `${cards} \u2002${seat === state.turn ? `◀ **${name}**` : name}`;
    return `${seat === state.turn ? '▶ ' : ''}**${name}:** ${cards}`;
  });
  const lastRound = lastRoundLine(view, t);
  return [
    text(flopLines(state.flop, reader, form.tight)),
    text(...(form.spare ? hands.map(smallPrint) : [smallPrint(t('snarkas.replay.hands')), ...hands])),
    form.race &&
      text(
        form.spare ? smallPrint(lastRound) : lastRound,
        ...totalLines(view, naming, form.race, t),
        form.news !== 'counted' && stakesLine(view, naming, t, form.tight),
      ),
  ];
}

function scoreLines(state: SnarkasState, naming: Naming, form: Form, reader: CardReader): (string | false)[] {
  const { t } = reader;
  const result = at(state.rounds, state.rounds.length - 1);
  const { seat, cards } = result.leftovers;
  const name = seat !== null && cards.length > 0 && naming.seat(seat);
  return [
    !!name &&
      (form.spare
        ? smallPrint(leftoversLine(result, naming, t))
        : t('snarkas.replay.leftovers', { name, cards: cardRow(cards, reader) })),
    `### ${t('snarkas.replay.after', { round: state.rounds.length })}`,
    ...roundScores(result, naming, !form.tight, t),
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
