/** The tag under which a page asks the browser to wake the worker once there is a network. */
export const backgroundSyncTag = 'outbox';

export interface SyncManager {
  getTags(): Promise<string[]>;
  register(tag: string): Promise<void>;
}
