import { Box, chakra, Flex } from '@chakra-ui/react';
import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachments } from '#contract/fields/attachments';
import { itemsOf } from '#contract/fields/values';
import { useText } from '@/i18n/messages';
import { Fact } from '@/ui/text';
import type { WholeValueProps } from '../controls';
import { FileList, isAwaited } from './file-list';
import { Gallery } from './gallery';
import { messages } from './messages';
import { Picture, useBestPicture } from './picture';
import { UnsentTag } from './unsent-tag';
import { useFile } from './use-file';

// How a list's cell and a record's page show files.

type Props = Omit<WholeValueProps<unknown>, 'field'>;

interface One {
  id: string;
  attachments: Attachments | undefined;
}

const idsOf = (value: unknown) => itemsOf(value) as string[];

const thumbnailsInCell = 3;

function Thumbnail({ id, attachments, alt, isSignature }: One & { alt: string; isSignature?: boolean }) {
  const file = useFile(id, attachments);
  const { url } = useBestPicture(file);
  return (
    <Box
      as="span"
      flexShrink="0"
      h="2.25rem"
      w={isSignature ? '5rem' : '2.25rem'}
      overflow="hidden"
      borderWidth="1px"
      borderRadius="md"
    >
      <Picture {...{ file, url, alt, isSignature }} isSmall />
    </Box>
  );
}

const Row = (props: { children: ReactNode }) => (
  <Flex
    as="span"
    display="inline-flex"
    align="center"
    gap="1"
    maxW="full"
    verticalAlign="middle"
    {...props}
  />
);

export function PhotosCell({ value, row }: Props) {
  const t = useText(messages);
  const ids = idsOf(value);
  return (
    <Row>
      {ids.slice(0, thumbnailsInCell).map((id, at) => (
        <Thumbnail key={id} id={id} attachments={row?.attachments} alt={t('photo', { number: at + 1 })} />
      ))}
      {ids.length > thumbnailsInCell && <Fact>+{ids.length - thumbnailsInCell}</Fact>}
    </Row>
  );
}

export function SignatureCell({ value, row }: Props) {
  const t = useText(messages);
  return (
    <Row>
      <Thumbnail id={String(value)} attachments={row?.attachments} alt={t('signature')} isSignature />
    </Row>
  );
}

export function FilesCell({ value, row }: Props) {
  const t = useText(messages);
  const [first = '', ...more] = idsOf(value);
  const file = useFile(first, row?.attachments);
  return (
    <Row>
      <Paperclip />
      <chakra.span overflowWrap="anywhere">
        {isAwaited(file) ? t('fileOnItsWay') : file.facts?.name || t('file', { number: 1 })}
      </chakra.span>
      {more.length > 0 && <Fact>+{more.length}</Fact>}
    </Row>
  );
}

export const PhotosDetail = ({ value, row }: Props) => (
  <Gallery ids={idsOf(value)} attachments={row?.attachments} />
);

export const FilesDetail = ({ value, row }: Props) => (
  <FileList ids={idsOf(value)} attachments={row?.attachments} />
);

export function SignatureDetail({ value, row }: Props) {
  const t = useText(messages);
  const file = useFile(String(value), row?.attachments);
  const { url } = useBestPicture(file, 'server');
  return (
    <Box
      position="relative"
      w="full"
      maxW="18rem"
      aspectRatio="2"
      overflow="hidden"
      borderWidth="1px"
      borderRadius="md"
      breakInside="avoid"
    >
      <Picture file={file} url={url} alt={t('signature')} isSignature />
      <Box position="absolute" bottom="1" insetStart="1">
        <UnsentTag file={file} />
      </Box>
    </Box>
  );
}
