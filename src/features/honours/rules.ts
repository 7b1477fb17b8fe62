export const MOST_GEM_ROLES = 5;
/** The totals that /settings offers a role for. */
export const GEM_TOTALS = [1, 10, 25, 50, 100, 150, 250, 500, 750, 1000, 1500, 2500, 5000, 10_000, 25_000];

/** What a role is for: the latest champion, last week's leader, or a total of gems. */
export const HONOURS = ['champion', 'leader', ...GEM_TOTALS] as const;
export type Honour = (typeof HONOURS)[number];

export interface HonourSettings {
  /** For announcements. Null turns them off. */
  readonly channelId: string | null;
  readonly roles: readonly { readonly honour: Honour; readonly roleId: string }[];
}

export const NO_HONOURS: HonourSettings = { channelId: null, roles: [] };

export const TOPICS = ['day', 'week', 'season'] as const;
export type Topic = (typeof TOPICS)[number];

/** A role that the bot gave, and so may take. */
export interface Holding {
  readonly userId: string;
  readonly roleId: string;
}

/** With a null role the honour has none. */
export function withRole(settings: HonourSettings, honour: Honour, roleId: string | null): HonourSettings {
  const others = settings.roles.filter((it) => it.honour !== honour);
  return { ...settings, roles: roleId ? [...others, { honour, roleId }] : others };
}

/** The lowest first. */
export function gemRoles({ roles }: HonourSettings): { gems: number; roleId: string }[] {
  return roles
    .flatMap(({ honour, roleId }) => (typeof honour === 'number' ? { gems: honour, roleId } : []))
    .sort((a, b) => a.gems - b.gems);
}

/** Those of `some` that `others` lack, each once. */
export function without(some: readonly Holding[], others: readonly Holding[]): Holding[] {
  const keyOf = ({ userId, roleId }: Holding): string => `${userId} ${roleId}`;
  const left = new Map(some.map((it) => [keyOf(it), it]));
  for (const it of others) left.delete(keyOf(it));
  return [...left.values()];
}
