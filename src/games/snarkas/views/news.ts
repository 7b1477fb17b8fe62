// What has happened since a player's last turn.
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { dotted, present } from '../../../views/components.js';
import { smallPrint } from '../../../views/fit/forms.js';
import { momentsOf, type Moment, type RoundPlayed } from '../rules/moments.js';
import { isScored } from '../rules/race.js';
import { PLAYS_PER_ROUND } from '../rules/round.js';
import type { MadePlay, SnarkasView } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import type { CardReader } from './cards.js';
import type { Naming } from './parts.js';
import { forcedNote, playSentence } from './play-words.js';

type Source = Pick<SnarkasTableView, 'standIns' | 'forced' | 'roundBefore'> & {
  readonly game: Pick<SnarkasView, 'options' | 'sides' | 'plays' | 'rounds'>;
};

/** Everybody's last play, at the fullest table. */
const FEWEST_PLAYS = 4;

export interface News {
  readonly play: MadePlay;
  /** Counted from 0. */
  readonly round: number;
  readonly moments: readonly Moment[];
  readonly byStandIn: boolean;
  readonly forced: boolean;
}

/**
 * From the tallest: moments as headings, in bold, in bold over plays in small print, all small, with captures counted,
 * and as mere marks. A slow game needs the last, since the plays that it makes at once can triple the news.
 */
export type NewsForm = 'loud' | 'bold' | 'mixed' | 'small' | 'counted' | 'marks';

/** The last play that each of these seats chose, and all since. */
export function newsFor(seats: readonly number[], source: Source): News[] {
  const turns = turnsIn(source);
  const lastOf = (seat: number): number => turns.findLastIndex((it) => it.play.seat === seat && !it.forced);
  return turns.slice(Math.max(0, Math.min(...seats.map(lastOf)))).map((turn) => newsOf(turn, source));
}

/** Where not even its marks fit, the oldest plays give way. */
export function endOf(news: readonly News[]): News[] {
  return news.slice(-FEWEST_PLAYS);
}

/** The last play, if the round has had one. */
export function latestNews(source: Source): News[] {
  return turnsIn(source)
    .slice(-1)
    .map((turn) => newsOf(turn, source));
}

interface Turn extends Pick<News, 'play' | 'byStandIn' | 'forced'> {
  readonly round: RoundPlayed;
  readonly place: number;
}

function turnsIn({ game, roundBefore, standIns, forced }: Source): Turn[] {
  const current = { index: game.rounds.length - Number(isScored(game)), plays: game.plays };
  return present([roundBefore, current]).flatMap((round) =>
    round.plays.map((play, place) => {
      const turn = round.index * PLAYS_PER_ROUND + place;
      return { play, round, place, byStandIn: standIns.has(turn), forced: forced?.has(turn) ?? false };
    }),
  );
}

function newsOf({ play, round, place, byStandIn, forced }: Turn, { game }: Source): News {
  return { play, round: round.index, moments: momentsOf(game, round, place), byStandIn, forced };
}

/** Each play, under its moments. */
export function newsLines(
  news: readonly News[],
  { sides }: Pick<SnarkasView, 'sides'>,
  naming: Naming,
  form: NewsForm,
  reader: CardReader,
): string[] {
  const { t } = reader;
  return news.flatMap(({ play, moments, byStandIn, forced }) => {
    const name = naming.seat(play.seat);
    const deed = playSentence(name, play, reader, {
      byStandIn,
      counted: form === 'counted' || form === 'marks',
    });
    if (form === 'marks') return smallPrint([deed, ...moments.map((it) => markOf(it, t))].join(' '));
    const sentence = dotted(deed, forced && forcedNote(name, t));
    const shouts = moments.map(({ type, side, gems }) => {
      const shout = t(`snarkas.moment.${type}`, { gems });
      const other = naming.sides.find((it) => it.side === side && !at(sides, side).seats.includes(play.seat));
      return other ? t('snarkas.moment.for', { name: other.name, moment: shout }) : shout;
    });
    const bold = shouts.length > 0 && `**${shouts.map((it) => it.replace(' ', '\u00a0')).join(' ')}**`;
    if (form === 'small' || form === 'counted') return smallPrint(dotted(sentence, bold));
    if (form !== 'loud') return present([bold, form === 'mixed' ? smallPrint(sentence) : sentence]);
    const [greatest, ...others] = shouts;
    return present([
      greatest && `${play.snarkas ? '##' : '###'} ${greatest}`,
      sentence,
      others.length > 0 && `**${others.join(' ')}**`,
    ]);
  });
}

/** The emoji that its shout begins with. */
function markOf({ type, gems }: Moment, t: Language): string {
  return at(t(`snarkas.moment.${type}`, { gems }).split(' '), 0);
}
