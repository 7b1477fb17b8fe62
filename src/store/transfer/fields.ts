// The kinds of value that an export holds.
import { z } from 'zod';

export const discordId = z.string().regex(/^\d{1,20}$/, 'expected a Discord id: digits, in quotes');
export const userId = z.string().regex(/^(\d{1,20}|anonymous:\w+)$/, 'expected a user id');
export const player = z
  .string()
  .regex(/^(\d{1,20}|anonymous:\w+|computer:(easy|normal|hard))$/, 'expected a user id or computer:LEVEL');
const MILLISECONDS = 'expected a time in milliseconds since 1970';
export const time = z.number().min(Date.UTC(2015, 0), MILLISECONDS).max(Date.UTC(9999, 0), MILLISECONDS);
export const seat = z.int().min(0);
