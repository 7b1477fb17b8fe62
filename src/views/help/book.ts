// Help is a handful of short books, each read one private page at a time.
import type { APIComponentInContainer } from 'discord.js';
import { VARIANTS, type SnapOptions } from '../../games/snap/options.js';
import type { SnarkasOptions } from '../../games/snarkas/types.js';
import type { PublicRecord } from '../../tables/record.js';
import { customId } from '../components.js';

export const TOPICS = ['overview', 'snarkas', ...VARIANTS] as const;
export type Topic = (typeof TOPICS)[number];

/** What the pages follow: a table's options for its own game, and the server's defaults for the other. */
export interface Setting {
  readonly table: PublicRecord | null;
  readonly snarkas: SnarkasOptions;
  readonly snap: SnapOptions;
}

export interface Page {
  /** A word or two: it is also on the button that leads here. */
  readonly title: string;
  readonly paragraphs: readonly string[];
}

export interface Book {
  readonly name: string;
  readonly accent: number;
  readonly pages: readonly Page[];
  /** Rows that every page has, under the paging buttons. */
  readonly controls: readonly APIComponentInContainer[];
}

/** The `custom_id` that opens a page, counted from 0. It holds all that is needed, so it outlives a restart. */
export function pageId({ table }: Setting, topic: Topic, page = 0): string {
  return customId('help', table?.id ?? '', topic, page);
}

/** A paragraph of these lines; a line may be left out with `condition && line`. */
export function lines(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join('\n');
}
