// A person's achievements: their line in /gems, their medals, and the list of what each takes.
import type { ProfileLine } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import type { Drawing } from '../../../lib/job.js';
import type { Person } from '../../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  image,
  note,
  panel,
  row,
  rows,
  text,
  type Message,
  type Notice,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
import { paged } from '../../../views/fit/pages.js';
import type { Offer } from '../../../views/game-views.js';
import { memberName, pictureName } from '../../../views/words.js';
import { medalsDrawing } from '../art/drawing.js';
import { achievementName, titleName } from '../measures.js';
import type { Collection, Progress } from '../sql/collection.js';

/** Their name is null if the bot doesn't know it. */
export type Owner = Pick<Person, 'userId'> & { readonly name: string | null };

/** Who sees the medals: their owner, who may post them, another member, or the whole channel. */
export type Audience = 'owner' | 'visitor' | 'channel';

export function profileLine(userId: string, collection: Collection | null, t: Language): ProfileLine {
  const opener = button(t('achievements.medals'), customId('achievements', userId));
  if (!collection) return { text: `-# ${t('achievements.surveying')}`, button: opener };
  const { title, nearest } = collection;
  const next = nearest && t('achievements.next', { name: achievementName(nearest, t) });
  return {
    text: `-# 🏅 ${dotted(title && `**${titleName(title, t)}**`, countOf(collection, t), next)}`,
    button: opener,
  };
}

export function surveyingNote(userId: string, t: Language): Message {
  return note(t('achievements.surveying'), button(t('achievements.again'), customId('achievements', userId)));
}

export function medalsNotice(owner: Owner, collection: Collection, audience: Audience, offer: Offer): Notice {
  const { t } = offer;
  const { achievements, nearest, title, nextTitle, gems } = collection;
  const earned = t.and(achievements.filter((it) => it.earned).map((it) => achievementName(it, t)));
  const next = nearest && t('achievements.next', { name: `**${achievementName(nearest, t)}**` });
  const altText = t('achievements.alt', {
    count: countOf(collection, t),
    earned: earned || t('achievements.none'),
  });
  return {
    drawing: drawingOf(owner, collection, offer),
    message: (picture) =>
      shrinking(2, (cut) =>
        squeezing(
          panel(
            ACCENT.gold,
            text(
              `### ${dotted(memberName(t, owner.userId, owner.name), title && titleName(title, t))}`,
              !picture && `🏅 ${dotted(t('achievements.name'), countOf(collection, t))}`,
              (!picture || audience === 'channel') && `-# ${earned || t('achievements.none')}`,
            ),
            // High up, away from a second tap on the button that led here.
            audience !== 'channel' &&
              row(
                button(t('achievements.all'), customId('achievements-list', owner.userId)),
                audience === 'owner' && earned && button(t('board.share'), customId('achievements-share')),
              ),
            picture && image(picture, altText),
            nearest && audience !== 'channel' && cut < 2 && text(next, `-# ${howLine(nearest, t)}`),
            nextTitle &&
              cut < 1 &&
              audience !== 'channel' &&
              text(
                `-# ${t('achievements.next-title', { title: titleName(nextTitle, t), gems: nextTitle.goal - gems })}`,
              ),
            audience === 'channel' && row(button(t('achievements.mine'), customId('achievements'))),
          ),
        ),
      ),
  };
}

/** One game's achievements, or the common ones, with what each takes. */
export function listPage(
  userId: string,
  { achievements }: Collection,
  { asked, at }: { readonly asked: string; readonly at: number },
  { t, games }: Offer,
): Message {
  const common = { kind: null, name: t('achievements.common') };
  const groups = [
    ...games.filter(({ aims }) => aims).map(({ kind, views }) => ({ kind, name: views.name(t) })),
    common,
  ];
  const shown = groups.find(({ kind }) => kind === asked) ?? common;
  const entries = achievements
    .filter(({ measure }) => measure.kind === shown.kind)
    .map((it) => `${it.earned ? '🏅' : '🔒'} **${achievementName(it, t)}**\n-# ${howLine(it, t)}`);
  const turnTo = (to: number): string => customId('achievements-page', userId, shown.kind ?? '', to);
  return paged({ entries, at, turnTo }, t, (lines, pager) =>
    panel(
      ACCENT.gold,
      text(`### ${dotted(t('achievements.name'), shown.name)}`, ...lines),
      pager,
      ...rows(
        groups.map((it) =>
          button(it.name, customId('achievements-page', userId, it.kind ?? ''), 'plain', it === shown),
        ),
      ),
    ),
  );
}

function countOf({ achievements }: Collection, t: Language): string {
  return fraction(achievements.filter(({ earned }) => earned).length, achievements.length, t);
}

function fraction(part: number, whole: number, t: Language): string {
  return `${t.number(part)}/${t.number(whole)}`;
}

function howLine(progress: Progress, t: Language): string {
  return dotted(t(`achievement.${progress.id}.how`), soFar(progress, t));
}

function soFar({ earned, value, goal, measure }: Progress, t: Language): string {
  if (earned || value === null) return '';
  if (measure.keeps === 'total') return fraction(value, goal, t);
  return t('achievements.best', { figure: measure.record?.figure(t, value) ?? t.number(value) });
}

function drawingOf({ name }: Owner, collection: Collection, { t, games }: Offer): Drawing {
  const { achievements, title } = collection;
  return medalsDrawing({
    name: pictureName(t, [name ?? ''], 0, [name ?? '']),
    title: title ? titleName(title, t) : t('achievements.name'),
    count: countOf(collection, t),
    medals: achievements.map(({ emblem, earned, goal, measure }) => ({
      emblem,
      earned,
      tag: goal > 1 ? t.number(goal) : '',
      group: games.findIndex(({ kind }) => kind === measure.kind) + 1,
    })),
  });
}
