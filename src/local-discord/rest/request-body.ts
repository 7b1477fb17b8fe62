import type { IncomingMessage } from 'node:http';
import type { Upload } from '../model.js';
import { invalidForm, refusal } from '../refusals.js';

export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;
/** How JSON.stringify writes an emoji that was cut in two. */
const HALF_CHARACTER = /(?<!\\)(?:\\\\)*(?:\\ud[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..)\\ud[c-f])/i;

/** Reads a JSON body, or a multipart one with `payload_json` and `files[n]`. */
export async function readBody(request: IncomingMessage): Promise<{ body: unknown; files: Upload[] }> {
  const bytes = await readBytes(request);
  const type = request.headers['content-type'] ?? '';
  if (!bytes.length) return { body: undefined, files: [] };
  if (type.startsWith('application/json')) return { body: parseJson(bytes.toString()), files: [] };

  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData().catch(() => {
    throw invalidForm([], 'Expected JSON or multipart form data', 'CONTENT_TYPE_INVALID');
  });
  const files: Upload[] = [];
  for (const [field, file] of form) {
    if (typeof file === 'string') continue;
    if (field !== `files[${files.length}]`)
      throw invalidForm([field], 'Expected files[0], files[1] and so on');
    files.push({ filename: file.name, contentType: file.type, data: Buffer.from(await file.arrayBuffer()) });
  }
  return { body: parseJson(String(form.get('payload_json') ?? '{}')), files };
}

function readBytes(request: IncomingMessage): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_UPLOAD_BYTES) chunks.push(chunk);
    });
    request.on('end', () =>
      size > MAX_UPLOAD_BYTES ? reject(refusal('tooLarge')) : resolve(Buffer.concat(chunks)),
    );
    request.on('error', () => reject(refusal('invalidJson')));
  });
}

function parseJson(text: string): unknown {
  if (text.includes('\\ud') && HALF_CHARACTER.test(text)) throw refusal('invalidJson');
  try {
    return JSON.parse(text);
  } catch {
    throw refusal('invalidJson');
  }
}
