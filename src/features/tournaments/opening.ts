// The two ways to a new sign-up: the command, and the button on one that expired.
import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { HOUR } from '../../lib/clock.js';
import { at } from '../../lib/lists.js';
import { optionsAsked } from '../../store/clubs/settings.js';
import type { Game } from '../../tables/game.js';
import { TOURNAMENTS } from './list.js';
import { appoint, create, giveUp } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';
import { StoredTournaments } from './sql.js';
import { Tournaments } from './tournaments.js';

export function openAsked(command: Interaction, app: App): void {
  const { club, user, options } = command;
  const { store, reader, clock } = app;
  const games = reader.games.filter(isForTwo);
  const game = games.find(({ kind }) => kind === options.game) ?? at(games, 0);
  const given = {
    ...placeOf(command),
    kind: game.kind,
    options: optionsAsked(game, store.settings.get(club.id), { mayBeSlow: false }),
    roundCount: typeof options.rounds === 'number' ? options.rounds : null,
  };
  const cup = create(given, user, clock.now());
  const hours = options.starts_in_hours;
  open(command, app, typeof hours === 'number' ? appoint(cup, Math.floor(clock.now()) + hours * HOUR) : cup);
}

export function reopen(press: Interaction, app: App, old: Tournament): void {
  const { store, clock } = app;
  const { kind, options, roundCount } = old;
  const reopens = !old.reopened && old.channelId === press.channelId ? old.id : undefined;
  const cup = create({ ...placeOf(press), kind, options, roundCount, reopens }, press.user, clock.now());
  open(press, app, cup);
  if (reopens) new StoredTournaments(store).change(old, (it) => ({ ...it, reopened: true as const }));
}

export function isForTwo({ seating }: Game): boolean {
  return seating.min <= 2 && seating.max >= 2;
}

function placeOf({
  id,
  club,
  channelId,
  channelType,
}: Interaction): Pick<Tournament, 'id' | 'guildId' | 'channelId' | 'threadsIn'> {
  return { id, guildId: club.id, channelId, threadsIn: club.whyNoThread ? null : channelType };
}

function open(interaction: Interaction, app: App, cup: Tournament): void {
  const { store, clock } = app;
  TOURNAMENTS.put(store, cup);
  const runner = app.running(Tournaments).runnerOf(cup);
  const { messages } = runner;
  app.readers.remember(interaction);
  const message = messages.boardOf(cup);
  messages.answering = interaction.post(message, { wantId: true }).then(({ messageId, byRival }) => {
    messages.answering = null;
    // Another copy of the bot answered first, and holds this tournament.
    if (byRival) runner.change((it) => giveUp(it, clock.now()));
    if (!messageId) return;
    runner.change((it) => ({ ...it, messageId }));
    messages.noteShown(messageId, message);
  });
}
