export const limits = {
  bodyBytes: 1_000_000,
  /** The body of a call under `/auth`, which anyone may send. */
  smallBodyBytes: 16_000,
  /** Larger bodies and answers of one user that are on their way at once, on one node. */
  bytesInTransit: 30_000_000,
  /** A body has stalled if it brings less than these bytes in these seconds. */
  stallBytes: 1000,
  stallSeconds: 30,
  /** Live connections on one node: those of one user, and all that have not signed in. */
  socketsOfUser: 100,
  anonymousSockets: 2000,
  uploadBytes: 10_000_000,
  importRows: 50_000,
  /** Each batch of a file of departments reads the whole tree. */
  importDepartments: 5000,
  importColumns: 200,
  /** Of one user's imports, the latest whose bad rows are kept. */
  importReports: 5,
  /** Of a field that goes with an upload, such as an import's mapping. */
  uploadFieldBytes: 200_000,
  /** The good rows that a preview lists of each outcome, and of each changed field. */
  previewRows: 1000,
  /** The different unknown values that a preview lists. */
  unknownValues: 300,
  /** A sheet holds 1,048,576. */
  exportRows: 1_000_000,
  /** In one zip, counting those that have been removed from its records. */
  exportFiles: 20_000,
  /** Exports under way on one node, and those of one user among them. */
  exportsAtOnce: 4,
  exportsOfUser: 2,
  /** How far down a file its header may stand. */
  headerRows: 20,
  frameBytes: 64_000,
  pageSize: 1000,
  syncRows: 500,
  /** The most rows that a list may have for a device to keep it. */
  rowsOnDevice: 200_000,
  idsInPath: 100,
  changesInBatch: 100,
  /** A request of parcels. The largest change grows by a third in Base64. */
  parcelBytes: 1_500_000,
  /** Those on their way from one address at once, on one node: a full request from each of a depot's tablets. */
  parcelBytesInTransit: 100_000_000,
  peopleOnDevice: 500,
  menusInGrant: 5000,
  /** Characters in the path of a page or a directory, and in the address of a link. */
  menuPath: 128,
  linkAddress: 2000,
  imageBytes: 5_000_000,
  /** One form of the logo, which holds any 512 by 512 pixels, and a request with all four in Base64. */
  iconBytes: 1_100_000,
  brandBytes: 4_000_000,
  /** Of one user's uploads, those that no record holds. */
  unusedImages: 100,
  /** Of one account's images, notices and chat messages together. */
  storedBytes: 1_000_000_000,
  /** What one account may add to the log on one node: at a stretch, and on each day after that. */
  loggedBytes: 1_000_000_000,
  loggedBytesPerDay: 100_000_000,
  /** Of one caller, call and outcome in an hour, the refusals that get a log entry each. */
  refusalsLogged: 5,
  /** A clock that is further ahead of the last trusted time is doubted. A weekend without power is shorter. */
  clockJumpDays: 3,
  noticeChars: 65_535,
  chosenRecipients: 1000,
  /** Between two reminders of one notice. */
  reminderMinutes: 10,
  chatChars: 4000,
  /** Messages, or people, in one answer. A device keeps as many messages. */
  chatPage: 200,
  /** Those that are not archived. */
  recordTypes: 200,
  fieldsOfType: 150,
  /** With those that are archived. */
  fieldsEverOfType: 500,
  optionsOfField: 500,
  sectionsOfType: 30,
  statesOfType: 20,
  stepsOfType: 40,
  /** The highest `maxLength` of a type's text, and of its long text. */
  textChars: 500,
  longTextChars: 20_000,
  /** A record's values as JSON. An edit's body carries them twice: as they are to be, and as its author saw them. */
  recordBytes: 450_000,
  /** A comment, or the reason for a step. */
  commentChars: 4000,
  timelinePage: 200,
  filesOfRecord: 100,
  /** With those that were removed, and stay for its timeline. */
  filesEverOfRecord: 1000,
  fileBytes: 25_000_000,
  fileNameChars: 200,
  thumbnailBytes: 100_000,
  /** The most that one request of an upload brings, and the least, unless it is the last. */
  pieceBytes: 512_000,
  smallestPieceBytes: 2000,
  /** Of the files that one account has added to records. */
  fileBytesOfAccount: 100_000_000_000,
  /** How long the pieces of an upload that has stopped are kept. After that it starts again. */
  unfinishedUploadDays: 30,
  /** How long the bin keeps what was deleted. */
  binDays: 30,
  treeDepth: 20,
  passwordMin: 12,
  passwordMax: 128,
  /** For so long, an address that was bound without the password cannot set one. */
  emailHoldDays: 3,
  codeMinutes: 5,
  codeTries: 5,
  codeResendSeconds: 60,
  /** Of one account, whether sent to it or made by an authenticator. */
  wrongCodesPerDay: 20,
  recoveryCodes: 10,
  /** Those that one user has made and not revoked. */
  apiKeysOfUser: 100,
  /** In one node's queue of writes: those of one user, the users who have any, and how long one may wait. */
  writesWaiting: 100,
  usersWaiting: 300,
  waitSeconds: 6,
  /** How long a write may wait before that, to be read at all. */
  paceSeconds: 3,
  /** A longer answer is kept only in a user's latest few receipts. */
  receiptChars: 2000,
  longReceipts: 5,
} as const;
