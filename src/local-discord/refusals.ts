import type { ZodType } from 'zod';

/** An error answer of Discord's, thrown by whichever check finds the fault. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly details: object = {},
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

const REFUSALS = {
  unauthorized: [401, 0, '401: Unauthorized'],
  notFound: [404, 0, '404: Not Found'],
  oversizeMessage: [500, 0, '500: Internal Server Error'],
  uploadsLimited: [403, 400001, 'Access to file uploads has been limited for this guild'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownGuild: [404, 10004, 'Unknown Guild'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownEmoji: [404, 10014, 'Unknown Emoji'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  otherApplication: [403, 20012, 'You are not authorized to perform this action on this application'],
  tooManyEmoji: [400, 30008, 'Maximum number of emojis reached (2000)'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  missingAccess: [403, 50001, 'Missing Access'],
  otherAuthor: [403, 50005, 'Cannot edit a message authored by another user'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  wrongChannelType: [400, 50024, 'Cannot execute action on this channel type'],
  invalidToken: [401, 50027, 'Invalid Webhook Token'],
  invalidRole: [400, 50028, 'Invalid Role'],
  threadArchived: [400, 50083, 'Thread is archived'],
  invalidJson: [400, 50109, 'The request body contains invalid JSON.'],
  entryPointRemoved: [
    400,
    50240,
    "You cannot remove this app's Entry Point command in a bulk update operation.",
  ],
  twoFactorRequired: [403, 60003, 'Two factor is required for this operation'],
  threadLocked: [403, 160005, 'Thread is locked'],
} as const;

const INVALID_FORM = 50035;

export function refusal(name: keyof typeof REFUSALS): Refusal {
  const [status, code, message] = REFUSALS[name];
  return new Refusal(status, code, message);
}

/** 50035, with the fault nested under the path of its field. */
export function invalidForm(path: readonly PropertyKey[], message: string, code = 'INVALID'): Refusal {
  const errors = path.reduceRight<object>((inner, key) => ({ [key]: inner }), {
    _errors: [{ code, message }],
  });
  return new Refusal(400, INVALID_FORM, 'Invalid Form Body', { errors });
}

export function parseForm<T>(schema: ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalidForm(issue?.path ?? [], issue?.message ?? 'Invalid value', issue?.code.toUpperCase());
}

/** A socket's packet, or null if it isn't JSON of that shape. */
export function parsePacket<T>(schema: ZodType<T>, text: string): T | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** Whether the request was wrong in itself, whatever the state of the server. */
export function isMalformed({ status, code }: Refusal): boolean {
  return [INVALID_FORM, 50006, 50109, 40005].includes(code) || ([404, 500].includes(status) && code === 0);
}

/** Discord's app would not let a person do this, so the bot hears nothing. */
export class NotPossible extends Error {}
