import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import type { CallLines } from '../../views/calls.js';
import { button, customId, note, type Message } from '../../views/components.js';
import { isActive, NOTIFY_LIMITS, type Subscription } from './rules.js';

/** Without a `channelId`, it is for the channel where it is pressed. */
export function notifyButton(t: Language, channelId?: string): APIButtonComponent {
  return button(t('notify.button'), channelId ? customId('notify', channelId) : customId('notify'));
}

export function subscriptionNote(channelId: string, wanted: boolean, t: Language): Message {
  const channel = `<#${channelId}>`;
  return note(
    wanted ? t('notify.on', { channel, perDay: NOTIFY_LIMITS.perDay }) : t('notify.off', { channel }),
  );
}

/** `told` are the subscriptions as they stand with this ping counted. The ping may be in a thread of their channel. */
export function onPing(told: readonly Subscription[], t: Language): CallLines {
  const lapsing = told.filter((it) => it.wanted && !isActive(it)).map(({ userId }) => `<@${userId}>`);
  return {
    smallPrint: lapsing.length > 0 && t('notify.last', { members: lapsing.join(' ') }),
    button: notifyButton(t, told[0]?.channelId),
  };
}
