import { lazyView } from '@/ui/lazy-view';

/** The editor is larger than the rest of the page together, and only writers need it. */
export const EditorField = lazyView(async () => (await import('./editor-field')).EditorField);
