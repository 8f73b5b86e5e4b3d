import type { Generated } from 'kysely';
import type { Chosen, NoticeForm, PublishState } from '#contract/notices';
import type { Resource } from '#contract/sync';
import type { Fold, Pinyin } from './columns';

export interface NoticeTables {
  notices: Omit<NoticeForm, keyof Chosen> & {
    id: string;
    titleFold: Fold;
    levelFold: Fold;
    /** These three are JSON. */
    targetUserIds: string;
    targetDeptIds: string;
    targetRoleIds: string;
    publishStatus: PublishState;
    /** As it was at the time. */
    publisherName: string | null;
    publisherNameFold: Fold;
    publisherNamePinyin: Pinyin;
    /** How many have it, while it is published. */
    recipientCount: number | null;
    publishTime: number | null;
    revokeTime: number | null;
    /** Of the last reminder for this publication. */
    remindTime: number | null;
    createBy: string;
    /** Its author's department at the time, by which data scopes see it. */
    deptId: string | null;
    createTime: number;
    updateTime: number;
  };
  /** Only a published notice has any. modules/recipients/blocks.ts explains the columns. */
  recipientBlocks: {
    noticeId: string;
    block: number;
    recipients: string;
    readers: string;
    marks: string;
    acknowledgers: Generated<string>;
    ackTimes: Generated<string>;
  };

  images: {
    id: string;
    name: string;
    type: string;
    bytes: Buffer;
    createBy: string;
    /** When it was uploaded, or last let go of by a record. */
    touchedAt: number;
  };
  imageUses: { imageId: string; resource: Resource; recordId: string };
}
