/**
 * Returns a function that asks for `task` to run. Calls that arrive while it runs cause one more run, so a burst of
 * keys costs few requests and the last run sees the last state.
 */
export function latest(task: () => Promise<void>, onFailure: (failure: unknown) => void): () => void {
  let running = false;
  let wanted = false;

  async function drain(): Promise<void> {
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(onFailure);
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
