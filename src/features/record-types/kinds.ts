import {
  AlignLeft,
  AtSign,
  Building2,
  Calendar,
  CalendarClock,
  Camera,
  Hash,
  Link2,
  ListChecks,
  type LucideIcon,
  MapPin,
  Paperclip,
  Phone,
  Signature,
  ToggleRight,
  Type,
  User,
} from 'lucide-react';
import type { TypeField } from '#contract/records/definition';
import { defineMessages } from '@/i18n/messages';
import type { Kind } from './changes';

/** What the settings of a field of some kind are given. */
export interface KindProps<K extends Kind = Kind> {
  field: Extract<TypeField, { kind: K }>;
  /** As the latest version has it. What decides how its values are stored can then no longer change. */
  savedField: TypeField | undefined;
  /** Where in the definition it is. */
  path: string;
  set: (changes: object) => void;
}

/** In the order in which they are offered. */
export const kindIcons: Record<Kind, LucideIcon> = {
  text: Type,
  longText: AlignLeft,
  number: Hash,
  choice: ListChecks,
  boolean: ToggleRight,
  date: Calendar,
  dateTime: CalendarClock,
  location: MapPin,
  photos: Camera,
  files: Paperclip,
  signature: Signature,
  link: Link2,
  user: User,
  department: Building2,
  email: AtSign,
  phone: Phone,
};

export const kinds = Object.keys(kindIcons) as Kind[];

export const kindMessages = defineMessages<Kind>('field-kinds', {
  text: ['Text', '单行文本'],
  longText: ['Long text', '多行文本'],
  number: ['Number', '数字'],
  choice: ['Choice', '选项'],
  boolean: ['Yes or no', '是否'],
  date: ['Date', '日期'],
  dateTime: ['Date and time', '日期时间'],
  location: ['Location', '位置'],
  photos: ['Photos', '照片'],
  files: ['Files', '附件'],
  signature: ['Signature', '签名'],
  link: ['Link to a record', '关联记录'],
  user: ['Person', '人员'],
  department: ['Department', '部门'],
  email: ['Email', '邮箱'],
  phone: ['Phone', '电话'],
});
