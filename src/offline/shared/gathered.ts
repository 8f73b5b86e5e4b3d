/** Has calls that are made without a wait between them served by one call of `serveAll`, which answers in order. */
export function gathered<Question, Answer>(serveAll: (questions: Question[]) => Promise<Answer[]>) {
  let waiting: { questions: Question[]; answers: Promise<Answer[]> } | undefined;

  function gather() {
    const questions: Question[] = [];
    const answers = Promise.resolve().then(() => {
      waiting = undefined;
      return serveAll(questions);
    });
    return { questions, answers };
  }

  return async (question: Question) => {
    const { questions, answers } = (waiting ??= gather());
    const at = questions.push(question) - 1;
    return (await answers)[at] as Answer;
  };
}
