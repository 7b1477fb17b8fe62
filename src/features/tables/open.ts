// The ways to a new table: `start`, a button that stands for it, and the practice button in the rules.
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import {
  addBotButton,
  cannotPostText,
  isDiscordId,
  noBounce,
  noStrayTap,
  oneTap,
  outsideChannels,
} from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isConversation } from '../../lib/club-ids.js';
import { at } from '../../lib/lists.js';
import { optionsAsked } from '../../store/clubs/settings.js';
import { LEVELS, type Level } from '../../tables/level.js';
import {
  isSeated,
  type Guests,
  type Origin,
  type Person,
  type Seat,
  type TableRecord,
} from '../../tables/record.js';
import { keepsOut, type Claimant } from '../../tables/registry/clashes.js';
import { isSlow } from '../../tables/slow/times.js';
import type { Table } from '../../tables/table.js';
import type { NewTable } from '../../tables/tables.js';
import { computerInstead, tooManyChallenges } from '../../views/challenge.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { refusalNote, tableInThread, tableInTheWay } from '../../views/notes.js';
import { optionsNamed, threadNamed, type NewThread } from '../../views/open-button.js';
import { duelButton } from '../duels/index.js';
import { topicOf } from '../help/index.js';
import { meetsChallenge, unfitOpponent } from './opponent.js';
import { makeThread, threadWanted, whyNotPrivate } from './thread.js';

/** The table that somebody asks for. */
interface TableRequest {
  readonly game: ShownGame;
  readonly options: object;
  readonly computers: readonly Level[];
  readonly started: boolean;
  readonly thread?: NewThread;
  readonly origin?: Origin;
  readonly opponentId?: string;
  readonly guests?: Guests;
  readonly sequel?: Sequel;
}

/** What a lobby takes over from the ended table that it is opened from. */
interface Sequel extends Pick<NewTable, 'queue' | 'calls'> {
  readonly of: Table;
  /** Those who have a seat from the start, besides whoever opens it. */
  readonly seated?: readonly Person[];
  /** It gets no thread, since people look for it where it was. */
  readonly inPlace?: boolean;
}

export async function startCommand(interaction: Interaction, app: App, game: ShownGame): Promise<void> {
  const unfit = unfitOpponent(interaction, app, game);
  if (unfit) return interaction.reply(unfit);
  const { thread, private: isPrivate, computer } = interaction.options;
  // Discord has checked the values.
  const given = Object.entries(interaction.options).filter(([name]) => name in game.options);
  return open(interaction, app, {
    ...startRequest(interaction, app, game, Object.fromEntries(given), computer),
    thread: isPrivate ? 'private' : thread ? 'public' : undefined,
    opponentId: interaction.userOption('opponent')?.userId,
  });
}

/** What `start` opens: the club's defaults fill in the options, and against a computer there is no lobby. */
function startRequest(
  { club }: Interaction,
  { store }: App,
  game: ShownGame,
  given: object,
  computer: unknown,
): TableRequest {
  const computers = LEVELS.filter((level) => level === computer);
  const mayBeSlow = computers.length === 0 && club.botMayPost;
  const options = optionsAsked(game, store.settings.get(club.id), { given, mayBeSlow });
  return { game, options, computers, started: computers.length > 0 };
}

const practice: Handler = (press, app, [kind, variant]) => {
  const { games } = app.reader;
  const game = games.find((it) => it.kind === kind) ?? at(games, 0);
  const { options } = topicOf(
    game,
    { table: null, settings: app.store.settings.get(press.club.id) },
    variant,
  );
  return open(press, app, startRequest(press, app, game, { ...options, turn_hours: undefined }, 'easy'));
};

const openAsked: Handler = (press, app, [kind, where, against = '', ...values]) => {
  const game = app.reader.games.find((it) => it.kind === kind) ?? at(app.reader.games, 0);
  return open(press, app, {
    ...startRequest(press, app, game, optionsNamed(game, values), against),
    thread: threadNamed(where),
    opponentId: isDiscordId(against) ? against : undefined,
  });
};

const openAgainst: Handler = (press, app, [kind = '', where = '', , ...values]) => {
  const game = app.reader.games.find((it) => it.kind === kind) ?? at(app.reader.games, 0);
  const opponent = press.named(press.values[0] ?? '');
  if (!opponent) return press.reply(refusalNote('opponent-gone', app.reader));
  const unfit = unfitOpponent(press, app, game, opponent);
  return unfit ? press.reply(unfit) : openAsked(press, app, [kind, where, opponent.userId, ...values]);
};

export const OPENING_PRESSES: Presses = {
  practice: noBounce(oneTap(practice)),
  open: noStrayTap(oneTap(openAsked)),
  'open-against': openAgainst,
};

export async function open(interaction: Interaction, app: App, request: TableRequest): Promise<void> {
  const { id, club, channelId, user } = interaction;
  const { store, displays, channels, reader } = app;
  const { t } = reader;
  const { game, options, started, origin, opponentId, guests, sequel } = request;
  // The router notices a repeated interaction, but not across a restart.
  if (store.games.find(id)) return interaction.reply(refusalNote('already-started', reader));
  const elsewhere = outsideChannels(interaction, app);
  if (elsewhere) return interaction.reply(elsewhere);
  if (meetsChallenge(interaction, app, request)) return;
  const isPrivate = request.thread === 'private';
  const unfit =
    whyNobodyComes(interaction, app, request) ??
    (isPrivate ? whyNotPrivate(interaction, app, request) : null);
  if (unfit) return interaction.reply(unfit);

  const thread = sequel?.inPlace ? null : threadWanted(interaction, app, request.thread);
  let threadId: string | null = null;
  if (thread && (isPrivate || !club.whyNoThread)) {
    const limit = overLimit(interaction, app, request);
    if (limit) return interaction.reply(limit);
    interaction.defer();
    if ((await interaction.deferred).byRival) return interaction.acknowledge();
    threadId = await makeThread(interaction, app, request, thread);
    if (isPrivate && !threadId) return interaction.reply(note(t('private.failed')));
    // Their challenge may have come meanwhile.
    if (meetsChallenge(interaction, app, request)) return;
  }
  const obstacle =
    (threadId ? null : inTheWay(interaction, app, request)) ?? overLimit(interaction, app, request);
  if (obstacle) return interaction.reply(obstacle);
  // Tokens last a quarter of an hour, so only the bot itself can ping somebody hours later.
  if (isSlow(request) && !started && !threadId && !club.botMayPost)
    return interaction.reply(whyNotSlow(interaction, app));

  const table = app.here.open({
    id,
    guildId: club.id,
    channelId: threadId ?? channelId,
    kind: game.kind,
    options,
    hostId: user.userId,
    seats: seatsOf(user, request),
    // A game with no hands runs by itself, so in a new thread it waits in its lobby for the player to arrive.
    started: started && (!threadId || game.views.hand !== undefined),
    origin,
    opponentId,
    // Or its lobby would call the channel's subscribers into the thread.
    guests: threadId && isPrivate && !opponentId ? { invited: [user.userId], removed: [] } : guests,
    queue: sequel?.queue,
    calls: sequel?.calls,
    madePrivate: club.whyUnseen ?? undefined,
  });
  sequel?.of.amendEnded({ sequelId: id });
  if (threadId && !isPrivate) void channels.addToThread(threadId, user.userId);
  if (threadId) interaction.reply(tableInThread(table.record, displays.linkTo(table), reader));
  else if (thread) interaction.reply(note(t(`table.${club.whyNoThread ?? 'thread-failed'}`)));
  else displays.answerWithTable(table, interaction);
}

function seatsOf(opener: Person, { sequel, computers }: TableRequest): Seat[] {
  return [
    ...[opener, ...(sequel?.seated ?? [])].map((it) => ({ ...it, presence: 'here' as const })),
    ...computers.map((level) => ({ level })),
  ];
}

/** A lobby or a challenge is of no use where nobody else could see it. The computer can be played there. */
function whyNobodyComes(
  interaction: Interaction,
  { reader: { t } }: App,
  request: TableRequest,
): Message | null {
  const { isAlone, whyUnseen } = interaction.club;
  if (request.started && !request.sequel?.seated?.length) return null;
  if (isAlone) return computerInstead(t('table.alone'), request, t);
  if (!whyUnseen) return null;
  return computerInstead(t(`trouble.unseen.${whyUnseen}`), request, t, addBotButton(interaction, t));
}

function whyNotSlow(interaction: Interaction, { reader: { t } }: App): Message {
  const { club, parentChannelId } = interaction;
  if (isConversation(club.id)) return note(t('slow.no-bot.chat'), duelButton(t));
  if (!club.hasBot) return note(t('slow.no-bot'), duelButton(t), addBotButton(interaction, t));
  const where = parentChannelId ? 'thread' : 'channel';
  return note(cannotPostText(interaction, t, t('slow.cannot-post', { where })));
}

/** Points to the table that keeps the new one out of this channel: the caller's own, if one does. */
function inTheWay(
  interaction: Interaction,
  { here, displays, reader }: App,
  request: TableRequest,
): Message | null {
  const { club, user, parentChannelId } = interaction;
  const { game, options, started } = request;
  const wanted: Claimant = {
    kind: game.kind,
    options,
    seats: seatsOf(user, request),
    status: started ? 'playing' : 'lobby',
    madePrivate: club.whyUnseen ?? undefined,
  };
  const isInTheWay = (record: TableRecord): boolean => keepsOut(record, wanted, reader.games);
  const other = here.first((record) => isSeated(record, user.userId) && isInTheWay(record), isInTheWay);
  // If its message was deleted, this finds out and posts it again.
  if (other?.record.shelvedAt === null) other.refresh({ force: true });
  const inThread =
    parentChannelId === null && !club.whyNoThread ? { ...request, thread: 'public' as const } : null;
  return other && tableInTheWay(other.record, user.userId, displays.linkTo(other), reader, inThread);
}

function overLimit(
  { club, user }: Interaction,
  { tables, reader }: App,
  { game, opponentId, started }: TableRequest,
): Message | null {
  const refusal = tables.admission.mayOpen(club.id, user.userId);
  if (refusal) return refusalNote(refusal, reader);
  const freeAt = opponentId && !started && tables.admission.nextChallengeAt(user.userId, opponentId);
  return freeAt ? tooManyChallenges(freeAt, game, reader.t) : null;
}
