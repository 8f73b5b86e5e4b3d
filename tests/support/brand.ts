import { iconSides } from '#contract/brand-basics';
import { encodePng } from '../../server/png';

export const greySquare = (side, shade = 0) => encodePng(Buffer.alloc(side * side, shade), side, side);

/** A logo in one shade of grey, as `PUT /brand` takes it. */
export const iconsOf = (shade) =>
  Object.fromEntries(
    Object.entries(iconSides).map(([file, side]) => [file, greySquare(side, shade).toString('base64')]),
  );
