// The painter's thread, and the only one that loads the canvas library.
import { parentPort } from 'node:worker_threads';
import { drawPng } from './draw.js';
import type { Job, Outcome } from './jobs.js';

parentPort?.on('message', (job: Job) => parentPort?.postMessage(attempt(job)));

function attempt(job: Job): Outcome {
  try {
    return { png: drawPng(job) };
  } catch (error) {
    return { error };
  }
}
