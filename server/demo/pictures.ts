import { type Canvas, canvasOf, type Point } from './canvas';
import { type Chance, chance } from './chance';

// The demo's photos and signatures are drawn here, so that it ships no picture of anyone's.

export type Subject = 'pump' | 'valve' | 'hydrant' | 'tank';

export interface Shot {
  subject: Subject;
  leaking?: boolean;
  /** Each gives another light and another angle. */
  seed: string;
}

const steel = 0x6b7785;
const shadow = 0x3d4650;
const red = 0xc7402f;
const water = 0x8cc4e8;

/** Each draws itself around `x`, standing on the ground, and returns the joint at which it would leak. */
const subjects: Record<Subject, (canvas: Canvas, x: number) => Point> = {
  pump({ box, oval, line }, x) {
    box(0x9a9c98, [x - 110, 218], 220, 22);
    line(steel, 13, [x + 45, 175], [x + 45, 85], [x + 300, 85]);
    box(0x2f6f5e, [x - 95, 150], 105, 68);
    for (let fin = 0; fin < 6; fin++) box(0x245749, [x - 86 + fin * 15, 157], 5, 54);
    oval(0x2b5fa8, [x + 45, 178], 44);
    oval(0x204a85, [x + 45, 178], 18);
    box(shadow, [x + 25, 118], 40, 9);
    return [x + 64, 122];
  },
  valve({ box, oval, line }, x) {
    for (const leg of [-130, 120]) box(0x9a9c98, [x + leg, 190], 20, 50);
    line(0x2b5fa8, 21, [-30, 175], [430, 175]);
    oval(0x204a85, [x, 172], 38);
    for (const flange of [-52, 40]) box(shadow, [x + flange, 142], 12, 66);
    line(steel, 5, [x, 140], [x, 92]);
    line(red, 6, [x - 42, 90], [x + 42, 90]);
    return [x + 48, 146];
  },
  hydrant({ box, oval, line }, x) {
    oval(red, [x, 108], 31);
    box(red, [x - 29, 108], 58, 124);
    line(0x9e2f21, 13, [x - 42, 152], [x + 42, 152]);
    box(0x9e2f21, [x - 37, 110], 74, 9);
    box(0x9e2f21, [x - 41, 226], 82, 14);
    oval(0xe8d9a0, [x, 152], 15);
    box(shadow, [x - 6, 68], 12, 12);
    return [x + 52, 150];
  },
  tank({ box, oval, line }, x) {
    oval(0xaeb8c0, [x, 78], 96, 24);
    box(0xc9d1d7, [x - 96, 78], 192, 162);
    for (const seam of [118, 160, 202]) box(0xaeb8c0, [x - 96, seam], 192, 3);
    for (const rail of [-66, -48]) line(shadow, 1.6, [x + rail, 66], [x + rail, 240]);
    for (let rung = 76; rung < 240; rung += 14) line(shadow, 1.2, [x - 66, rung], [x - 48, rung]);
    return [x + 94, 162];
  },
};

function drawPlace({ box, oval }: Canvas, dice: Chance) {
  box(dice.among([0xcfe3f2, 0xdde3e8, 0xf0e2cc]), [0, 0], 400, 300);
  for (let tree = 0; tree < 9; tree++)
    oval(dice.among([0x8fae86, 0x7c9f7a]), [dice.fraction() * 400, 195], 35 + dice.fraction() * 35);
  box(dice.among([0xb9b2a3, 0xa9aba6]), [0, 200], 400, 100);
}

function drawLeak({ oval }: Canvas, dice: Chance, [x, y]: Point) {
  oval(water, [x + 30, 258], 105, 22);
  for (let drop = 0; drop < 70; drop++) {
    const [flown, reach] = [dice.fraction(), 45 + dice.fraction() * 45];
    oval(dice.among([water, 0xffffff]), [x + flown * reach, y - 90 * flown + (345 - y) * flown ** 2], 2.2);
  }
}

export function drawPhoto({ subject, leaking, seed }: Shot, width: number) {
  const dice = chance(seed);
  const canvas = canvasOf(width, width * 0.75);
  drawPlace(canvas, dice);
  const joint = subjects[subject](canvas, 165 + dice.fraction() * 50);
  if (leaking) drawLeak(canvas, dice, joint);
  return canvas.png();
}

/** A scrawl that is the same for each name. */
export function drawSignature(name: string, width: number) {
  const dice = chance(name);
  const [loops, sway] = [30 + dice.fraction() * 20, 4 + dice.fraction() * 7];
  const canvas = canvasOf(width, width * 0.35);
  const points = Array.from({ length: 200 }, (_, step): Point => {
    const along = step / 200;
    const size = (22 + 16 * Math.cos(along * sway)) * (1.2 - along * 0.7);
    return [
      50 + along * 290 + 14 * Math.cos(along * loops),
      72 - along * 12 + size * Math.sin(along * loops),
    ];
  });
  canvas.line(0x1b2a55, 1.8, ...points);
  return canvas.png();
}
