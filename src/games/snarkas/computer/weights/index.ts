import { at } from '../../../../lib/lists.js';
import { memoised } from '../../../../lib/memo.js';
import { SEATS } from '../../rules/round.js';
import { decodeWeights, Network } from '../network.js';
import type { Position } from '../position.js';
import { ANY_BOX_2 } from './any-box-2.js';
import { ANY_BOX_3 } from './any-box-3.js';
import { ANY_BOX_4 } from './any-box-4.js';
import { USUAL_BOX_2 } from './usual-box-2.js';
import { USUAL_BOX_3 } from './usual-box-3.js';
import { USUAL_BOX_4 } from './usual-box-4.js';

const USUAL_BOX = [USUAL_BOX_2, USUAL_BOX_3, USUAL_BOX_4];
const ANY_BOX = [ANY_BOX_2, ANY_BOX_3, ANY_BOX_4];

const networkOf = memoised((weights: string) => new Network(decodeWeights(weights)));

/** Nearly every game has the usual box, so it has networks that learnt nothing else. */
export function networkFor({ rules, box }: Position): Network {
  return networkOf(at(box.isUsual ? USUAL_BOX : ANY_BOX, rules.seats - SEATS.min));
}
