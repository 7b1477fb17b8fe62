// A table that Discord shows to its host alone.
import type { Language } from '../language/language.js';
import type { Lack } from '../tables/record.js';
import { text, type Message } from './components.js';
import { fitted } from './fit/forms.js';

/** A component's id, which Discord shows nobody and hands back with each press. Those that it makes count from 1. */
const AS_IF_PUBLIC = 1_000_000;

export function tableForOne(table: Message, why: Lack, t: Language): Message {
  const line = text(`-# ${t(`table.made-private.${why}`)}`);
  return asIfPublic(table, (it) => ({ ...it, components: [...it.components, line] }));
}

/** Marks a private message as one that would have been public, so that no answer to a press on it takes its place. */
export function asIfPublic(message: Message, finish?: (message: Message) => Message): Message {
  const form = fitted(message, finish);
  return {
    ...form,
    components: form.components.map((it, index) => (index ? it : { ...it, id: AS_IF_PUBLIC })),
  };
}

export function isAsIfPublic(components: Message['components']): boolean {
  return components[0]?.id === AS_IF_PUBLIC;
}
