import { encodePng } from '../../png';

// Twice the size at which it is shown.
const width = 240;
const height = 80;
const paper = 244;

type Point = [x: number, y: number];
/** A point for each `t` from 0 to 1. */
type Stroke = (t: number) => Point;

const line =
  (x1: number, y1: number, x2: number, y2: number): Stroke =>
  (t) => [x1 + (x2 - x1) * t, y1 + (y2 - y1) * t];

/** Part of an ellipse, in turns clockwise from its right end. */
const arc =
  (x: number, y: number, rx: number, ry: number, from = 0, to = 1): Stroke =>
  (t) => {
    const angle = 2 * Math.PI * (from + (to - from) * t);
    return [x + rx * Math.cos(angle), y + ry * Math.sin(angle)];
  };

/** The digits 0 to 9, each in a box of 24 by 44 around the origin. */
const glyphs: Stroke[][] = [
  [arc(0, 0, 12, 22)],
  [line(-8, -14, 2, -22), line(2, -22, 2, 22), line(-8, 22, 11, 22)],
  [arc(0, -11, 11, 11, 0.52, 1.1), line(8.9, -4.5, -12, 22), line(-12, 22, 12, 22)],
  [arc(-1, -12, 11, 10, 0.57, 1.25), arc(-1, 10, 13, 12, 0.75, 1.42)],
  [line(6, -22, -13, 10), line(-13, 10, 13, 10), line(6, -22, 6, 22)],
  [line(10, -22, -7, -22), line(-7, -22, -9, -2), arc(-1, 8, 13, 14, 0.645, 1.4)],
  [arc(0, 10, 12, 12), arc(8, 10, 20, 32, 0.5, 0.74)],
  [line(-12, -22, 12, -22), line(12, -22, -4, 22)],
  [arc(0, -12, 10, 10), arc(0, 10, 12, 12)],
  [arc(0, -10, 12, 12), arc(-8, -10, 20, 32, 0, 0.24)],
];

const between = (min: number, max: number) => min + Math.random() * (max - min);

function paint(pixels: Buffer, stroke: Stroke, steps: number, radius: number) {
  for (let step = 0; step <= steps; step++) {
    const [cx, cy] = stroke(step / steps);
    for (let y = Math.max(0, Math.floor(cy - radius)); y < Math.min(height, cy + radius + 1); y++) {
      for (let x = Math.max(0, Math.floor(cx - radius)); x < Math.min(width, cx + radius + 1); x++) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(x - cx, y - cy));
        const at = y * width + x;
        pixels[at] = Math.min(pixels[at] ?? paper, paper - cover * 200);
      }
    }
  }
}

/** Pixels, not SVG, whose source would give the answer away. */
export function drawDigits(digits: string): Buffer {
  const pixels = Buffer.alloc(width * height, paper);

  for (const [place, digit] of digits.split('').entries()) {
    const centreX = (width * (place + 1)) / (digits.length + 1) + between(-3, 3);
    const centreY = height / 2 + between(-7, 7);
    const [tilt, scale] = [between(-0.25, 0.25), between(0.9, 1.1)];
    const [cos, sin] = [Math.cos(tilt) * scale, Math.sin(tilt) * scale];
    for (const stroke of glyphs[Number(digit)] ?? []) {
      const placed: Stroke = (t) => {
        const [x, y] = stroke(t);
        return [centreX + x * cos - y * sin, centreY + x * sin + y * cos];
      };
      paint(pixels, placed, 90, 2.4);
    }
  }

  for (const level of [between(22, 36), between(44, 58)]) {
    const [phase, waves] = [between(0, 6), between(5, 11)];
    paint(pixels, (t) => [t * width, level + 12 * Math.sin(phase + t * waves)], 2 * width, 0.7);
  }
  return encodePng(pixels, width, height);
}
