import { ComponentType, type APISectionComponent } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { isConversation } from '../../../lib/club-ids.js';
import { gameOf } from '../../../tables/game.js';
import type { PublicRecord } from '../../../tables/record.js';
import {
  ACCENT,
  customId,
  dotted,
  linkButton,
  panel,
  text,
  type Message,
} from '../../../views/components.js';
import { paged } from '../../../views/fit/pages.js';
import type { Reader } from '../../../views/game-views.js';
import { company } from './my-games.js';

interface LinkedTable {
  readonly record: PublicRecord;
  readonly link: string;
}

interface Asker {
  readonly user: { readonly userId: string };
  readonly club: { readonly id: string };
}

/** The tables that count towards somebody's limit, in all clubs. It is for their eyes alone. */
export function seatsPage(
  seats: readonly LinkedTable[],
  at: number,
  { user, club }: Asker,
  { t, games }: Reader,
): Message {
  const entry = ({ record, link }: LinkedTable): APISectionComponent => ({
    type: ComponentType.Section,
    components: [
      text(
        `**${gameOf(games, record).views.name(t)}**`,
        `-# ${dotted(where(record, club.id, t), company(record, user.userId, t))}`,
      ),
    ],
    accessory: linkButton(t('games.go'), link),
  });
  return paged({ entries: seats, at, turnTo: (to) => customId('seats', to) }, t, (shown, pager) =>
    panel(
      ACCENT.quiet,
      text(seats.length > 0 ? `### ${t('games.own')}` : t('seats.none')),
      ...shown.map(entry),
      pager,
    ),
  );
}

function where({ guildId, channelId }: PublicRecord, clubId: string, t: Language): string {
  if (isConversation(guildId)) return t(guildId === clubId ? 'seats.this-chat' : 'seats.chat');
  return guildId === clubId ? `<#${channelId}>` : t('seats.server');
}
