import { chakra, Flex } from '@chakra-ui/react';
import { CloudUpload, ImageOff } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { messages } from './messages';
import { type KnownFile, usePictureUrl } from './use-file';

/** The best that there is of a picture so far. `full` says where its full size may come from, if it is wanted. */
export function useBestPicture(file: KnownFile, full?: 'device' | 'server') {
  const thumbnail = usePictureUrl(file, 'thumbnail');
  // A program may have uploaded it without a thumbnail.
  const wanted = thumbnail === null && file.facts?.thumbnailSize === 0 ? 'server' : full;
  const content = usePictureUrl(file, wanted ? 'content' : 'thumbnail', wanted !== 'device');
  return { url: content ?? thumbnail ?? content, lacksFull: content === null };
}

interface Props {
  file: KnownFile;
  url: string | null | undefined;
  alt: string;
  isSignature?: boolean | undefined;
  fit?: 'cover' | 'contain';
  /** There is no room for words. */
  isSmall?: boolean;
}

/** Fills its parent with a picture, or with the reason why there is none. */
export function Picture({
  file,
  url,
  alt,
  isSignature,
  fit = isSignature ? 'contain' : 'cover',
  isSmall,
}: Props) {
  const t = useText(messages);
  if (url)
    return (
      <chakra.img src={url} alt={alt} boxSize="full" objectFit={fit} bg={isSignature ? 'white' : undefined} />
    );

  const isOnItsWay = file.facts?.arrived === false;
  const reason = t(isOnItsWay ? (isSignature ? 'signatureOnItsWay' : 'photoOnItsWay') : 'notOnDevice');
  const Icon = isOnItsWay ? CloudUpload : ImageOff;
  return (
    <Flex
      as="span"
      role="img"
      aria-label={url === null ? `${alt}: ${reason}` : alt}
      title={url === null && isSmall ? reason : undefined}
      boxSize="full"
      direction="column"
      align="center"
      justify="center"
      gap="1"
      p="1"
      bg="bg.muted"
      color="fg.muted"
      fontSize="xs"
      textAlign="center"
    >
      {url === null && <Icon />}
      {url === null && !isSmall && reason}
    </Flex>
  );
}
