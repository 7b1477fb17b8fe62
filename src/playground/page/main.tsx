import { render } from 'preact';
import type { Persona, ShownPlace } from '../protocol.js';
import { App } from './app.js';

const read = async <T,>(path: string): Promise<T> => (await (await fetch(path)).json()) as T;
const [places, personas] = await Promise.all([read<ShownPlace[]>('/places'), read<Persona[]>('/personas')]);
render(<App places={places} personas={personas} />, document.body);
