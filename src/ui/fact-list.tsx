import { chakra, Grid } from '@chakra-ui/react';
import { Fragment, type ReactNode } from 'react';

interface Props<Name extends string> {
  facts: Record<Name, ReactNode>;
  labelOf: (name: Name) => string;
  /** As a track of a CSS grid. */
  labelWidth?: string;
}

/** Labels beside their values. A fact without a value is left out. */
export function FactList<Name extends string>({ facts, labelOf, labelWidth = 'auto' }: Props<Name>) {
  return (
    <Grid as="dl" templateColumns={`${labelWidth} 1fr`} columnGap="6" rowGap="2">
      {Object.entries<ReactNode>(facts).map(
        ([name, value]) =>
          value && (
            <Fragment key={name}>
              <chakra.dt color="fg.muted">{labelOf(name as Name)}</chakra.dt>
              <chakra.dd overflowWrap="anywhere">{value}</chakra.dd>
            </Fragment>
          ),
      )}
    </Grid>
  );
}
