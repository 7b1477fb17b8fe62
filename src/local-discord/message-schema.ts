import { z } from 'zod';

export const text = (max: number): z.ZodString => z.string().min(1).max(max);
const snowflake = z.string().regex(/^\d{1,20}$/);
const id = z.int().min(0).nullish();
const flag = z.boolean().nullish();
const emoji = z.object({ id: snowflake.nullish(), name: text(32).nullish(), animated: flag }).nullish();

const LINK_STYLE = 5;

const button = z
  .object({
    type: z.literal(2),
    id,
    style: z.int().min(1).max(LINK_STYLE),
    label: text(80).nullish(),
    emoji,
    custom_id: text(100).nullish(),
    url: text(512)
      .regex(/^(https?|discord):\/\/\S+$/)
      .nullish(),
    disabled: flag,
  })
  .refine((it) => it.label || it.emoji, 'A button needs a label or an emoji')
  .refine(
    (it) => (it.style === LINK_STYLE ? it.url && !it.custom_id : it.custom_id && !it.url),
    'A link button has a url, any other a custom_id, and none has both',
  );

const menuFields = {
  id,
  custom_id: text(100),
  placeholder: z.string().max(150).nullish(),
  min_values: z.int().min(0).max(25).nullish(),
  max_values: z.int().min(1).max(25).nullish(),
  disabled: flag,
};

const option = z.object({
  label: text(100),
  value: text(100),
  description: z.string().max(100).nullish(),
  emoji,
  default: flag,
});

const stringSelect = z
  .object({ type: z.literal(3), ...menuFields, options: z.array(option).min(1).max(25) })
  .refine(
    (it) => new Set(it.options.map(({ value }) => value)).size === it.options.length,
    'The specified option value is already used',
  )
  .refine((it) => (it.max_values ?? 1) <= it.options.length, 'max_values exceeds the number of options')
  .refine((it) => (it.min_values ?? 1) <= (it.max_values ?? 1), 'min_values exceeds max_values')
  .refine(
    (it) => it.options.filter((each) => each.default).length <= (it.max_values ?? 1),
    'More options are default than max_values allows',
  );

const PICKED = { 5: 'user', 6: 'role', 8: 'channel' } as const;

/** A menu that Discord fills with the server's members, roles or channels. */
const picker = z
  .object({
    type: z.literal([5, 6, 8]),
    ...menuFields,
    channel_types: z.array(z.int()).nullish(),
    default_values: z.array(z.object({ id: snowflake, type: z.string() })).nullish(),
  })
  .refine(
    (it) => (it.default_values ?? []).every(({ type }) => type === PICKED[it.type]),
    "A default value must have the menu's type",
  )
  .refine(
    (it) => !it.default_values?.length || it.default_values.length >= (it.min_values ?? 1),
    'Fewer values are default than min_values allows',
  )
  .refine((it) => (it.min_values ?? 1) <= (it.max_values ?? 1), 'min_values exceeds max_values')
  .refine(
    (it) => (it.default_values?.length ?? 0) <= (it.max_values ?? 1),
    'More values are default than max_values allows',
  );

const actionRow = z
  .object({
    type: z.literal(1),
    id,
    components: z
      .array(z.discriminatedUnion('type', [button, stringSelect, picker]))
      .min(1)
      .max(5),
  })
  .refine(
    (it) => it.components.length === 1 || it.components.every(({ type }) => type === 2),
    'A select menu needs a row of its own',
  );

const textDisplay = z.object({
  type: z.literal(10),
  id,
  content: text(4000).regex(/\S/, 'Must not be blank'),
});

const mediaItem = z.object({
  media: z.object({ url: text(2048).regex(/^(https?|attachment):\/\/\S+$/) }),
  description: text(1024).nullish(),
  spoiler: flag,
});

const section = z.object({
  type: z.literal(9),
  id,
  components: z.array(textDisplay).min(1).max(3),
  accessory: button,
});

const gallery = z.object({ type: z.literal(12), id, items: z.array(mediaItem).min(1).max(10) });
const separator = z.object({ type: z.literal(14), id, divider: flag, spacing: z.literal([1, 2]).nullish() });
const blocks = [actionRow, section, textDisplay, gallery, separator] as const;

const container = z.object({
  type: z.literal(17),
  id,
  accent_color: z.int().min(0).max(0xffffff).nullish(),
  spoiler: flag,
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

const topLevel = z.discriminatedUnion('type', [...blocks, container]);

const allowedMentions = z
  .object({
    parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(),
    users: z.array(snowflake).max(100).nullish(),
    roles: z.array(snowflake).max(100).nullish(),
  })
  .refine(
    (it) => !(['users', 'roles'] as const).some((kind) => it.parse?.includes(kind) && it[kind]?.length),
    'parse is mutually exclusive with a list of the same kind',
  );

const body = z.object({
  content: z.string().max(2000).nullish(),
  embeds: z.array(z.unknown()).max(0, 'Embeds cannot be used with Components V2, or here').nullish(),
  flags: z.int().min(0).nullish(),
  components: z.array(topLevel).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  attachments: z
    .array(z.object({ id: z.union([snowflake, z.int()]), filename: text(1024).nullish() }))
    .max(10)
    .nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: flag,
});

// Nearly every request is one of these two, and compiled they take a fraction of the time.
export const messageBody = z.compile(body, { strict: true });
export const callbackBody = z.compile(z.object({ type: z.literal([4, 5, 6, 7]), data: body.nullish() }), {
  strict: true,
});

export type MessageBody = z.infer<typeof messageBody>;
export type Button = z.infer<typeof button>;
export type StringSelect = z.infer<typeof stringSelect>;
export type Menu = StringSelect | z.infer<typeof picker>;
export type Component = z.infer<typeof topLevel> | Button | Menu;
