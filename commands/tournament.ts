import { InteractionResponseType } from 'discord.js';
import type { App, Command, Handler } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { at } from '../src/lib/lists.js';
import { allowsGames, optionsFor } from '../src/standings/guild-settings.js';
import type { Game } from '../src/tables/game.js';
import { isSeated } from '../src/tables/record.js';
import * as rules from '../src/tournaments/rules/tournament.js';
import { ENTRANTS, MOST_ROUNDS, type Tournament } from '../src/tournaments/rules/types.js';
import { boardView, joinButton, linkTo, statusButton, statusView } from '../src/tournaments/views/board.js';
import { linkButton, note, type Message } from '../src/views/components.js';
import { refusalNote, wayBack, wrongChannel } from '../src/views/notes.js';
import { serverCommand } from './server-command.js';
import { obstacleToThread } from './table/open.js';

type CupHandler = (interaction: Interaction, app: App, cup: Tournament, args: readonly string[]) => void;

const SUBCOMMANDS = { status, leave, stop };

export const tournament: Command = {
  define({ t, games }) {
    const kinds = games.filter(isForTwo).map(({ kind, views }) => ({ name: views.name(t), value: kind }));
    const command = serverCommand('tournament', t('command.tournament')).addSubcommand((start) =>
      start
        .setName('start')
        .setDescription(t('command.tournament.start', ENTRANTS))
        .addStringOption((it) =>
          it
            .setName('game')
            .setDescription(t('command.tournament.game', { game: at(kinds, 0).name }))
            .addChoices(kinds),
        )
        .addIntegerOption((it) =>
          it
            .setName('rounds')
            .setDescription(t('command.tournament.rounds'))
            .setMinValue(1)
            .setMaxValue(MOST_ROUNDS),
        ),
    );
    for (const name of ['status', 'leave', 'stop'] as const)
      command.addSubcommand((it) => it.setName(name).setDescription(t(`command.tournament.${name}`)));
    return command.toJSON();
  },

  run(interaction, app) {
    const cup = app.store.tournaments.latest(interaction.guildId);
    const handler = Object.entries(SUBCOMMANDS).find(([name]) => name === interaction.subcommand)?.[1];
    if (!handler) open(interaction, app, cup);
    else if (cup) handler(interaction, app, cup);
    else interaction.reply(note(app.reader.t('cup.none')));
  },

  presses: {
    'cup-join': atCup(join),
    'cup-leave': atCup(leave),
    'cup-start': atCup(start),
    'cup-status': atCup(status),
    'cup-ready': atCup(ready),
  },
};

function isForTwo({ seating }: Game): boolean {
  return seating.min <= 2 && seating.max >= 2;
}

function atCup(handler: CupHandler): Handler {
  return (press, app, [id = '', ...args]) => {
    const cup = app.store.tournaments.find(id);
    if (cup?.guildId === press.guildId) handler(press, app, cup, args);
    else press.reply(note(app.reader.t('cup.none')));
  };
}

function open(interaction: Interaction, app: App, latest: Tournament | null): void {
  const { id, guildId, channelId, channelType, user, options } = interaction;
  const { store, tournaments, reader, clock } = app;
  const { t } = reader;
  const settings = store.settings.get(guildId);
  if (latest && (!latest.ending || latest.id === id))
    return interaction.reply(
      note(t('cup.one-at-a-time'), linkButton(t('cup.go'), linkTo(latest)), statusButton(latest, t)),
    );
  if (store.games.isBarred(guildId, user.userId)) return interaction.reply(refusalNote('barred', reader));
  if (!allowsGames(settings, interaction)) return interaction.reply(wrongChannel(settings.channelIds, t));
  if (!interaction.botMayPost) return interaction.reply(note(t('cup.cannot-post')));

  const games = reader.games.filter(isForTwo);
  const game = games.find(({ kind }) => kind === options.game) ?? at(games, 0);
  const given = {
    id,
    guildId,
    channelId,
    threadsIn: obstacleToThread(interaction) ? null : channelType,
    kind: game.kind,
    options: optionsFor(game, settings),
    roundCount: typeof options.rounds === 'number' ? options.rounds : null,
  };
  const cup = rules.create(given, user, clock.now());
  store.tournaments.save(cup);
  const steward = tournaments.stewardOf(cup);
  app.readers.remember(interaction);
  const message = boardView(cup, steward.offer(cup));
  steward.answering = interaction
    .answer({ type: InteractionResponseType.ChannelMessageWithSource, message, private: false, wantId: true })
    .then(({ messageId, byRival }) => {
      steward.answering = null;
      // Another copy of the bot answered first, and holds this tournament.
      if (byRival)
        steward.referee.change((it) => ({ ...rules.end(it, 'lost-channel', clock.now()), closed: true }));
      if (!messageId) return;
      steward.referee.change((it) => ({ ...it, messageId }));
      steward.noteShown(messageId, message);
    });
}

function join(press: Interaction, app: App, cup: Tournament): void {
  const { store, reader } = app;
  if (store.games.isBarred(press.guildId, press.user.userId))
    return press.reply(refusalNote('barred', reader));
  const next = change(press, app, cup, (it) => rules.join(it, press.user));
  if (!next) return;
  app.readers.remember(press);
  press.update(note(reader.t('cup.joined', { round: next.rounds.length + 1 })));
}

function leave(interaction: Interaction, app: App, cup: Tournament): void {
  const { t } = app.reader;
  const next = change(interaction, app, cup, (it) => rules.leave(it, interaction.user.userId));
  const back = next && rules.takesEntrants(next) ? [joinButton(next, t)] : [];
  if (next) interaction.reply(note(t(next.rounds.length > 0 ? 'cup.left' : 'cup.left-sign-up'), ...back));
}

function start(press: Interaction, app: App, cup: Tournament): void {
  if (!mayLead(press, cup)) return press.reply(note(app.reader.t('cup.organiser-only')));
  if (change(press, app, cup, (it) => rules.start(it, app.clock.now(), app.random))) press.acknowledge();
}

function stop(interaction: Interaction, app: App, cup: Tournament): void {
  const { t } = app.reader;
  if (!cup.ending && !mayLead(interaction, cup)) return interaction.reply(note(t('cup.organiser-only')));
  if (change(interaction, app, cup, (it) => (it.ending ? 'over' : rules.end(it, 'stopped', app.clock.now()))))
    interaction.reply(note(t('cup.stopped')));
}

function status(interaction: Interaction, { tournaments, reader }: App, cup: Tournament): void {
  const { userId } = interaction.user;
  interaction.update(statusView(cup, userId, reader));
  if (cup.ending) return;
  // If either message was deleted, this finds out and posts it again.
  const entrant = rules.entrantOf(cup, userId);
  const call = rules.matchesOf(cup).find(({ pair, gameId }) => !gameId && pair.some((it) => it === entrant));
  for (const id of [cup.messageId, call?.messageId])
    if (id && id !== interaction.messageId) tournaments.stewardOf(cup).noteShown(id, null);
}

function ready(press: Interaction, app: App, cup: Tournament, [round, place]: readonly string[]): void {
  const { here, displays, tournaments, reader, clock } = app;
  const { id, user } = press;
  const table = Number(place);
  const match = rules.matchesOf(cup)[table];
  if (Number(round) !== cup.rounds.length || match?.channelId !== press.channelId)
    return press.reply(refusal(cup.ending ? 'over' : 'old-call', cup, app));
  const isTheirs = match.pair.some((it) => it === rules.entrantOf(cup, user.userId));
  const seated = isTheirs && here.first((record) => isSeated(record, user.userId));
  if (seated && seated.record.id === match.gameId) return press.acknowledge();
  if (seated) return press.reply(wayBack(seated.record, user.userId, displays.linkTo(seated), reader, null));
  const next = change(press, app, cup, (it) => rules.ready(it, table, { id, ...user }, clock.now()));
  if (!next) return;

  const steward = tournaments.stewardOf(cup);
  // Their hand is sent on this press's token.
  steward.referee.waiting.set(user.userId, (game) => displays.heard(game, press));
  const now = steward.referee.proceed();
  const game = here.find(at(rules.matchesOf(now), table).gameId ?? undefined);
  if (game) return displays.answerWithTable(game, press);
  const message = steward.callOf(now, table);
  void press
    .answer({ type: InteractionResponseType.UpdateMessage, message })
    .then(({ taken }) => steward.noteShown(String(press.messageId), taken ? message : null));
}

function mayLead(interaction: Interaction, { organiserId }: Tournament): boolean {
  return organiserId === interaction.user.userId || interaction.userMay('ManageMessages');
}

/** Applies a rule. If it refuses, the user is told why, and this is null. */
function change(
  interaction: Interaction,
  app: App,
  cup: Tournament,
  rule: (cup: Tournament) => Tournament | rules.TournamentRefusal,
): Tournament | null {
  const next = app.tournaments.stewardOf(cup).referee.change(rule);
  if (typeof next !== 'string') return next;
  interaction.reply(refusal(next, cup, app));
  return null;
}

function refusal(why: rules.TournamentRefusal, cup: Tournament, { reader: { t } }: App): Message {
  return note(t(`cup.refusal.${why}`, ENTRANTS), statusButton(cup, t));
}
