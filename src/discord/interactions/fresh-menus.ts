// Discord's apps go on showing what was picked in a menu of users, roles or channels, whatever an update says is
// chosen, unless the menu's `custom_id` changes. So an update gives each such menu a last part that no handler sees.
import { ComponentType, type APIMessageComponent } from 'discord-api-types/v10';
import type { Message } from '../../views/components.js';

const VARYING = /:~\d+$/;
const STICKY = [
  ComponentType.UserSelect,
  ComponentType.RoleSelect,
  ComponentType.MentionableSelect,
  ComponentType.ChannelSelect,
];

/** As its view wrote it. */
export function plainId(customId: string): string {
  return customId.replace(VARYING, '');
}

/** `message` replaces `before`, in answer to the press with this id. */
export function withFreshMenus(message: Message, before: Message['components'], pressId: string): Message {
  const shown = stickyIds(before).map(plainId);
  if (shown.length === 0) return message;
  const fresh = <Part extends APIMessageComponent>(part: Part): Part => {
    if ('components' in part) return { ...part, components: part.components.map(fresh) };
    const [id] = stickyIds([part]);
    return id && shown.includes(id) ? { ...part, custom_id: `${id}:~${pressId}` } : part;
  };
  return { ...message, components: message.components.map(fresh) };
}

function stickyIds(parts: readonly APIMessageComponent[]): string[] {
  return parts.flatMap((part) => {
    if ('components' in part) return stickyIds(part.components);
    return 'custom_id' in part && STICKY.includes(part.type) ? part.custom_id : [];
  });
}
