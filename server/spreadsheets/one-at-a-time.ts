import { tooManyRequests } from '../refusal';

const longestLine = 8;
const retryAfterSeconds = 10;

/** Runs tasks in turn. Each one that waits holds a file in memory, so the line is short. */
export function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  let inLine = 0;

  return async <T>(task: () => Promise<T>): Promise<T> => {
    if (inLine >= longestLine) {
      throw tooManyRequests(
        {
          en: 'The server is busy with other files. Try again shortly',
          zh: '服务器正在处理其他文件，请稍后再试',
        },
        retryAfterSeconds,
      );
    }
    inLine++;
    const turn = last.then(task).finally(() => inLine--);
    last = turn.then(
      () => {},
      () => {},
    );
    return turn;
  };
}
