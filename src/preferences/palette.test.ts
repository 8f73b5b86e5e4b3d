import { colord } from 'colord';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paletteOf, surfaces } from './palette';
import { presetColors } from './preferences';

const anyColor = fc.nat(0xffffff).map((rgb) => `#${rgb.toString(16).padStart(6, '0')}`);
const examples = [...presetColors, '#ffffff', '#000000', '#ffff00', '#808080'].map((color) => [color]);

test.for(['light', 'dark'])('any theme colour gives legible text, buttons and marks in %s mode', (mode) => {
  const holds = (color) => {
    const palette = paletteOf(color, mode);
    const contrast = (name, behind) => colord(palette[`--primary-${name}`]).contrast(behind);
    expect(contrast('solid', '#ffffff')).toBeGreaterThanOrEqual(4.5);
    for (const behind of [...Object.values(surfaces[mode]), palette['--primary-subtle']]) {
      expect(contrast('text', behind)).toBeGreaterThanOrEqual(4.5);
      expect(contrast('mark', behind)).toBeGreaterThanOrEqual(3);
    }
  };
  fc.assert(fc.property<[string]>(anyColor, holds), { seed: 1, numRuns: 200, examples });
});

test('a colour has nine light shades, a tenth apart, and one dark', () => {
  const palette = paletteOf('#409EFF', 'light');
  expect(Object.keys(palette).filter((name) => name.includes('light'))).toHaveLength(9);
  expect(palette).toMatchObject({
    '--primary-light-3': '#79bbff',
    '--primary-light-9': '#ecf5ff',
    '--primary-dark-2': '#337ecc',
  });
});
