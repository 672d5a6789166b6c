// The page has one terminal, so it does one thing at a time: a run, a debugging session or an explanation.
import { find } from "./dom";
import type { Desk } from "./work/desk";

export interface Activity {
  /** Ends it from outside, at once. `status` is for the terminal. */
  stop(status: string): void;
}

export class Activities {
  current: Activity | null = null;
  private readonly stopButton = find("stop-button", HTMLButtonElement);

  constructor(desk: Desk) {
    desk.listen({
      opened: () => this.stop(""),
      changed: (_, change) => {
        // Its lines and its steps would be those of a program that is no longer on the screen.
        if (Object.keys(change).some((part) => part !== "input")) this.stop("Stopped, because the program changed.");
      },
    });
  }

  /** `create` gets a function that it must call if the activity ends by itself. */
  start(create: (onEnd: () => void) => Activity): void {
    this.stop("");
    this.setCurrent(create(() => this.setCurrent(null)));
  }

  stop(status: string): void {
    this.current?.stop(status);
    this.setCurrent(null);
  }

  private setCurrent(activity: Activity | null): void {
    this.current = activity;
    // A disabled button would drop the keyboard's focus.
    this.stopButton.ariaDisabled = String(activity === null);
  }
}
