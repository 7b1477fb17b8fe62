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
} from '../../../views/components.js';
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

/** A message holds 4,000 characters, so in a large field names are cut shorter until its lists fit. */
const ROOM = 3200;
const NAME_WIDTHS = [16, 10, 6, 3];
const PLACES_SHOWN = 16;

export function boardView(cup: Tournament, offer: Offer): Message {
  const { t, games } = offer;
  const { id, rounds, ending } = cup;
  if (ending?.reason === 'expired')
    return note(`-# ${t('cup.lapsed', { game: gameOf(games, cup).views.name(t) })}`, reopenButton(cup, t));
  const signingUp = rounds.length === 0;
  const lists = fitted((width) =>
    signingUp
      ? [entrantList(cup, width, t)]
      : [tableList(cup, width, t), standingsList(cup, PLACES_SHOWN, width, t)],
  );
  return panel(
    ending ? ACCENT.quiet : gameOf(games, cup).views.accent,
    text(...heading(cup, offer)),
    ...lists.flatMap((list) => [divider(), text(list)]),
    (!ending || !signingUp) &&
      row(
        takesEntrants(cup) && joinButton(cup, t),
        signingUp && leaveButton(cup, t),
        signingUp ? button(t('lobby.start'), customId('cup-start', id), 'go') : statusButton(cup, t),
      ),
  );
}

export function statusView(cup: Tournament, userId: string, offer: Offer): Message {
  const { t } = offer;
  const entrant = entrantOf(cup, userId);
  const own = openMatchOf(cup, userId);
  const [list] = fitted((width) => [
    cup.rounds.length === 0
      ? entrantList(cup, width, t)
      : standingsList(cup, ENTRANTS.max, width, t, entrant),
  ]);
  const status = cup.entrants[entrant ?? -1]?.status ?? 'outside';
  return panel(
    ACCENT.quiet,
    text(...heading(cup, offer)),
    divider(),
    text(list),
    !cup.ending && text(ownLine(cup, entrant, own, t)),
    row(
      own?.channelId && linkButton(t('table.go'), linkToCup(cup, own)),
      linkButton(t('cup.go'), linkToCup(cup)),
      (status === 'outside' || status === 'left') && takesEntrants(cup) && joinButton(cup, t),
      cup.ending?.reason === 'expired' && reopenButton(cup, t),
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

export function standingsList(
  cup: Tournament,
  count: number,
  width: number,
  t: Language,
  viewer: number | null = null,
): string {
  const names = listedNames(t, cup.entrants, width);
  const places = ranking(cup);
  const lines = places.slice(0, count).map(({ entrant, points, opposition }, index) => {
    const { status } = at(cup.entrants, entrant);
    const shown = at(names, entrant);
    const who = entrant === viewer ? t('board.you', { name: shown }) : shown;
    const figures = `**${halves(t, points)}** (${halves(t, opposition)})`;
    return `\`${t.number(index + 1)}\` ${dotted(status === 'in' ? who : `~~${who}~~`, figures)}`;
  });
  const more = cup.entrants.length - lines.length;
  const isPassedOver = ({ entrant, points }: Placing): boolean =>
    entrant !== cup.ending?.champion && points >= at(places, 0).points && !mayWin(cup, entrant);

  return paragraph(
    `**${t('cup.standings')}**`,
    ...lines,
    more > 0 && t('cup.more', { more }),
    ranItsCourse(cup.ending?.reason) && places.some(isPassedOver) && t('cup.title-rule'),
    `-# ${t('cup.scoring')}`,
  );
}

/** "2", "2½" or "½". */
function halves(t: Language, points: number): string {
  return points === 0.5 ? '½' : t.number(Math.floor(points)) + (points % 1 ? '½' : '');
}

function heading(cup: Tournament, { t, games }: Offer): string[] {
  const { views } = gameOf(games, cup);
  const { kind, rounds, deadline, ending } = cup;
  const counts = { round: rounds.length, rounds: roundsFor(cup) };
  const title = [`### ${t('cup.title', { game: views.name(t) })}`, `-# ${views.title(cup.options, t)}`];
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

function entrantList({ entrants }: Tournament, width: number, t: Language): string {
  const names = listedNames(t, entrants, width);
  return paragraph(`**${t('cup.entrants', { count: entrants.length })}**`, t.list(names));
}

function tableList(cup: Tournament, width: number, t: Language): string {
  const names = listedNames(t, cup.entrants, width);
  const nameOf = (entrant: number): string => at(names, entrant);
  const bye = cup.rounds.at(-1)?.bye ?? null;
  const lines = matchesOf(cup).map(({ pair, result, gameId, channelId }, table) => {
    const state =
      result?.points.map((it) => halves(t, it)).join('–') ?? (cup.ending ? '–' : gameId ? '🃏' : '⏳');
    const thread = !result && !cup.ending && channelId && channelId !== cup.channelId && `<#${channelId}>`;
    return dotted(`\`${t.number(table + 1)}\` ${nameOf(pair[0])} **${state}** ${nameOf(pair[1])}`, thread);
  });
  return paragraph(`**${t('cup.tables')}**`, ...lines, bye !== null && t('cup.bye', { name: nameOf(bye) }));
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

function fitted(lists: (width: number) => string[]): string[] {
  let shown: string[] = [];
  NAME_WIDTHS.some((width) => (shown = lists(width)).join('').length <= ROOM);
  return shown;
}
