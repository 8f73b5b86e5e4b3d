import { colord } from 'colord';
import type { BrandIcons } from '#contract/brand';
import { type IconFile, iconSides } from '#contract/brand-basics';
import { surfaces } from '@/preferences/palette';

const sampleSide = 64;
/** Android promises to keep only a central circle of this share of a maskable icon. */
const safeCircle = 0.8;

function blank(side: number) {
  const context = Object.assign(document.createElement('canvas'), { width: side, height: side }).getContext(
    '2d',
  );
  if (!context) throw new Error('The browser cannot draw');
  context.imageSmoothingQuality = 'high';
  return context;
}

/** In an `img`, an SVG runs no script and loads nothing. */
async function decoded(file: File) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** The colour behind the logo: its own if it has one, and else black or white, so that it shows on any screen. */
function groundOf(image: HTMLImageElement) {
  const sample = blank(sampleSide);
  sample.drawImage(image, 0, 0, sampleSide, sampleSide);
  const { data } = sample.getImageData(0, 0, sampleSide, sampleSide);
  const pixels = Array.from({ length: sampleSide ** 2 }, (_, at) => {
    const [r = 0, g = 0, b = 0, alpha = 0] = data.subarray(at * 4, at * 4 + 4);
    return colord({ r, g, b, a: alpha / 255 });
  });
  if (pixels[0]?.toRgb().a === 1) return { color: pixels[0].toHex(), isOwn: true };
  const inked = pixels.filter((pixel) => pixel.toRgb().a > 0.5);
  const isPale = inked.filter((pixel) => pixel.brightness() > 0.85).length > inked.length / 2;
  return { color: surfaces[isPale ? 'dark' : 'light'].page, isOwn: false };
}

/** Redraws a picture as each of the logo's forms, so that none of its own bytes are kept. Rejects if it is no picture. */
export async function drawIcons(file: File): Promise<BrandIcons> {
  const image = await decoded(file);
  const ground = groundOf(image);
  // An SVG need not state a size.
  const [width, height] = [image.naturalWidth || 1, image.naturalHeight || 1];

  function draw(name: IconFile) {
    const side = iconSides[name];
    const context = blank(side);
    const isMaskable = name === 'icon-maskable-512.png';
    // Android and iOS cut their own shape out of a full square.
    context.roundRect(0, 0, side, side, isMaskable || name === 'apple-touch-icon.png' ? 0 : side / 4);
    context.clip();
    context.fillStyle = ground.color;
    context.fillRect(0, 0, side, side);
    const scale = isMaskable
      ? (side * safeCircle) / Math.hypot(width, height)
      : (side * (ground.isOwn ? 1 : 0.8)) / Math.max(width, height);
    context.drawImage(
      image,
      (side - width * scale) / 2,
      (side - height * scale) / 2,
      width * scale,
      height * scale,
    );
    return [name, context.canvas.toDataURL('image/png').replace(/.*,/, '')];
  }
  return Object.fromEntries((Object.keys(iconSides) as IconFile[]).map(draw)) as BrandIcons;
}
