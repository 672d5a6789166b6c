// Keeping slow work from being done more often than anyone can see.

/** Longer than the gap between two keys of quick typing, and too short to feel like waiting. */
const PAUSE_MILLISECONDS = 120;

/** Calls `action` once the calls have paused, with the parameters of the last. */
export function debounced<Parameters extends unknown[]>(
  action: (...parameters: Parameters) => unknown,
): (...parameters: Parameters) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (...parameters) => {
    clearTimeout(timer);
    timer = setTimeout(() => action(...parameters), PAUSE_MILLISECONDS);
  };
}

/** Never runs `action` twice at once. However many calls come meanwhile, it then runs once more. */
export function oneAtATime(action: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const runIfWanted = () => {
    if (isRunning || !isWanted) return;
    [isRunning, isWanted] = [true, false];
    void action().finally(() => {
      isRunning = false;
      runIfWanted();
    });
  };
  return () => {
    isWanted = true;
    runIfWanted();
  };
}
