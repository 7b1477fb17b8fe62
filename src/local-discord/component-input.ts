// Turns a press or a choice into an interaction's `data`, checked against the message as it now stands.
import { ComponentType } from 'discord.js';
import { offersChannel } from './command-input.js';
import { buttonsOf, chosenIn, menusOf } from './message-parts.js';
import type { Menu } from './message-schema.js';
import { rolesOf, usersOf, type Channel, type Guild, type Member, type Message, type Role } from './model.js';
import { resolvedJson } from './payloads.js';
import { NotPossible } from './refusals.js';

function checkVisible(member: Member, message: Message): void {
  if (message.deleted) throw new NotPossible('The message was deleted.');
  if (message.dismissed) throw new NotPossible('The message was dismissed.');
  if (message.onlyFor && message.onlyFor !== member.id)
    throw new NotPossible("The message is somebody else's.");
}

export function pressData(member: Member, message: Message, labelOrCustomId: string): object {
  checkVisible(member, message);
  const buttons = buttonsOf(message);
  const button =
    buttons.find(({ custom_id }) => custom_id === labelOrCustomId) ??
    buttons.find(({ label }) => label === labelOrCustomId);
  if (!button?.custom_id) throw new NotPossible(`The message has no button "${labelOrCustomId}".`);
  if (button.disabled) throw new NotPossible(`The button "${labelOrCustomId}" is disabled.`);
  return { component_type: ComponentType.Button, custom_id: button.custom_id };
}

interface Choice {
  readonly component_type: Menu['type'];
  readonly custom_id: string;
  readonly values: string[];
  readonly resolved?: object;
}

/** It is made in the first menu that offers it, and whose `custom_id` is `customId` or begins with its parts. */
export function choiceData(member: Member, message: Message, values: string[], customId?: string): Choice {
  checkVisible(member, message);
  const { guild } = message.channel;
  const offers = (menu: Menu, value: string): boolean =>
    menu.type === 3
      ? menu.options.some((option) => option.value === value)
      : offeredBy(menu, guild).some(({ id }) => id === value);
  const menu = menusOf(message).find(
    (it) =>
      `${it.custom_id}:`.startsWith(`${customId ?? it.custom_id}:`) &&
      values.every((value) => offers(it, value)),
  );
  if (!menu) throw new NotPossible(`The message has no menu that offers "${values.join('", "')}".`);
  if (menu.disabled) throw new NotPossible('The menu is disabled.');
  const [min, max] = [menu.min_values ?? 1, menu.max_values ?? 1];
  if (values.length < min || values.length > max || new Set(values).size < values.length)
    throw new NotPossible(`The menu takes ${min} to ${max} different choices.`);

  const chosen = chosenIn(menu);
  if (chosen.length === values.length && values.every((value) => chosen.includes(value)))
    throw new NotPossible('That is already chosen.');
  const picked = offeredBy(menu, guild).filter(({ id }) => values.includes(id));
  const resolved = picked.length ? resolvedJson(picked, message.channel) : undefined;
  return { component_type: menu.type, custom_id: menu.custom_id, values, resolved };
}

/** What Discord fills a menu with. */
export function offeredBy(menu: Menu, guild: Guild): (Member | Channel | Role)[] {
  if (menu.type === 5) return [...usersOf(guild).values()];
  if (menu.type === 6) return rolesOf(guild);
  return menu.type === 8 ? [...guild.channels.values()].filter((it) => offersChannel(menu, it)) : [];
}

export function forgedData(customId: string, values?: readonly string[]): object {
  const component_type = values ? ComponentType.StringSelect : ComponentType.Button;
  return { component_type, custom_id: customId, values };
}
