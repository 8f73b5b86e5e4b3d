import { styled } from '@/ui/styled';
import { Card } from '@/ui/text';
import { Titled, type TitledProps } from '@/ui/titled';

const Heading = styled('h2', { base: { fontSize: 'lg', fontWeight: 'semibold', overflowWrap: 'anywhere' } });

/** One titled card of a record's page, or of Home. */
export const Panel = (props: TitledProps) => (
  <Card asChild>
    <Titled role="group" Heading={Heading} gap="3" minW="0" {...props} />
  </Card>
);
