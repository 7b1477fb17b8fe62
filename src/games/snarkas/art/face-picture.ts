import { Pen } from '../../../art/pen.js';
import { png } from '../../../art/png.js';
import type { FaceSpec } from './drawings.js';
import { drawFace, FACE_SIZE } from './faces.js';

export default function facePicture(face: FaceSpec): Uint8Array {
  return png(FACE_SIZE, FACE_SIZE, (context) => drawFace(new Pen(context), face));
}
