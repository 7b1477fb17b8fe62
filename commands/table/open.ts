// The three ways to a new table: `start`, Rematch, and the practice button in the rules.
import type { SlashCommandSubcommandBuilder } from '@discordjs/builders';
import type { App, Handler } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import { VARIANTS } from '../../src/games/snap/options.js';
import { LEVELS, type Level } from '../../src/opponents/level.js';
import { isPerson, isSolo, seatOf, type TableRecord } from '../../src/tables/record.js';
import type { Table } from '../../src/tables/table.js';
import type { GameChoice } from '../../src/tables/tables.js';
import { note, type Message } from '../../src/views/components.js';
import { gameTitle } from '../../src/views/lobby.js';
import { NOTES, refusalNote, tableInThread, wayBack, wrongChannel } from '../../src/views/notes.js';
import { plainName } from '../../src/views/words.js';
import { findHere } from './find.js';

interface Wish {
  readonly game: GameChoice;
  readonly computers: readonly Level[];
  readonly started: boolean;
  readonly thread: boolean;
  readonly rematchOf?: string;
}

export function choicesOf<T extends string | number>(values: readonly T[]): { name: string; value: T }[] {
  return values.map((value) => ({ name: String(value), value }));
}

/** The options that every game's `start` ends with. */
export function withSeatingOptions(start: SlashCommandSubcommandBuilder): SlashCommandSubcommandBuilder {
  return start
    .addBooleanOption((it) => it.setName('thread').setDescription('Play in a new thread, away from the chat'))
    .addStringOption((it) =>
      it
        .setName('computer')
        .setDescription('Start at once against the computer')
        .addChoices(choicesOf(LEVELS)),
    );
}

/** The server's defaults, overridden by the command's options of the same names. Discord has checked their values. */
export function withGiven<Options extends object>(defaults: Options, { options }: Interaction): Options {
  return { ...defaults, ...Object.fromEntries(Object.entries(options).filter(([name]) => name in defaults)) };
}

export function startCommand(interaction: Interaction, app: App, game: GameChoice): Promise<void> {
  const { thread, computer } = interaction.options;
  const computers = LEVELS.filter((level) => level === computer);
  return open(interaction, app, { game, computers, started: computers.length > 0, thread: thread === true });
}

/** The first player to press opens the same game again, with the same computers. Those after them join it. */
const rematch: Handler = (press, app, [id]) => {
  const old = findHere(press, app, id)?.record;
  if (!old?.ending || seatOf(old, press.user.userId) === null) return press.reply(refusalNote('not-seated'));
  const next = app.tables
    .inChannel(old.channelId)
    .find((it) => it.rematchOf === old.id && it.record.status === 'lobby');
  if (next) {
    app.presenter.heard(next, press);
    const refusal = app.tables.join(next, press.user);
    return refusal ? press.reply(refusalNote(refusal)) : press.acknowledge();
  }
  const computers = old.seats.flatMap((seat) => (isPerson(seat) ? [] : [seat.level]));
  return open(press, app, {
    game: gameOf(old),
    computers,
    started: isSolo(old),
    thread: false,
    rematchOf: old.id,
  });
};

const practice: Handler = (press, app, [kind, wanted]) => {
  const settings = app.store.settings.get(press.guildId);
  const variant = VARIANTS.find((it) => it === wanted) ?? settings.snap.variant;
  const game: GameChoice =
    kind === 'snap'
      ? { kind, options: { ...settings.snap, variant } }
      : { kind: 'snarkas', options: settings.snarkas };
  return open(press, app, { game, computers: ['easy'], started: true, thread: false });
};

export const OPENING_PRESSES = { rematch, practice };

async function open(interaction: Interaction, app: App, wish: Wish): Promise<void> {
  const { channelId, parentChannelId } = interaction;
  // The router notices a repeated interaction, but not across a restart.
  if (app.tables.find(interaction.id)) return interaction.reply(refusalNote('already-started'));
  const { channelIds, alwaysThread } = app.store.settings.get(interaction.guildId);
  const allowed =
    channelIds.length === 0 || channelIds.some((id) => id === channelId || id === parentChannelId);
  if (!allowed) return interaction.reply(wrongChannel(channelIds));

  const wantsThread = (wish.thread || alwaysThread) && parentChannelId === null;
  const inThread =
    wantsThread && interaction.botMay('CreatePublicThreads') && interaction.botMay('SendMessagesInThreads');
  let obstacle = inThread ? overLimit(interaction, app) : obstacleIn(channelId, interaction, app, wish);
  if (obstacle) return interaction.reply(obstacle);

  let threadId: string | null = null;
  if (inThread) {
    interaction.defer();
    threadId = await app.presenter.createThread(
      channelId,
      `${gameTitle(wish.game)} · ${plainName(interaction.user.name)}`,
    );
    obstacle = obstacleIn(threadId ?? channelId, interaction, app, wish);
    if (obstacle) return interaction.reply(obstacle);
  }

  const table = seat(threadId ?? channelId, interaction, app, wish);
  if (threadId) interaction.reply(tableInThread(table.record, app.presenter.linkTo(table)));
  else if (wantsThread) interaction.reply(note(NOTES.noThread));
  else app.presenter.answerWithTable(table, interaction);
}

function seat(channelId: string, interaction: Interaction, app: App, wish: Wish): Table {
  const { id, guildId, user } = interaction;
  const table = app.tables.open({ id, guildId, channelId, host: user, ...wish });
  table.rematchOf = wish.rematchOf ?? null;
  app.presenter.heard(table, interaction);
  return table;
}

function obstacleIn(channelId: string, interaction: Interaction, app: App, wish: Wish): Message | null {
  const { userId } = interaction.user;
  const other = app.tables.inTheWay(channelId, userId, wish.game.kind);
  if (!other) return overLimit(interaction, app);
  app.presenter.heard(other, interaction);
  // If its message was deleted, this finds out and posts it again.
  if (other.record.shelvedAt === null) other.refresh({ force: true });
  return wayBack(other.record, userId, app.presenter.linkTo(other));
}

function overLimit({ guildId, user }: Interaction, app: App): Message | null {
  const refusal = app.tables.mayOpen(guildId, user.userId);
  return refusal && refusalNote(refusal);
}

function gameOf({ kind, options }: TableRecord): GameChoice {
  return { kind, options } as GameChoice;
}
