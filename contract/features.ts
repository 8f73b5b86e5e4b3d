/** What Outpost's server adds to the common API. It lists them on `/user/me`; other servers list none. */
export type Feature =
  /** List rows carry every field of their form. */
  | 'full-rows'
  /** Lists sort by any column. */
  | 'sorting'
  /** Roles, dictionaries and their items filter by status, as users do. */
  | 'status-filter'
  /** Menus, dictionaries and their items have an English text. */
  | 'english-text'
  /** A password reset takes the password in the body. */
  | 'password-in-body'
  /** A new user has no password, and must change the one that they are given. */
  | 'first-password'
  /** `/sync` and `/topic/changes`. */
  | 'sync'
  /** Client-made ids, receipts and the field merge, which make a write safe to queue and repeat. */
  | 'queued-writes'
  /** Log entries have an outcome, a record and its changed fields, and filter by them. */
  | 'audit-log'
  /** The dashboard's figures are sure to be there. Another server may or may not have those calls. */
  | 'visit-figures'
  /** `/config/refresh` removes what has expired, where other servers reload their cached settings. */
  | 'clean-up'
  /** `/config/clock`. */
  | 'clock-check'
  /** `/topic/log`. */
  | 'live-log'
  /** `/roles/holders`, `/menus/holders`, pages that carry a permission, and a grant that takes `base`. */
  | 'role-details'
  /** Notices come with their text, are marked read apart from reading, and list their readers. */
  | 'notice-details'
  /** Only images that were uploaded to the server are kept: one from elsewhere is dropped. */
  | 'uploaded-images'
  /** `/chat` and `/topic/chat`. */
  | 'chat'
  /** An import has a dry run, progress and a file of bad rows; exports come as CSV too, for the log, and in a set time. */
  | 'spreadsheets'
  /** An import takes a mapping. Departments and dictionary items are imported and exported as users are. */
  | 'list-files'
  /** `/user/sessions` and `/sessions`. */
  | 'sessions'
  /** `/user/totp`. */
  | 'two-factor'
  /** An email address can set its user's password, so the user form guards it. */
  | 'password-recovery'
  /** A user has an employee number and a job title. */
  | 'job-details'
  /** A user's row tells of their password and last sign-in, and the list filters by those. */
  | 'sign-in-details'
  /** A new role takes `copyOf`. */
  | 'role-copies'
  /** `/record-types` and `/records`. */
  | 'record-types'
  /** Deleted users and records go to `/bin`. */
  | 'bin'
  /** `/device`, `/devices` and `/parcels`. */
  | 'devices'
  /** A notice goes to departments and roles too, and may require acknowledgement. */
  | 'urgent-notices'
  /** `/logs/exports`. */
  | 'export-log'
  /** `/push`. */
  | 'push'
  /** `/user/sso` and `/user/{id}/identity`. Listed only while a provider is set. */
  | 'single-sign-on'
  /** Listed while passwords are turned off for all but ROOT. */
  | 'passwords-off'
  /** A role can require two-factor sign-in. */
  | 'required-two-factor'
  /** `/api-keys`. */
  | 'api-keys'
  /** The console's name, logo and colour can be set. */
  | 'brand';
