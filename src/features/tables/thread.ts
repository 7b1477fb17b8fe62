// Whether a new table gets a thread, and making it.
import { ChannelType } from 'discord-api-types/v10';
import type { App } from '../../discord/interactions/app.js';
import { addBotButton } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isSlow } from '../../tables/slow/times.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { opponentMenu, type NewThread, type Wish } from '../../views/open-button.js';
import { plainName } from '../../views/words.js';

/** The thread that a table should get, if the channel allows. A table that is asked for in a thread stays there. */
export function threadWanted(
  { club, channelType, parentChannelId }: Interaction,
  { store }: App,
  asked: NewThread | undefined,
): NewThread | null {
  if (parentChannelId !== null || (asked === 'private' && channelType === ChannelType.DM)) return null;
  // A server that always wants threads isn't told, game after game, that a voice channel has none, or that it has no bot.
  const isUsual = club.hasBot && club.whyNoThread !== 'no-threads-here';
  return asked ?? (isUsual && store.settings.get(club.id).alwaysThread ? 'public' : null);
}

/** Why a table that is meant to be private can't be, if it can't. */
export function whyNotPrivate(
  interaction: Interaction,
  { sight, reader: { t } }: App,
  wish: Wish,
): Message | null {
  const { club, channelType } = interaction;
  const isPrivateAlready = channelType === ChannelType.DM || sight.insiders !== null;
  if (isPrivateAlready) return null;
  const why = club.whyNoPrivateThread;
  if (why) return note(t(`private.${why}`), ...(why === 'no-bot' ? [addBotButton(interaction, t)] : []));
  const isForAnybody = !wish.opponentId && !wish.computers?.length;
  return isForAnybody ? note(t('private.needs-opponent'), opponentMenu(t('duel.new.pick'), wish)) : null;
}

/** The new thread's id; null if Discord didn't make one, or didn't let each player into a private one. */
export async function makeThread(
  { club, channelId, channelType, user }: Interaction,
  { channels, readers, store }: App,
  table: { readonly game: ShownGame; readonly options: object; readonly opponentId?: string },
  thread: NewThread,
): Promise<string | null> {
  const { t } = readers.ofClub(club.id);
  const isPrivate = thread === 'private';
  const threadId = await channels.createThread(
    { id: channelId, type: channelType },
    () => `${table.game.views.title(table.options, t)} · ${plainName(t, user.name)}`,
    { slow: isSlow(table), isPrivate },
  );
  if (!threadId || !isPrivate) return threadId;
  store.threads.note(club.id, threadId, { parentId: channelId, private: true });
  for (const userId of table.opponentId ? [user.userId, table.opponentId] : [user.userId]) {
    if (await channels.addToThread(threadId, userId)) continue;
    void channels.archiveThread(threadId);
    return null;
  }
  return threadId;
}
