import * as z from 'zod/mini';
import { profileApi, profileForm } from '#contract/profile';
import { userApi } from '#contract/users';
import { defineMessages } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { useDictionary } from '@/sync/options/use-dictionary';
import { reloadProfile } from '@/sync/profile';

const form = z.omit(profileForm, { avatar: true });
export type Details = z.output<typeof form>;

const title = ['Profile', '个人资料'] as const;

/** The user's own name and gender, queued and merged like any record. It is only ever updated, and in no list. */
export const profile: Collection<Details> = {
  resource: 'profile',
  single: true,
  view: { components: [], label: () => profile.messages.t('plural'), search: z.object({}) },
  searched: () => [],
  api: { ...userApi, update: { ...userApi.update, path: profileApi.update.path } },
  form,
  blank: { nickname: '', gender: null },
  messages: defineMessages('details', {
    update: ['Edit profile', '编辑资料'],
    nickname: ['Name', '姓名'],
    gender: ['Gender', '性别'],
    plural: title,
    create: title,
    delete: title,
    emptyTitle: title,
    emptyHint: title,
  }),
  formReads: [{ resource: 'profile', refetch: reloadProfile }],
  nameOf: ({ nickname }) => nickname,
  useNames() {
    const genders = useDictionary('gender');
    return { gender: (gender) => genders.find(gender)?.label };
  },
};
