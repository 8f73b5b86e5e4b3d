import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { attachmentApi } from '#contract/attachments';
import type { Attachments, FileFacts } from '#contract/fields/attachments';
import { call } from '@/api/client';
import type { Part } from '@/offline/files/held-file';
import type { HeldFile } from '@/offline/files/held-file';
import { useDevice } from '@/offline/react';
import { imagesKey } from '@/offline/stored-reads';
import { bytesOnDevice, download } from '@/sync/files/copies';

/** What can be told of one file. */
export interface KnownFile {
  id: string;
  /** There while the server does not have it. */
  held: HeldFile | undefined;
  /** Nothing while neither its row nor the server has said. */
  facts: FileFacts | undefined;
}

/** The server is asked only about a file that `attachments`, its row's, does not have: one from its history, say. */
export function useFile(id: string, attachments: Attachments | undefined): KnownFile {
  const held = useDevice(({ files }) => files.find((file) => file.id === id));
  const ofRow = attachments?.[id];
  const { data: asked } = useQuery({
    queryKey: [imagesKey, id, 'facts'],
    queryFn: ({ signal }) => call(attachmentApi.facts, { params: { id } }, { signal }).catch(() => null),
    enabled: !held && !ofRow,
    staleTime: ({ state }) => (state.data?.arrived ? 'static' : 0),
  });
  return { id, held, facts: held ? { ...held, arrived: false } : (ofRow ?? asked ?? undefined) };
}

/** From the device, or else from the server. Nothing if neither has it. */
export async function bytesOf({ id, facts }: KnownFile, part: Part, signal?: AbortSignal) {
  const size = part === 'content' ? facts?.size : facts?.thumbnailSize;
  return (
    (await bytesOnDevice(id, part)) ?? (facts?.arrived && size ? download(id, part, size, signal) : undefined)
  );
}

/**
 * An address that an `img` can load: null if there is none to be had, and nothing while it is being looked for. With
 * `fromServer` false, only the device is asked.
 */
export function usePictureUrl(file: KnownFile, part: Part, fromServer = true) {
  const asked = fromServer ? file : { ...file, facts: undefined };
  // One that failed is asked for again with all other answers, as when the server is back.
  const { data } = useQuery({
    queryKey: [imagesKey, file.id, part, Boolean(asked.facts?.arrived), Boolean(file.held)],
    queryFn: async ({ signal }) => {
      const found = await bytesOf(asked, part, signal).catch(() => undefined);
      return found ? new Blob([found.bytes], { type: found.type }) : null;
    },
    placeholderData: (previous, query) => (query?.queryKey[1] === file.id ? previous : undefined),
    staleTime: ({ state }) => (state.data ? 'static' : 0),
    gcTime: 30_000,
  });
  const [shown, setShown] = useState<{ id: string; url: string }>();
  const { id } = file;
  useEffect(() => {
    if (!data) return undefined;
    const url = URL.createObjectURL(data);
    // oxlint-disable-next-line react/set-state-in-effect -- The address must be let go of, so an effect has to own it.
    setShown({ id, url });
    return () => {
      // This also runs when its tab is hidden, which must not come back with an address that is dead.
      setShown(undefined);
      URL.revokeObjectURL(url);
    };
  }, [data, id]);
  return data === null ? null : shown?.id === id ? shown.url : undefined;
}
