import { describe } from 'vitest';
import { testAfterLife } from './contract.js';

describe('after another random life', () => testAfterLife(2));
