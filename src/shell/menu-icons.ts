import {
  Bell,
  BookOpen,
  Code,
  File,
  FileText,
  Folder,
  House,
  ListTree,
  type LucideIcon,
  MessagesSquare,
  Monitor,
  Network,
  Plug,
  Settings,
  ShieldCheck,
  Table,
  Users,
} from 'lucide-react';

/** By Lucide's names, and by those that other servers of this API use. */
const icons = new Map<string, LucideIcon>(
  Object.entries({
    'book-open': BookOpen,
    network: Network,
    settings: Settings,
    users: Users,
    api: Plug,
    bell: Bell,
    cascader: ListTree,
    code: Code,
    dict: BookOpen,
    document: FileText,
    homepage: House,
    menu: ListTree,
    message: MessagesSquare,
    monitor: Monitor,
    role: ShieldCheck,
    setting: Settings,
    system: Settings,
    table: Table,
    tree: Network,
    user: Users,
  }),
);

export const menuIcon = (name: string | null | undefined, isGroup: boolean) =>
  icons.get(name?.replace('el-icon-', '').toLowerCase() ?? '') ?? (isGroup ? Folder : File);
