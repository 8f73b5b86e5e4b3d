import type { FilesField, PhotosField, SignatureField } from '#contract/fields/attachments';
import { onDemand } from '@/ui/on-demand';
import type { Controls } from '../controls';

// The three kinds whose values are files. Their code is fetched apart, since no built-in list has a use for it.

/** With the uploader that sends what they pick: without a service worker, that could not be fetched once offline. */
const inputs = async () => (await Promise.all([import('./inputs'), import('@/offline/files/upload')]))[0];
const views = () => import('./views');

export const photosControls: Controls<PhotosField, string> = {
  Input: onDemand(async () => (await inputs()).PhotosInput),
  WholeCell: onDemand(async () => (await views()).PhotosCell),
  Detail: onDemand(async () => (await views()).PhotosDetail),
};

export const filesControls: Controls<FilesField, string> = {
  Input: onDemand(async () => (await inputs()).FilesInput),
  WholeCell: onDemand(async () => (await views()).FilesCell),
  Detail: onDemand(async () => (await views()).FilesDetail),
};

export const signatureControls: Controls<SignatureField, string> = {
  Input: onDemand(async () => (await inputs()).SignatureInput),
  WholeCell: onDemand(async () => (await views()).SignatureCell),
  Detail: onDemand(async () => (await views()).SignatureDetail),
};
