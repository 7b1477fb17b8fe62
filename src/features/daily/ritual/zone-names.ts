// Finds a time zone by what a manager types.
import { knownZone, UTC } from '../../../lib/time-zones.js';

/** Intl still calls these by their former names. */
const RENAMED = [
  'Africa/Asmara',
  'America/Argentina/Buenos_Aires',
  'America/Argentina/Catamarca',
  'America/Argentina/Cordoba',
  'America/Argentina/Jujuy',
  'America/Argentina/Mendoza',
  'America/Atikokan',
  'America/Indiana/Indianapolis',
  'America/Kentucky/Louisville',
  'America/Nuuk',
  'Asia/Ho_Chi_Minh',
  'Asia/Kathmandu',
  'Asia/Kolkata',
  'Asia/Yangon',
  'Atlantic/Faroe',
  'Europe/Kyiv',
  'Pacific/Chuuk',
  'Pacific/Kanton',
  'Pacific/Pohnpei',
];

/** Offered before anything is typed, and first among equal matches. */
const POPULOUS = [
  'America/Los_Angeles',
  'America/Denver',
  'America/Chicago',
  'America/Mexico_City',
  'America/New_York',
  'America/Sao_Paulo',
  UTC,
  'Europe/London',
  'Europe/Berlin',
  'Europe/Madrid',
  'Europe/Paris',
  'Europe/Warsaw',
  'Europe/Moscow',
  'Asia/Kolkata',
  'Asia/Singapore',
  'Asia/Tokyo',
  'Australia/Sydney',
  'Pacific/Auckland',
];

/** Intl also takes names that IANA doesn't have, and reads BST as Bangladesh's time. */
const NOT_IANA = /^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)[a-z]{3}$|^SystemV/i;

let catalogue: { readonly zones: string[]; readonly renamed: Map<string | null, string> } | undefined;

function known(): NonNullable<typeof catalogue> {
  if (catalogue) return catalogue;
  const renamed = new Map(RENAMED.map((it) => [knownZone(it), it]));
  const all = Intl.supportedValuesOf('timeZone').map((it) => renamed.get(it) ?? it);
  return (catalogue = { zones: [...new Set([...POPULOUS, ...all])], renamed });
}

/** By its name, an alias or its city; null if that is not exactly one zone. */
export function findZone(typed: string): string | null {
  const name = plain(typed);
  const byName = (it: string): string[] => {
    const zone = NOT_IANA.test(it) ? null : knownZone(it);
    return zone ? [known().renamed.get(zone) ?? zone] : [];
  };
  const regions = new Set(known().zones.map((it) => it.slice(0, it.lastIndexOf('/') + 1)));
  const [zone = null, ...others] = new Set(
    [byName(name), [...regions].flatMap((it) => byName(it + name))].find((it) => it.length > 0),
  );
  return others.length === 0 ? zone : null;
}

/** The likeliest first. */
export function zonesLike(typed: string): string[] {
  const name = plain(typed);
  if (!name) return POPULOUS;
  const holding = known().zones.filter((it) => plain(it).includes(name));
  const beginning = holding.filter((it) => plain(it).includes(`/${name}`));
  return [...new Set([findZone(typed) ?? [], beginning, holding].flat())];
}

function plain(text: string): string {
  return text.trim().normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, '_').toLowerCase();
}
