import {
  Bell,
  BookOpen,
  Building2,
  Calendar,
  ChartColumn,
  ClipboardCheck,
  Code,
  Database,
  File,
  FileText,
  Folder,
  Globe,
  House,
  KeyRound,
  ListTree,
  Mail,
  MapPin,
  Megaphone,
  MessagesSquare,
  Monitor,
  Network,
  Package,
  Plug,
  ScrollText,
  Settings,
  ShieldCheck,
  SlidersHorizontal,
  Table,
  Trash2,
  Truck,
  Users,
  Wallet,
  Wrench,
} from 'lucide-react';

/** The icons that a menu can have, by the name that it stores. */
export const menuIcons = {
  house: House,
  users: Users,
  'shield-check': ShieldCheck,
  key: KeyRound,
  'list-tree': ListTree,
  network: Network,
  building: Building2,
  'book-open': BookOpen,
  'file-text': FileText,
  'scroll-text': ScrollText,
  clipboard: ClipboardCheck,
  trash: Trash2,
  table: Table,
  chart: ChartColumn,
  calendar: Calendar,
  bell: Bell,
  megaphone: Megaphone,
  message: MessagesSquare,
  mail: Mail,
  'map-pin': MapPin,
  globe: Globe,
  truck: Truck,
  package: Package,
  wrench: Wrench,
  wallet: Wallet,
  monitor: Monitor,
  database: Database,
  plug: Plug,
  code: Code,
  sliders: SlidersHorizontal,
  settings: Settings,
};

const byName = new Map(Object.entries(menuIcons));

/** The names that other servers of this API use. */
const aliases = new Map(
  Object.entries({
    api: 'plug',
    cascader: 'list-tree',
    dict: 'book-open',
    document: 'file-text',
    homepage: 'house',
    menu: 'list-tree',
    role: 'shield-check',
    setting: 'settings',
    system: 'settings',
    tree: 'network',
    user: 'users',
  }),
);

export function menuIcon(stored: string | null | undefined, isGroup: boolean) {
  const name = stored?.replace('el-icon-', '').toLowerCase() ?? '';
  return byName.get(aliases.get(name) ?? name) ?? (isGroup ? Folder : File);
}
