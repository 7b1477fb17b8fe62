// What several handlers ask of a press before they act on it.
import { ComponentType } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import { isConversation } from '../../lib/club-ids.js';
import { linkButton, note, paragraph, type Message } from '../../views/components.js';
import { refusalNote, wrongChannel } from '../../views/notes.js';
import { isVoice } from '../rest/channels.js';
import { inviteUrl } from '../setup/invite.js';
import type { App, Handler } from './app.js';
import type { Permission } from './club.js';
import type { Interaction } from './interaction.js';

/** More than any list has pages, or any game steps. */
const LARGEST_INDEX = 1_000_000;

/** A server can open a command to anybody, and a permission can be lost while the screen is still open. */
export function needing(
  permission: Permission,
  refusal: (t: Language) => string,
): (handler: Handler) => Handler {
  return (handler) => (interaction, app, args) =>
    interaction.club.member.may(permission)
      ? handler(interaction, app, args)
      : interaction.reply(note(refusal(app.reader.t)));
}

/** For what a club that has only the commands can't have. Nobody can add the bot to a conversation. */
export function noBotNote(interaction: Interaction, t: Language): Message {
  const { id } = interaction.club;
  return note(noBotText(id, t), ...(isConversation(id) ? [] : [addBotButton(interaction, t)]));
}

export function addBotButton({ applicationId }: Interaction, t: Language): ReturnType<typeof linkButton> {
  return linkButton(t('trouble.add-bot'), inviteUrl(applicationId));
}

function noBotText(clubId: string, t: Language): string {
  return t(isConversation(clubId) ? 'trouble.no-bot.chat' : 'trouble.no-bot');
}

/** For what is meant for others, where Discord would show it to the member alone. */
export function unseenNote(interaction: Interaction, t: Language): Message {
  const why = t(`trouble.unseen.${interaction.club.whyUnseen ?? 'external-apps'}`);
  return note(why, addBotButton(interaction, t));
}

/** For a button that shows something to the channel. */
export function forOthers(handler: Handler): Handler {
  return (press, app, args) =>
    press.club.whyUnseen ? press.reply(unseenNote(press, app.reader.t)) : handler(press, app, args);
}

/** For what needs the bot's own posts, in a channel where it may make none. `sentence` names the usual permissions. */
export function cannotPostText({ club, channelType }: Interaction, t: Language, sentence: string): string {
  if (!club.hasBot) return noBotText(club.id, t);
  return paragraph(sentence, isVoice(channelType) && t('trouble.needs-connect'));
}

export function cannotPostNote(interaction: Interaction, t: Language, sentence: string): Message {
  return interaction.club.hasBot ? note(cannotPostText(interaction, t, sentence)) : noBotNote(interaction, t);
}

/** For a button whose work must not be done twice. One that shares its message and arguments with another needs a `name`. */
export function oneTap(handler: Handler, name?: string): Handler {
  return (press, app, args) =>
    app.taps.isSecond(press, name ?? args.join()) ? press.acknowledge() : handler(press, app, args);
}

/**
 * For a costly button that a note or a ping may carry. Those are too short to keep it away from where the last tap
 * was, as a framed page does.
 */
export function noStrayTap(handler: Handler): Handler {
  return (press, app, args) =>
    app.taps.isStray(press) && press.messageComponents[0]?.type !== ComponentType.Container
      ? press.acknowledge()
      : handler(press, app, args);
}

/** For a costly button that no layout keeps from under the last tap. It takes none straight after another. */
export function noBounce(handler: Handler): Handler {
  return (press, app, args) => (app.taps.isBounce(press) ? press.acknowledge() : handler(press, app, args));
}

/** For a button that may be pressed again at once on purpose, after a refusal, and must not act twice on a double tap. */
export function noRepeat(handler: Handler): Handler {
  return (press, app, args) => (press.repeats ? noBounce(handler) : handler)(press, app, args);
}

/** For a button that brings a table or a hand down. It may stand at any height, so any of theirs may come to lie there. */
export function shielding(handler: Handler): Handler {
  return (press, app, args) => {
    app.taps.shield(press);
    return handler(press, app, args);
  };
}

/** The page or step that a button names; the first if it names none. */
export function indexIn(text: string | undefined): number {
  return Math.min(Math.max(0, Math.trunc(Number(text)) || 0), LARGEST_INDEX);
}

export function isDiscordId(text: string): boolean {
  return /^\d{1,20}$/.test(text);
}

/** Why a member may not begin or announce a game in this channel, if they may not. */
export function whyNotHere(interaction: Interaction, app: App): Message | null {
  const { club, user } = interaction;
  if (app.store.games.isBarred(club.id, user.userId)) return refusalNote('barred', app.reader);
  return outsideChannels(interaction, app);
}

/** Points to the channels that a club has chosen for games, unless this is one. A thread follows its channel. */
export function outsideChannels(
  { club, channelId, parentChannelId }: Interaction,
  { store, reader, sight }: App,
): Message | null {
  const { channelIds } = store.settings.get(club.id);
  const isAllowed =
    channelIds.length === 0 || channelIds.some((it) => it === channelId || it === parentChannelId);
  return isAllowed
    ? null
    : wrongChannel(
        channelIds.filter((id) => sight.mightSee(id)),
        reader.t,
      );
}
