import type { ComponentType } from 'react';
import { isEmpty } from '#contract/fields/values';
import { useText } from '@/i18n/messages';
import type { SideProps } from '@/manage/collection';
import { manageMessages } from '@/manage/messages';
import { FilesDetail, PhotosDetail, SignatureDetail } from './views';

// One side of a conflict over files. In words, both sides could read "Signed" or "1 photo".

const sideOf = (Detail: ComponentType<{ value: unknown }>) =>
  function Side({ value }: SideProps) {
    const t = useText(manageMessages);
    return isEmpty(value) ? t('empty') : <Detail value={value} />;
  };

export const sides = {
  photos: sideOf(PhotosDetail),
  files: sideOf(FilesDetail),
  signature: sideOf(SignatureDetail),
};
