// A review's pages: each mistake, the best play, the unluckiest, and the chart.
import type { APIComponentInContainer } from 'discord-api-types/v10';
import { sideOf } from '../../games/snarkas/rules/round.js';
import type { SnarkasState } from '../../games/snarkas/rules/types.js';
import { cardReader, cardRow } from '../../games/snarkas/views/cards.js';
import { ACCENT_COLOUR, memberNames } from '../../games/snarkas/views/parts.js';
import { percentOf, playName } from '../../games/snarkas/views/reasons.js';
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { isPerson, type PublicRecord } from '../../tables/record.js';
import {
  button,
  customId,
  image,
  menu,
  panel,
  present,
  row,
  text,
  type Message,
  type Notice,
  type Optional,
  type Picture,
} from '../../views/components.js';
import { orElse, squeezing } from '../../views/fit/forms.js';
import type { PastGame, Reader } from '../../views/game-views.js';
import { NAME_WIDTH } from '../../views/replay.js';
import { pictureName, plainSeatName, seatName } from '../../views/words.js';
import type { Analysis, Lessons, Moment } from './analysis/lessons.js';
import { chancesDrawing, type ChancesSpec } from './art/drawing.js';
import { correction, placeOf, praise, withLineToFit } from './words.js';

export interface Review {
  readonly game: PublicRecord & Pick<PastGame, 'overruled'>;
  readonly steps: readonly SnarkasState[];
  readonly analysis: Analysis;
  /** Whose plays are shown. */
  readonly seat: number;
  /** Any past the last is the last. */
  readonly page: number;
}

type Parts = Optional<APIComponentInContainer>[];

/** `control` keeps two buttons that lead to the same page apart. */
export function pageId(gameId: string, seat: number, page: number, control: string): string {
  return customId('review-page', gameId, seat, page, control);
}

export function reviewNotice(review: Review, reader: Reader): Notice {
  const { game, analysis, seat } = review;
  const { t } = reader;
  const lessons = at(analysis.lessons, seat);
  const plays = playPages(review, reader);
  const last = plays.length;
  const page = Math.min(review.page, last);
  const turnTo = (label: string, to: number, control: string): ReturnType<typeof button> =>
    button(label, pageId(game.id, seat, to, control), control === 'next' ? 'primary' : 'plain', to === page);
  const framed = (parts: Parts): Message =>
    panel(
      ACCENT_COLOUR,
      text(
        `### ${t('coach.heading', { name: seatName(t, game.seats, seat, NAME_WIDTH) })}`,
        game.overruled?.sentence,
        page === 0 && last > 0 && `-# ${accuracyLine(game, lessons, seat, t)}`,
      ),
      ...parts,
      // A chat keeps the foot of its newest message in place, so these stay under the thumb.
      last > 0 &&
        row(
          turnTo('◀', Math.max(0, page - 1), 'back'),
          turnTo(`${t.number(page + 1)}/${t.number(last + 1)}`, page, 'here'),
          turnTo('▶', Math.min(last, page + 1), 'next'),
          turnTo('📈', last, 'chart'),
        ),
    );
  if (page < last) {
    const message = withLineToFit((mostPlays) => framed(at(plays, page)(mostPlays)));
    return { drawing: null, message: () => message };
  }
  return {
    drawing: chancesDrawing(chancesSpec(review, t)),
    message: (picture) =>
      orElse(squeezing(framed(chartPage(review, picture, t))), () =>
        squeezing(framed(chartPage(review, picture, t, true))),
      ),
  };
}

/** Each takes the number of plays of a line that there is room for. */
function playPages({ game, analysis, seat }: Review, reader: Reader): ((mostPlays: number) => Parts)[] {
  const { t } = reader;
  const { mistakes, best, unlucky } = at(analysis.lessons, seat);
  const page = (heading: string, moment: Moment, lines: string[]): Parts => [
    text(`**${heading}**`, ...position(moment, reader)),
    text(t('coach.played', { play: playName(moment.view, moment.play, t) }), ...lines),
  ];
  const place = ({ view }: Moment): { place: string } => ({ place: placeOf(view, t) });
  const mistakePages = mistakes.map((mistake, index) => (mostPlays: number): Parts => {
    const { step, view, judgement, hung } = mistake;
    const reason = analysis.reasons.get(step);
    const values = { number: index + 1, gems: Math.round(judgement.cost), ...place(mistake) };
    const heading = t(hung ? 'coach.mistake.decisive' : 'coach.mistake', values);
    return [
      ...page(heading, mistake, reason ? correction(view, reason, t, mostPlays) : []),
      row(button(t('coach.try-again'), customId('retry', game.id, step))),
    ];
  });
  const bestPage =
    best &&
    ((mostPlays: number): Parts => {
      const lines = praise(best.view, best.play, analysis.reasons.get(best.step), t, mostPlays);
      return page(t('coach.best', place(best)), best, lines);
    });
  const unluckyPage =
    unlucky &&
    ((): Parts => {
      const values = { play: playName(unlucky.view, unlucky.play, t), percent: percentOf(unlucky.chance) };
      return page(t('coach.unlucky', place(unlucky)), unlucky, [t('coach.unlucky.why', values)]);
    });
  return present([...mistakePages, bestPage, unluckyPage]);
}

function chartPage(review: Review, picture: Picture | null, t: Language, isBrief = false): Parts {
  const {
    game,
    analysis: { lessons },
    seat,
  } = review;
  const { accuracy, mistakeCount } = at(lessons, seat);
  const accuracies = lessons.map((it, other) => accuracyLine(game, it, other, t));
  const others = game.seats.flatMap((player, other) =>
    other !== seat && isPerson(player)
      ? [{ label: plainSeatName(t, game.seats, other), value: String(other) }]
      : [],
  );
  return [
    picture ? image(picture, chancesInWords(review, t)) : text(chancesInWords(review, t, seatName)),
    isBrief
      ? text(...accuracies)
      : text(
          ...accuracies,
          accuracy !== null && mistakeCount === 0 && t('coach.clean'),
          `-# ${t('coach.method')}`,
        ),
    others.length > 0 && row(menu(customId('review-seat', game.id, seat), t('coach.other-player'), others)),
  ];
}

function accuracyLine(
  { seats }: PublicRecord,
  { accuracy, mistakeCount }: Lessons,
  seat: number,
  t: Language,
): string {
  const name = seatName(t, seats, seat, NAME_WIDTH);
  return accuracy === null
    ? t('coach.accuracy.none', { name })
    : t('coach.accuracy', { name, percent: Math.floor(accuracy * 100), count: mistakeCount });
}

function position({ view }: Moment, to: Reader): string[] {
  const reader = cardReader(to, view.options);
  const { t } = reader;
  return [
    view.flop.length > 0 ? t('coach.flop', { cards: cardRow(view.flop, reader) }) : t('coach.flop.empty'),
    t('coach.hand', { cards: cardRow(view.hand, reader) }),
  ];
}

function roundStarts(steps: readonly SnarkasState[]): number[] {
  return steps.flatMap(({ plays }, step) => (plays.length === 0 ? [step] : []));
}

function chancesSpec(
  { game, steps, analysis: { chances, lessons }, seat }: Review,
  t: Language,
): ChancesSpec {
  const { best, mistakes } = at(lessons, seat);
  const names = at(steps, 0).sides.map((side) => memberNames(t, game.seats, side, plainSeatName));
  return {
    title: t('coach.picture.title'),
    scale: [0, 50, 100].map((percent) => t('coach.percent', { percent })),
    sides: at(steps, 0).sides.map((_, index) => ({
      name: pictureName(t, at(names, index), index, names.flat()),
      chances: chances.map((bySide) => at(bySide, index)),
    })),
    own: sideOf(seat, game.seats.length),
    rounds: roundStarts(steps).map((step, index) => ({
      step,
      label: t('coach.picture.round', { round: index + 1 }),
    })),
    marks: [
      ...mistakes.map(({ step }, index) => ({ step, label: t.number(index + 1) })),
      ...(best ? [{ step: best.step, label: null }] : []),
    ],
  };
}

/** The picture, for those who can't see it. */
function chancesInWords(
  { game, steps, analysis: { chances }, seat }: Review,
  t: Language,
  write = plainSeatName,
): string {
  const own = chances.map((bySide) => percentOf(at(bySide, sideOf(seat, game.seats.length))));
  const before = steps.at(-1)?.winners ? own.slice(0, -1) : own;
  return t('coach.picture.alt', {
    name: write(t, game.seats, seat, NAME_WIDTH),
    first: at(own, 0),
    least: Math.min(...before),
    most: Math.max(...before),
    last: at(own, own.length - 1),
  });
}
