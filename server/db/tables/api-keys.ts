import type { Fold, Pinyin } from './columns';

export interface ApiKeyTables {
  /** A revoked key keeps its row, so that what it wrote still has an author. */
  apiKeys: {
    id: string;
    name: string;
    nameFold: Fold;
    namePinyin: Pinyin;
    /** SHA-256 of the key. Null once it is revoked. */
    digest: string | null;
    ending: string;
    /** Null once the role is deleted. */
    roleId: string | null;
    makerId: string;
    createTime: number;
    expiresAt: number | null;
    lastUsedAt: number | null;
  };
}
