import { encodePng } from '../png';

export type Point = readonly [x: number, y: number];

/** Drawings are 400 units wide, whatever their size in pixels. */
const unitsAcross = 400;

export type Canvas = ReturnType<typeof canvasOf>;

/** A picture to draw on, with colours as 0xrrggbb. */
export function canvasOf(width: number, height: number) {
  const pixels = Buffer.alloc(width * height * 3, 0xff);
  const scale = width / unitsAcross;

  /** Paints within a box wherever `depthAt`, the distance inside the shape's edge, is positive. The edge is smoothed. */
  function fill(
    colour: number,
    [left, top]: Point,
    [right, bottom]: Point,
    depthAt: (x: number, y: number) => number,
  ) {
    const channels = [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
    for (let y = Math.max(0, Math.floor(top * scale)); y < Math.min(height, bottom * scale); y++) {
      for (let x = Math.max(0, Math.floor(left * scale)); x < Math.min(width, right * scale); x++) {
        const cover = Math.min(1, depthAt(x / scale, y / scale) * scale);
        if (cover <= 0) continue;
        for (const [channel, level] of channels.entries()) {
          const at = (y * width + x) * 3 + channel;
          pixels[at] = (pixels[at] ?? 0) * (1 - cover) + level * cover;
        }
      }
    }
  }

  function segment(colour: number, [x0, y0]: Point, [x1, y1]: Point, radius: number) {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const corners: [Point, Point] = [
      [Math.min(x0, x1) - radius, Math.min(y0, y1) - radius],
      [Math.max(x0, x1) + radius, Math.max(y0, y1) + radius],
    ];
    fill(colour, ...corners, (x, y) => {
      const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
      return radius - Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
    });
  }

  return {
    box: (colour: number, [x, y]: Point, across: number, down: number) =>
      fill(colour, [x, y], [x + across, y + down], () => 1),
    oval: (colour: number, [x, y]: Point, across: number, down = across) =>
      fill(
        colour,
        [x - across, y - down],
        [x + across, y + down],
        (px, py) => (1 - Math.hypot((px - x) / across, (py - y) / down)) * down,
      ),
    /** A stroke with round ends, through these points. */
    line: (colour: number, radius: number, ...points: Point[]) => {
      for (const [at, point] of points.slice(1).entries())
        segment(colour, points[at] ?? point, point, radius);
    },
    png: () => encodePng(pixels, width, height),
  };
}
