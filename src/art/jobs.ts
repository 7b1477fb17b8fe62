// What the painter and its worker thread say to each other.
import type { Card } from '../games/snarkas/cards.js';
import type { PictureSpec } from './picture-spec.js';

export type Job = PictureSpec | { readonly kind: 'face'; readonly card: Card };

export type Outcome = { readonly png: Uint8Array } | { readonly error: unknown };
