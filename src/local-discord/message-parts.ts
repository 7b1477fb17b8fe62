import type { Button, Component, Menu, StringSelect } from './message-schema.js';

interface Readable {
  readonly content: string;
  readonly components: readonly Component[];
}

/** Every component, nested ones included, in reading order. */
export function flatten(components: readonly Component[], into: Component[] = []): Component[] {
  for (const component of components) {
    into.push(component);
    if (component.type === 1 || component.type === 9 || component.type === 17)
      flatten(component.components, into);
    if (component.type === 9) into.push(component.accessory);
  }
  return into;
}

/** A message's text as the bot wrote it, markdown included, without labels or word joiners. */
export function textOf({ content, components }: Readable): string {
  const texts = flatten(components).flatMap((component) => (component.type === 10 ? component.content : []));
  return (content ? [content, ...texts] : texts).join('\n').replaceAll('\u2060', '');
}

export function buttonsOf({ components }: Readable): Button[] {
  return flatten(components).filter((component) => component.type === 2);
}

export function menusOf({ components }: Readable): Menu[] {
  return flatten(components).filter((component): component is Menu => [3, 5, 6, 8].includes(component.type));
}

/** The options of all of a message's string menus. */
export function optionsOf(message: Readable): StringSelect['options'] {
  return menusOf(message).flatMap((menu) => (menu.type === 3 ? menu.options : []));
}

/** The values that a menu shows as chosen. */
export function chosenIn(menu: Menu): string[] {
  if (menu.type !== 3) return (menu.default_values ?? []).map(({ id }) => id);
  return menu.options.filter((option) => option.default).map(({ value }) => value);
}
