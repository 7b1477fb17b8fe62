import type { HostLinks } from '../../discord/interactions/app.js';
import type { Club } from '../../discord/interactions/club.js';
import type { Lines } from '../../discord/interactions/lines.js';
import { optionsFor, type ClubSettings } from '../../store/clubs/settings.js';
import { optionsIn } from '../../tables/options.js';
import type { PublicRecord } from '../../tables/record.js';
import { customId } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';

export const OVERVIEW = 'overview';

/** What the pages follow: a table's options for its own game, and the club's defaults for the others. */
export interface HelpScope {
  readonly table: PublicRecord | null;
  readonly settings: ClubSettings;
}

/** Who reads the pages, and where. */
export interface HelpVisit extends HelpScope {
  readonly userId: string;
  readonly club: Pick<Club, 'id' | 'hasBot'>;
  readonly links: HostLinks;
  readonly installUrl: string | null;
  readonly lines: readonly Lines[];
}

/** A game as it is played somewhere. Its name in buttons is its variant, or else its kind. */
export interface Topic {
  readonly name: string;
  readonly game: ShownGame;
  readonly options: object;
}

/** The game as the scope plays it, but in that variant if it has one of that name. */
export function topicOf(game: ShownGame, { table, settings }: HelpScope, variant?: string): Topic {
  const options: Record<string, unknown> = {
    ...(table?.kind === game.kind ? table.options : optionsFor(game, settings)),
  };
  if (hasVariant(game, variant)) options.variant = variant;
  return { name: String(options.variant ?? game.kind), game, options };
}

export function findTopic(
  name: string | undefined,
  games: readonly ShownGame[],
  scope: HelpScope,
): Topic | null {
  const game = games.find((it) => it.kind === name || hasVariant(it, name));
  return game ? topicOf(game, scope, name) : null;
}

/** The `custom_id` that opens a page, counted from 0. It holds all that is needed, so it outlives a restart. */
export function pageId({ table }: Pick<HelpScope, 'table'>, topic: string, page = 0, part = 0): string {
  return customId('help', table?.id ?? '', topic, page, ...(part > 0 ? [part] : []));
}

/** Opens the rules of a game that would have these options, or with none the overview. */
export function rulesId(game?: ShownGame, options: { readonly variant?: unknown } = {}): string {
  return pageId({ table: null }, String(options.variant ?? game?.kind ?? OVERVIEW));
}

export function practiceId({ game, name }: Topic): string {
  return name === game.kind ? customId('practice', name) : customId('practice', game.kind, name);
}

function hasVariant(game: ShownGame, variant = ''): boolean {
  return optionsIn(game.options).some(
    ([name, { choices }]) => name === 'variant' && choices.includes(variant),
  );
}
