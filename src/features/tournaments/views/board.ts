// The one message that shows a tournament, and the private page about one's own place in it.
import type { WaitingEntry } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import { MINUTE } from '../../../lib/clock.js';
import { at } from '../../../lib/lists.js';
import { gameOf } from '../../../tables/game.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  linkButton,
  note,
  panel,
  paragraph,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
import { paged } from '../../../views/fit/pages.js';
import type { Offer } from '../../../views/game-views.js';
import { linkTo, listedNames, localTime, relativeTime } from '../../../views/words.js';
import { mayWin, ranking, type Placing } from '../rules/ranking.js';
import {
  entrantOf,
  matchesOf,
  openMatchOf,
  ranItsCourse,
  roundsFor,
  startsAt,
  takesEntrants,
  TIMES,
} from '../rules/tournament.js';
import { ENTRANTS, type Match, type Tournament } from '../rules/types.js';
import { readyButton } from './call.js';

const NAME_WIDTH = 16;
/** Two names share a table's line. */
const PAIRED_WIDTH = 11;
/** How many lines of each list are shown, as a phone has room. The private page has them all. */
const LINES_SHOWN = [16, 12, 8, 6, 5, 4, 3, 2, 1];
const NAMES_IN_A_LINE = 4;

export function boardView(cup: Tournament, offer: Offer): Message {
  const { t, games } = offer;
  const { id, rounds, ending } = cup;
  if (ending?.reason === 'expired')
    return note(`-# ${t('cup.lapsed', { game: gameOf(games, cup).views.name(t) })}`, reopenButton(cup, t));
  const signingUp = rounds.length === 0;
  const [names, tables, places] = [
    listedNames(t, cup.entrants, NAME_WIDTH),
    tableLines(cup, t),
    placeLines(cup, t),
  ];
  const lists = (count: number): string[] =>
    signingUp
      ? [entrantList(cup, names.slice(0, count * NAMES_IN_A_LINE), t)]
      : [
          tableList(cup, tables, count, t),
          standingsList(cup, places.slice(0, count), t, places.length - count),
        ];
  return shrinking(LINES_SHOWN.length - 1, (cut) =>
    squeezing(
      panel(
        ending ? ACCENT.quiet : gameOf(games, cup).views.accent,
        text(...heading(cup, offer)),
        ...lists(at(LINES_SHOWN, cut)).flatMap((list) => [divider(), text(list)]),
        (!ending || !signingUp) &&
          row(
            takesEntrants(cup) && joinButton(cup, t),
            signingUp && leaveButton(cup, t),
            signingUp ? button(t('lobby.start'), customId('cup-start', id), 'go') : statusButton(cup, t),
          ),
      ),
    ),
  );
}

/** Without `from`, it opens at the viewer's own place. */
export function statusView(cup: Tournament, userId: string, offer: Offer, from?: number): Message {
  const { t } = offer;
  const entrant = entrantOf(cup, userId);
  const own = openMatchOf(cup, userId);
  const signingUp = cup.rounds.length === 0;
  const status = cup.entrants[entrant ?? -1]?.status ?? 'outside';
  const paging = {
    entries: signingUp ? listedNames(t, cup.entrants, NAME_WIDTH) : placeLines(cup, t, entrant),
    at: from ?? (signingUp ? 0 : ranking(cup).findIndex((it) => it.entrant === entrant)),
    turnTo: (to: number) => customId('cup-status', cup.id, to),
  };
  const [top, ownPart] = [text(...heading(cup, offer)), !cup.ending && text(ownLine(cup, entrant, own, t))];
  const notes = signingUp ? [] : [titleRule(cup, t), `-# ${t('cup.scoring')}`];
  return paged(paging, t, (shown, pager) =>
    panel(
      ACCENT.quiet,
      top,
      divider(),
      signingUp
        ? text(`**${t('cup.entrants', { count: cup.entrants.length })}**`, t.list(shown))
        : text(`**${t('cup.standings')}**`, ...shown, ...notes),
      pager,
      ownPart,
      row(
        own?.channelId && linkButton(t('table.go'), linkToCup(cup, own)),
        linkButton(t('cup.go'), linkToCup(cup)),
        (status === 'outside' || status === 'left') && takesEntrants(cup) && joinButton(cup, t),
        cup.ending?.reason === 'expired' && reopenButton(cup, t),
      ),
    ),
  );
}

/** For /games. */
export function waitingEntries(cup: Tournament, userId: string, { t, games }: Offer): WaitingEntry[] {
  const entrant = entrantOf(cup, userId);
  if (cup.ending || entrant === null || at(cup.entrants, entrant).status !== 'in') return [];
  const match = openMatchOf(cup, userId);
  const title = `**${t('cup.title', { game: gameOf(games, cup).views.name(t) })}** · <#${cup.channelId}>`;
  const call = match?.messageId ? match : undefined;
  const isAwaited = call && !isReady(call, entrant);
  return [
    {
      group: isAwaited ? 'awaiting' : 'own',
      text: paragraph(title, ownLine(cup, entrant, match, t)),
      deadline: call?.deadline ?? null,
      link: linkToCup(cup, call),
      ...(isAwaited && {
        act: { channelId: String(call.channelId), button: readyButton(cup, matchesOf(cup).indexOf(call), t) },
      }),
    },
  ];
}

export function joinButton({ id }: Tournament, t: Language): ReturnType<typeof button> {
  return button(t('lobby.join'), customId('cup-join', id), 'primary');
}

export function leaveButton({ id }: Tournament, t: Language): ReturnType<typeof button> {
  return button(t('lobby.leave'), customId('cup-leave', id));
}

export function reopenButton({ id }: Tournament, t: Language): ReturnType<typeof button> {
  return button(t('lobby.here-now'), customId('cup-again', id), 'primary');
}

/** For an entrant, while the reminder is still to come. */
export function appointmentLine(cup: Tournament, t: Language): string | null {
  const time = startsAt(cup);
  if (time === null || cup.appointment?.reminder === 'sent') return null;
  return t('cup.own.appointed', { time: localTime(time, 'F'), minutes: TIMES.reminder / MINUTE });
}

export function statusButton({ id, ending }: Tournament, t: Language): ReturnType<typeof button> {
  return button(t(ending ? 'cup.standings' : 'cup.my-table'), customId('cup-status', id));
}

/** To the tournament's message, or to a match's call. */
export function linkToCup(cup: Tournament, { channelId, messageId }: Match | Tournament = cup): string {
  return linkTo({ guildId: cup.guildId, channelId: channelId ?? cup.channelId }, messageId);
}

export function placeLines(cup: Tournament, t: Language, viewer: number | null = null): string[] {
  const names = listedNames(t, cup.entrants, NAME_WIDTH);
  return ranking(cup).map(({ entrant, points, opposition }, index) => {
    const { status } = at(cup.entrants, entrant);
    const shown = at(names, entrant);
    const who = entrant === viewer ? t('board.you', { name: shown }) : shown;
    const figures = `**${halves(t, points)}** (${halves(t, opposition)})`;
    return `\`${t.number(index + 1)}\` ${dotted(status === 'in' ? who : `~~${who}~~`, figures)}`;
  });
}

/** The first places. If there are `more`, the note on scoring makes way too. */
export function standingsList(cup: Tournament, lines: readonly string[], t: Language, more: number): string {
  return paragraph(
    `**${t('cup.standings')}**`,
    ...lines,
    more > 0 && t('cup.more', { more }),
    titleRule(cup, t),
    more <= 0 && `-# ${t('cup.scoring')}`,
  );
}

/** Said where it has cost somebody the title. */
function titleRule(cup: Tournament, t: Language): Optional<string> {
  const places = ranItsCourse(cup.ending?.reason) ? ranking(cup) : [];
  const isPassedOver = ({ entrant, points }: Placing): boolean =>
    entrant !== cup.ending?.champion && points >= at(places, 0).points && !mayWin(cup, entrant);
  return places.some(isPassedOver) && t('cup.title-rule');
}

/** "2", "2½" or "½". */
function halves(t: Language, points: number): string {
  return points === 0.5 ? '½' : t.number(Math.floor(points)) + (points % 1 ? '½' : '');
}

function heading(cup: Tournament, { t, games }: Offer): string[] {
  const { views, equipment } = gameOf(games, cup);
  const { kind, rounds, deadline, ending } = cup;
  const counts = { round: rounds.length, rounds: roundsFor(cup) };
  const hasOwnEquipment = equipment && equipment.option in cup.options;
  const played = dotted(views.title(cup.options, t), hasOwnEquipment && views.equipment?.words(t).inUse);
  const title = [`### ${t('cup.title', { game: views.name(t) })}`, `-# ${played}`];
  if (ending) return [...title, t(`cup.ended.${ending.reason}`, counts)];
  const when = relativeTime(deadline ?? 0);
  if (rounds.length > 0) return [...title, t(deadline ? 'cup.break' : 'cup.round', { when, ...counts })];
  const organiser = listedNames(t, cup.entrants)[entrantOf(cup, cup.organiserId) ?? -1] ?? t('cup.organiser');
  const time = startsAt(cup);
  return [
    ...title,
    ...(time === null ? [] : [t('cup.starts', { time: localTime(time, 'F'), when: relativeTime(time) })]),
    t('cup.introduction', { kind, minutes: TIMES.ready / MINUTE, ...counts }),
    `-# ${time === null ? t('cup.sign-up', { organiser, when, ...ENTRANTS }) : t('cup.sign-up.appointed', { minutes: TIMES.reminder / MINUTE, ...ENTRANTS })}`,
  ];
}

function entrantList({ entrants }: Tournament, names: readonly string[], t: Language): string {
  const more = entrants.length - names.length;
  return paragraph(
    `**${t('cup.entrants', { count: entrants.length })}**`,
    t.list(names),
    more > 0 && t('cup.more', { more }),
  );
}

function tableLines(cup: Tournament, t: Language): string[] {
  const names = listedNames(t, cup.entrants, PAIRED_WIDTH);
  return matchesOf(cup).map(({ pair, result, gameId, channelId }, table) => {
    const state =
      result?.points.map((it) => halves(t, it)).join('–') ?? (cup.ending ? '–' : gameId ? '🃏' : '⏳');
    const thread = !result && !cup.ending && channelId && channelId !== cup.channelId && `<#${channelId}>`;
    return dotted(
      `\`${t.number(table + 1)}\` ${at(names, pair[0])} **${state}** ${at(names, pair[1])}`,
      thread,
    );
  });
}

function tableList(cup: Tournament, lines: readonly string[], count: number, t: Language): string {
  const bye = cup.rounds.at(-1)?.bye ?? null;
  const more = 2 * (lines.length - count);
  return paragraph(
    `**${t('cup.tables')}**`,
    ...lines.slice(0, count),
    more > 0 && t('cup.more', { more }),
    bye !== null && t('cup.bye', { name: at(listedNames(t, cup.entrants, NAME_WIDTH), bye) }),
  );
}

function ownLine(cup: Tournament, entrant: number | null, match: Match | undefined, t: Language): string {
  const rival = match?.pair.find((it) => it !== entrant);
  if (match && rival !== undefined) {
    const values = { rival: at(listedNames(t, cup.entrants), rival) };
    if (match.gameId) return t('cup.own.playing', values);
    if (!match.messageId) return t('cup.own.queued', values);
    return t(isReady(match, entrant) ? 'cup.own.ready' : 'cup.own.called', values);
  }
  const status = cup.entrants[entrant ?? -1]?.status ?? 'left';
  if (status !== 'in') return t(status === 'left' ? 'cup.refusal.not-in' : 'cup.refusal.dropped', ENTRANTS);
  return appointmentLine(cup, t) ?? t(takesEntrants(cup) ? 'cup.own.waiting' : 'cup.own.done');
}

function isReady({ pair, ready }: Match, entrant: number | null): boolean {
  return pair.some((it, seat) => it === entrant && ready[seat]);
}
