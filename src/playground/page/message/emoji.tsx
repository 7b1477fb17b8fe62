import type { JSX } from 'preact';

interface Props {
  emoji: { id?: string | null; name?: string | null };
  /** A label beside it says the same. */
  decorative?: boolean;
}

export function Emoji({ emoji: { id, name }, decorative = false }: Props): JSX.Element {
  if (!id) return <span aria-hidden={decorative}>{name}</span>;
  return <img class="emoji" src={`/emoji/${id}`} alt={decorative ? '' : `:${name}:`} draggable={false} />;
}
