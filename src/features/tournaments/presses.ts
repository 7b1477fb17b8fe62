import { InteractionResponseType } from 'discord-api-types/v10';
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import {
  cannotPostNote,
  indexIn,
  noStrayTap,
  oneTap,
  whyNotHere,
} from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { at } from '../../lib/lists.js';
import { isSeated } from '../../tables/record.js';
import { keepsFrom, type Claimant } from '../../tables/registry/clashes.js';
import { linkButton, note, type Message } from '../../views/components.js';
import { refusalNote, tableInTheWay } from '../../views/notes.js';
import { safeName } from '../../views/words.js';
import { withoutErased } from './list.js';
import { openAsked, reopen } from './opening.js';
import * as rules from './rules/tournament.js';
import { ENTRANTS, type Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';
import { Tournaments } from './tournaments.js';
import {
  appointmentLine,
  joinButton,
  linkToCup,
  reopenButton,
  statusButton,
  statusView,
} from './views/board.js';
import { confirmLeaving, confirmStopping } from './views/questions.js';

type CupHandler = (interaction: Interaction, app: App, cup: Tournament, args: readonly string[]) => void;

const SUBCOMMANDS = { status, leave: askToLeave, stop: askToStop };

export const tournamentCommand: Handler = async (interaction, app) => {
  const stored = new StoredTournaments(app.store);
  const cup = stored.latest(interaction.club.id);
  const handler = Object.entries(SUBCOMMANDS).find(([name]) => name === interaction.subcommand)?.[1];
  if (!handler) return mayOpen(interaction, app, cup) ? openAsked(interaction, app) : undefined;
  if (!cup) return interaction.reply(note(app.reader.t('cup.none')));
  const isSeen = await app.sight.informed(() => maySee(interaction, app, cup));
  // It may have moved on meanwhile, or lost somebody to an erasure.
  if (isSeen) handler(interaction, app, stored.find(cup.id) ?? cup);
  else interaction.reply(note(app.reader.t('cup.hidden')));
};

export const TOURNAMENT_PRESSES: Presses = {
  'cup-join': noStrayTap(atCup(join)),
  'cup-leave': noStrayTap(atCup(leaveSignUp)),
  'cup-quit': oneTap(atCup(leave)),
  'cup-stop': oneTap(atCup(stop)),
  'cup-start': atCup(start),
  'cup-again': oneTap(atCup(hereNow)),
  'cup-status': atCup(status),
  'cup-ready': atCup(ready),
};

function atCup(handler: CupHandler): Handler {
  return (press, app, [id = '', ...args]) => {
    const cup = new StoredTournaments(app.store).find(id);
    if (cup?.guildId !== press.club.id) press.reply(note(app.reader.t('cup.none')));
    else if (maySee(press, app, cup)) handler(press, app, withThreadsAsNow(press, app, cup), args);
    else press.reply(note(app.reader.t('cup.hidden')));
  };
}

/** If they may not, they are told why. */
function mayOpen(interaction: Interaction, app: App, latest: Tournament | null): boolean {
  const { t } = app.reader;
  const isInTheWay = latest && (!latest.ending || latest.id === interaction.id);
  const obstacle = isInTheWay
    ? note(
        t('cup.one-at-a-time'),
        ...(maySee(interaction, app, latest)
          ? [linkButton(t('cup.go'), linkToCup(latest)), statusButton(latest, t)]
          : []),
      )
    : (whyNotHere(interaction, app) ??
      (interaction.club.botMayPost ? null : cannotPostNote(interaction, t, t('cup.cannot-post'))));
  if (obstacle) interaction.reply(obstacle);
  return !obstacle;
}

/** The first to press opens the sign-up again, and those after them join it. */
function hereNow(press: Interaction, app: App, cup: Tournament): void {
  const latest = new StoredTournaments(app.store).latest(cup.guildId);
  if (cup.ending?.reason !== 'expired') return status(press, app, cup);
  if (latest && !latest.ending && latest.channelId === press.channelId) return join(press, app, latest);
  if (mayOpen(press, app, latest)) reopen(press, app, cup);
}

function join(press: Interaction, app: App, cup: Tournament): void {
  const { store, reader } = app;
  if (store.games.isBarred(press.club.id, press.user.userId))
    return press.reply(refusalNote('barred', reader));
  const next = change(press, app, cup, (it) => rules.join(it, press.user));
  if (!next) return;
  app.readers.remember(press);
  press.update(
    note(appointmentLine(next, reader.t) ?? reader.t('cup.joined', { round: next.rounds.length + 1 })),
  );
}

/** The sign-up's button. It asks first where Join might not undo it. */
function leaveSignUp(press: Interaction, app: App, cup: Tournament): void {
  const { t } = app.reader;
  if (cup.rounds.length > 0 || cup.entrants.length >= ENTRANTS.max) return askToLeave(press, app, cup);
  if (change(press, app, cup, (it) => rules.leave(it, press.user.userId)))
    press.reply(note(t('cup.left-sign-up'), joinButton(cup, t)));
}

function askToLeave(interaction: Interaction, app: App, cup: Tournament): void {
  const { userId } = interaction.user;
  const next = rules.leave(cup, userId);
  interaction.update(
    typeof next === 'string' ? refusal(next, cup, app) : confirmLeaving(cup, userId, app.reader.t),
  );
}

function leave(press: Interaction, app: App, cup: Tournament, [round]: readonly string[]): void {
  const { t } = app.reader;
  if (round !== String(cup.rounds.length)) return askToLeave(press, app, cup);
  // Not Join, on which a second tap could land.
  if (change(press, app, cup, (it) => rules.leave(it, press.user.userId)))
    press.update(note(t(cup.rounds.length > 0 ? 'cup.left' : 'cup.left-sign-up'), statusButton(cup, t)));
}

function start(press: Interaction, app: App, cup: Tournament): void {
  if (!mayLead(press, cup)) return press.reply(note(app.reader.t('cup.organiser-only')));
  if (change(press, app, cup, (it) => rules.start(it, app.clock.now(), app.random))) press.acknowledge();
}

function askToStop(interaction: Interaction, app: App, cup: Tournament): void {
  interaction.reply(whyNotStop(interaction, app, cup) ?? confirmStopping(cup, app.reader.t));
}

function stop(press: Interaction, app: App, cup: Tournament): void {
  const obstacle = whyNotStop(press, app, cup);
  if (!obstacle) change(press, app, cup, (it) => rules.end(it, 'stopped', app.clock.now()));
  press.update(obstacle ?? note(app.reader.t('cup.stopped')));
}

function whyNotStop(interaction: Interaction, app: App, cup: Tournament): Message | null {
  if (cup.ending) return refusal('over', cup, app);
  return mayLead(interaction, cup) ? null : note(app.reader.t('cup.organiser-only'));
}

function status(interaction: Interaction, app: App, cup: Tournament, [from]: readonly string[] = []): void {
  const { userId } = interaction.user;
  const shown = rules.rename(withoutErased(app.store, cup), (id) => app.names.of(cup.guildId, id));
  interaction.update(statusView(shown, userId, app.reader, from ? indexIn(from) : undefined));
  if (cup.ending) return;
  // If either message was deleted, this finds out and posts it again.
  const match = rules.openMatchOf(cup, userId);
  for (const id of [cup.messageId, !match?.gameId && match?.messageId])
    if (id && id !== interaction.messageId)
      app.running(Tournaments).runnerOf(cup).messages.noteShown(id, null);
}

function ready(press: Interaction, app: App, cup: Tournament, [round, place]: readonly string[]): void {
  const { here, displays, reader, clock } = app;
  const { id, user } = press;
  const table = Number(place);
  const match = rules.matchesOf(cup)[table];
  if (Number(round) !== cup.rounds.length || match?.channelId !== press.channelId)
    return press.reply(refusal(cup.ending ? 'over' : 'old-call', cup, app));
  const isTheirs = match.pair.some((it) => it === rules.entrantOf(cup, user.userId));
  const wanted: Claimant = { kind: cup.kind, options: cup.options, seats: [], status: 'playing' };
  const seated =
    isTheirs && here.first((record) => isSeated(record, user.userId) && keepsFrom(record, wanted));
  if (seated && seated.record.id === match.gameId) return press.acknowledge();
  if (seated)
    return press.reply(tableInTheWay(seated.record, user.userId, displays.linkTo(seated), reader, null));
  const next = change(press, app, cup, (it) => rules.ready(it, table, { id, ...user }, clock.now()));
  if (!next) return;

  const runner = app.running(Tournaments).runnerOf(cup);
  // Their hand is sent on this press's token.
  runner.waiting.set(user.userId, (game) => displays.heard(game, press));
  const now = runner.proceed();
  const game = here.find(at(rules.matchesOf(now), table).gameId ?? undefined);
  if (game) return displays.answerWithTable(game, press);
  // Pressed in a member's own list, and not on the call.
  if (press.onPrivateMessage)
    return press.update(note(reader.t('cup.call.ready', { name: safeName(reader.t, user.name) })));
  const message = runner.messages.callOf(now, table);
  void press
    .answer({ type: InteractionResponseType.UpdateMessage, message })
    .then(({ taken }) => runner.messages.noteShown(String(press.messageId), taken ? message : null));
}

/** A sign-up can last a week, in which the bot may gain or lose the permission to make threads. */
function withThreadsAsNow(
  { club, channelId, channelType }: Interaction,
  app: App,
  cup: Tournament,
): Tournament {
  const threadsIn = club.whyNoThread ? null : channelType;
  if (cup.ending || cup.channelId !== channelId || cup.threadsIn === threadsIn) return cup;
  return app
    .running(Tournaments)
    .runnerOf(cup)
    .change((it) => ({ ...it, threadsIn }));
}

function maySee({ user }: Interaction, { sight }: App, cup: Tournament): boolean {
  const isTheirs = cup.organiserId === user.userId || rules.entrantOf(cup, user.userId) !== null;
  return isTheirs || sight.sees(cup.channelId);
}

function mayLead(interaction: Interaction, { organiserId }: Tournament): boolean {
  return organiserId === interaction.user.userId || interaction.club.member.may('ManageMessages');
}

/** Applies a rule. If it refuses, the user is told why, and this is null. */
function change(
  interaction: Interaction,
  app: App,
  cup: Tournament,
  rule: (cup: Tournament) => Tournament | rules.TournamentRefusal,
): Tournament | null {
  const next = app.running(Tournaments).runnerOf(cup).change(rule);
  if (typeof next !== 'string') return next;
  interaction.refuse(refusal(next, cup, app));
  return null;
}

function refusal(why: rules.TournamentRefusal, cup: Tournament, { reader: { t } }: App): Message {
  if (why === 'over' && cup.ending?.reason === 'expired')
    return note(t('cup.ended.expired'), reopenButton(cup, t));
  return note(t(`cup.refusal.${why}`, ENTRANTS), statusButton(cup, t));
}
