import { Button, Flex, Spinner } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { SendOptions } from '@/api/transport';
import { defineMessages, useText } from '@/i18n/messages';
import { CancelWait } from '@/ui/cancel-wait';
import { useDownload } from './use-download';

const messages = defineMessages('download', { cancel: ['Cancel download', '取消下载'] });

export function CancelDownload({ busy, cancel }: ReturnType<typeof useDownload>) {
  const t = useText(messages);
  return <CancelWait waiting={busy} label={t('cancel')} onCancel={cancel} />;
}

export function DownloadButton({
  label,
  fetch,
}: {
  label: string;
  fetch: (options: SendOptions) => Promise<File>;
}) {
  const download = useDownload();
  return (
    <Flex gap="2" wrap="wrap">
      <Button aria-busy={download.busy} onClick={() => download.start(fetch)}>
        {download.busy ? <Spinner /> : <Download />}
        {label}
      </Button>
      <CancelDownload {...download} />
    </Flex>
  );
}
