import { createCanvas, loadImage } from '@napi-rs/canvas';

/** A PNG as a reader sees it: scaled to a width, over a background. */
export async function seen(png: Uint8Array, width?: number, background = '#313338') {
  const image = await loadImage(png);
  const scale = (width ?? image.width) / image.width;
  const canvas = createCanvas(image.width * scale, Math.round(image.height * scale));
  const pen = canvas.getContext('2d');
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  const channels = (index: number) => [data[4 * index]!, data[4 * index + 1]!, data[4 * index + 2]!] as const;
  const each = <T>(read: (rgb: readonly [number, number, number]) => T) =>
    Array.from({ length: data.length / 4 }, (_, index) => read(channels(index)));
  return {
    width: canvas.width,
    height: canvas.height,
    greys: () => each(([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue),
    colours: () => each(([red, green, blue]) => (red << 16) | (green << 8) | blue),
  };
}
