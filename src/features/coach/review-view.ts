import type { APIComponentInContainer } from 'discord-api-types/v10';
import { explain } from '../../games/snarkas/computer/hint.js';
import { boxOf } from '../../games/snarkas/rules/box.js';
import { sideOf } from '../../games/snarkas/rules/round.js';
import type { SnarkasState } from '../../games/snarkas/rules/types.js';
import { cardReader, cardRow } from '../../games/snarkas/views/cards.js';
import { percentOf, why } from '../../games/snarkas/views/hint.js';
import { ACCENT_COLOUR, memberNames } from '../../games/snarkas/views/parts.js';
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { isPerson, type PublicRecord } from '../../tables/record.js';
import {
  button,
  customId,
  divider,
  image,
  menu,
  panel,
  row,
  text,
  type Message,
  type Notice,
  type Picture,
} from '../../views/components.js';
import type { PastGame, Reader } from '../../views/game-views.js';
import { NAME_WIDTH } from '../../views/replay.js';
import { fits } from '../../views/size.js';
import { pictureName, plainSeatName, seatName } from '../../views/words.js';
import type { Analysis, Lessons, Moment } from './analysis/lessons.js';
import { chancesDrawing, type ChancesSpec } from './art/drawing.js';
import { placeOf, playName, reasonLines, wholeGems } from './words.js';

export interface Review {
  readonly game: PublicRecord & Pick<PastGame, 'overruled'>;
  readonly steps: readonly SnarkasState[];
  readonly chances: Analysis['chances'];
  /** By seat. */
  readonly lessons: readonly Lessons[];
  /** Whose plays are shown. */
  readonly seat: number;
}

export function reviewNotice(review: Review, reader: Reader): Notice {
  return {
    drawing: chancesDrawing(chancesSpec(review, reader.t)),
    message: (picture) => fitted(review, picture, reader),
  };
}

/** Four positions share one message. If they are too long, cards become words, and then reasons go. */
function fitted(review: Review, picture: Picture | null, reader: Reader): Message {
  const plain = { ...reader, emoji: new Map() };
  const full = [reader, plain].map((it) => reviewMessage(review, picture, it));
  return full.find(fits) ?? reviewMessage(review, picture, plain, 1);
}

function reviewMessage(review: Review, picture: Picture | null, reader: Reader, reasons?: number): Message {
  const { game, lessons, seat } = review;
  const { t } = reader;
  const { accuracy, best, costliest, mistakeCount, unlucky } = at(lessons, seat);
  const name = seatName(t, game.seats, seat, NAME_WIDTH);
  const others = game.seats.flatMap((player, other) =>
    other !== seat && isPerson(player)
      ? [{ label: plainSeatName(t, game.seats, other), value: String(other) }]
      : [],
  );
  return panel(
    ACCENT_COLOUR,
    text(`### ${t('coach.heading', { name })}`, game.overruled?.sentence),
    picture ? image(picture, chancesInWords(review, t)) : text(chancesInWords(review, t, seatName)),
    text(...lessons.map((it, other) => accuracyLine(game, it, other, t)), `-# ${t('coach.method')}`),
    best && divider(),
    best &&
      text(
        `**${t('coach.best', { place: placeOf(best.view, t) })}**`,
        ...position(best, reader),
        ...praise(best, t, reasons),
      ),
    ...costliest.flatMap((moment, index) => mistake(game, moment, index + 1, reader, reasons)),
    divider(),
    unlucky &&
      text(
        `**${t('coach.unlucky', { place: placeOf(unlucky.view, t) })}**`,
        t('coach.unlucky.why', {
          play: playName(unlucky.view, unlucky.play, t),
          percent: percentOf(unlucky.chance),
        }),
      ),
    text(
      accuracy === null
        ? t('coach.no-choices', { name })
        : t('coach.summary', { count: mistakeCount, shown: costliest.length }),
    ),
    others.length > 0 && row(menu(customId('review-seat', game.id, seat), t('coach.other-player'), others)),
  );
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

function praise({ view, play, judgement: { obvious } }: Moment, t: Language, reasons?: number): string[] {
  const played = t('coach.played', { play: playName(view, play, t) });
  if (!obvious)
    return [
      played,
      ...explain(view, play)
        .slice(0, 2)
        .map((reason) => `- ${why(reason, boxOf(view.options), t)}`),
    ];
  return [
    played,
    t('coach.best.edge', { gems: wholeGems(obvious.edge), play: playName(view, obvious.play, t) }),
    ...reasonLines(view, obvious.play, play, t, reasons),
  ];
}

function mistake(
  game: PublicRecord,
  moment: Moment,
  number: number,
  reader: Reader,
  reasons?: number,
): APIComponentInContainer[] {
  const { t } = reader;
  const { step, view, play, judgement } = moment;
  const better = judgement.better ?? play;
  const heading = { number, place: placeOf(view, t), gems: wholeGems(judgement.cost) };
  return [
    divider(),
    text(
      `**${t(judgement.decisive ? 'coach.mistake.decisive' : 'coach.mistake', heading)}**`,
      ...position(moment, reader),
      t('coach.played', { play: playName(view, play, t) }),
      t('coach.better', { play: playName(view, better, t) }),
      ...reasonLines(view, play, better, t, reasons),
    ),
    row(button(t('coach.try-again'), customId('retry', game.id, step))),
  ];
}

function roundStarts(steps: readonly SnarkasState[]): number[] {
  return steps.flatMap(({ plays }, step) => (plays.length === 0 ? [step] : []));
}

function chancesSpec({ game, steps, chances, lessons, seat }: Review, t: Language): ChancesSpec {
  const { best, costliest } = at(lessons, seat);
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
      ...costliest.map(({ step }, index) => ({ step, label: t.number(index + 1) })),
      ...(best ? [{ step: best.step, label: null }] : []),
    ],
  };
}

/** The picture, for those who can't see it. */
function chancesInWords({ game, steps, chances, seat }: Review, t: Language, write = plainSeatName): string {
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
