// The kinds of value that an export holds.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { CLUB_ID_PATTERN } from '../../lib/club-ids.js';
import { DISCORD_EPOCH } from '../../lib/snowflake.js';
import type { Game } from '../../tables/game.js';
import { optionsIn, type Option } from '../../tables/options.js';

export const discordId = z.string().regex(/^\d{1,20}$/, 'expected a Discord id: digits, in quotes');
export const clubId = z
  .string()
  .regex(CLUB_ID_PATTERN, "expected a server's id, or dm- and a conversation's, in quotes");
export const userId = z.string().regex(/^(\d{1,20}|anonymous:\w+)$/, 'expected a user id');
export const player = z
  .string()
  .regex(/^(\d{1,20}|anonymous:\w+|computer:(easy|normal|hard))$/, 'expected a user id or computer:LEVEL');
const MILLISECONDS = 'expected a time in milliseconds since 1970';
export const time = z.number().min(DISCORD_EPOCH, MILLISECONDS).max(Date.UTC(9999, 0), MILLISECONDS);
export const seat = z.int().min(0);

/** A game's options, or a club's defaults for them. */
export function optionsFormat({ options, equipment }: Game): z.ZodObject {
  const format = ({ range, choices }: Option): z.ZodType =>
    range ? z.int().min(range.min).max(range.max) : z.literal(choices);
  return z
    .object(
      Object.fromEntries(
        optionsIn(options).map(([name, it]) => [
          name,
          it.default === undefined ? format(it).optional() : format(it).default(it.default),
        ]),
      ),
    )
    .extend(equipment ? { [equipment.option]: equipment.format.optional() } : {});
}

/** A game's options as they are stored: without its equipment, while that is the usual one. */
export function withoutUsual({ equipment }: Game, options: object): Record<string, unknown> {
  const isUsual = ([name, value]: [string, unknown]): boolean =>
    name === equipment?.option && isDeepStrictEqual(value, equipment.usual);
  return Object.fromEntries(Object.entries(options).filter((it) => !isUsual(it)));
}

/** Zod's own words for these begin with "Invalid", which the place has said already. */
function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return `expected ${issue.expected}`;
  return issue.code === 'invalid_value'
    ? `expected ${issue.values.map((it) => JSON.stringify(it)).join('|')}`
    : undefined;
}

/** Left to itself, zod describes every fault of a long list, which takes far more memory than the list. */
export const FIRST_FAULT = { reportInput: true, abortEarly: true, error: expectation };
