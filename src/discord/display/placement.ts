import { z } from 'zod';

const token = z.object({
  token: z.string(),
  issuedAt: z.number(),
  origin: z.string().optional(),
  rationed: z.literal(true).optional(),
});
const key = token.extend({ target: z.string() }).nullable();
const snowflake = z.string().regex(/^\d{1,20}$/);
const posted = z.object({ id: snowflake.nullable(), key });
const reminder = z.object({
  turn: z.number(),
  last: z.boolean().optional(),
  deadline: z.number().optional(),
  posted,
});

/** It stays in the list once it is `done` with, so that it is never sent again. */
const call = z.object({ number: z.int(), lasting: z.boolean(), posted, done: z.boolean() });

export type PostedCall = z.infer<typeof call>;
export type PostedReminder = z.infer<typeof reminder>;

/** What travels with a game in an export. */
const where = z.object({ messageId: snowflake.nullable(), notices: z.int().nonnegative() });

/** What never leaves this database. */
const tokens = z.object({
  key,
  spare: token.nullable(),
  publicSpare: token.nullish(),
  reserves: z.array(token).optional(),
  anchors: z.array(snowflake).optional(),
  calls: z.array(call).optional(),
  players: z.record(z.string(), token),
  hands: z.record(z.string(), posted.nullable()),
  reminder: reminder.nullable(),
  /** By seat. */
  lostSeats: z.array(reminder.nullable()).optional(),
});

/** Where a table's messages are and how to reach them, kept so that a restart finds them again. */
export interface Placement {
  readonly where: z.infer<typeof where> | null;
  readonly tokens: z.infer<typeof tokens> | null;
}

/** A part that can't be read counts as missing: the table is then posted anew. */
export function readPlacement(row: { where: string; tokens: string | null } | null): Placement {
  return { where: read(where, row?.where), tokens: read(tokens, row?.tokens) };
}

function read<T>(schema: z.ZodType<T>, json: string | null | undefined): T | null {
  try {
    return json ? schema.parse(JSON.parse(json)) : null;
  } catch {
    return null;
  }
}
